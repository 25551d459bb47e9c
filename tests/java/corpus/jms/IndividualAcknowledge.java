import javax.jms.*;
import org.apache.activemq.ActiveMQSession;

public class IndividualAcknowledge {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        Lab.send(session, queue, "a", "b", "c");
        Session manual = connection.createSession(false, ActiveMQSession.INDIVIDUAL_ACKNOWLEDGE);
        MessageConsumer consumer = manual.createConsumer(queue);
        for (int i = 0; i < 3; i++) {
            Message message = consumer.receive();
            if (i == 1) message.acknowledge();
        }
        manual.close();
        Lab.show(Lab.drain(session.createConsumer(queue)));
        connection.close();
    }
}
