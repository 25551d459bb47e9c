import javax.jms.*;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.command.ActiveMQTextMessage;

public class Misuse {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        MessageProducer producer = session.createProducer(queue);
        Lab.refused(() -> connection.createSession(false, Session.SESSION_TRANSACTED));
        Lab.refused(() -> producer.setPriority(10));
        Lab.refused(() -> producer.send(session.createQueue("other"), session.createMessage()));
        Lab.refused(() -> session.createProducer(null).send(session.createMessage()));
        Lab.refused(() -> session.createConsumer(null));
        Lab.refused(() -> session.createQueue(""));
        Lab.refused(() -> new ActiveMQConnectionFactory("localhost").createConnection());
        session.close();
        Lab.refused(() -> producer.send(new ActiveMQTextMessage()));
        Lab.refused(() -> session.createProducer(queue));
        connection.close();
    }
}
