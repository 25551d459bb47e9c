import javax.jms.*;

public class ClientAcknowledge {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        Lab.send(session, queue, "a", "b", "c");
        Session manual = connection.createSession(false, Session.CLIENT_ACKNOWLEDGE);
        MessageConsumer consumer = manual.createConsumer(queue);
        Message first = consumer.receive();
        consumer.receive();
        first.acknowledge();
        consumer.receive();
        manual.close();
        Lab.show(Lab.drain(session.createConsumer(queue)));
        connection.close();
    }
}
