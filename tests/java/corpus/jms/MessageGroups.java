import javax.jms.*;

public class MessageGroups {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        MessageConsumer first = session.createConsumer(queue), second = session.createConsumer(queue);
        MessageProducer producer = session.createProducer(queue);
        for (String text : "a1 a2 b1 a3 b2".split(" ")) {
            Message message = session.createTextMessage(text);
            message.setStringProperty("JMSXGroupID", text.substring(0, 1));
            producer.send(message);
        }
        Lab.show(Lab.drain(first), Lab.drain(second));
        connection.close();
    }
}
