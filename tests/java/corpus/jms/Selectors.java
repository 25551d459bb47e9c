import javax.jms.*;

public class Selectors {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        MessageProducer producer = session.createProducer(queue);
        for (int i = 1; i <= 5; i++) {
            Message message = session.createTextMessage("m" + i);
            message.setIntProperty("size", i);
            message.setStringProperty("colour", i % 2 == 0 ? "red" : "blue");
            producer.send(message);
        }
        MessageConsumer picky = session.createConsumer(queue, "colour = 'blue' AND size > 1");
        Lab.show(Lab.drain(picky), picky.getMessageSelector(), Lab.drain(session.createConsumer(queue)));
        Lab.refused(() -> session.createConsumer(queue, "size >"));
        connection.close();
    }
}
