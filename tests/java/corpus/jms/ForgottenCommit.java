import javax.jms.*;

public class ForgottenCommit {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        Lab.send(session, queue, "a", "b");
        for (int round = 0; round < 3; round++) {
            Session transacted = connection.createSession(true, Session.SESSION_TRANSACTED);
            Lab.show(Lab.drain(transacted.createConsumer(queue)));
            if (round == 1) transacted.commit();
            transacted.close();
        }
        connection.close();
    }
}
