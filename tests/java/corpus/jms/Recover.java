import javax.jms.*;

public class Recover {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        Lab.send(session, queue, "a", "b");
        Session manual = connection.createSession(false, Session.CLIENT_ACKNOWLEDGE);
        MessageConsumer consumer = manual.createConsumer(queue);
        Lab.show(Lab.drain(consumer));
        manual.recover();
        Message again = consumer.receive();
        Lab.show(Lab.text(again), again.getIntProperty("JMSXDeliveryCount"));
        connection.close();
    }
}
