import javax.jms.*;

public class TransactedSend {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        Session transacted = connection.createSession(true, Session.AUTO_ACKNOWLEDGE);
        MessageConsumer consumer = session.createConsumer(queue);
        Lab.send(transacted, queue, "a", "b");
        Lab.show(Lab.drain(consumer), transacted.getTransacted(), transacted.getAcknowledgeMode());
        transacted.commit();
        Lab.send(transacted, queue, "c");
        transacted.rollback();
        Lab.send(transacted, queue, "d");
        transacted.close();
        Lab.show(Lab.drain(consumer));
        Lab.refused(session::commit);
        connection.close();
    }
}
