import javax.jms.*;

public class CloseInsideTransaction {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        Lab.send(session, queue, "a", "b", "c");
        Session transacted = connection.createSession(true, 0);
        MessageConsumer consumer = transacted.createConsumer(queue);
        Thread.sleep(Lab.QUIET);
        consumer.setMessageListener(message -> Lab.refused(() -> { Lab.show(Lab.text(message)); consumer.close(); }));
        Thread.sleep(Lab.QUIET);
        transacted.commit();
        Lab.show(Lab.drain(session.createConsumer(queue)));
        connection.close();
    }
}
