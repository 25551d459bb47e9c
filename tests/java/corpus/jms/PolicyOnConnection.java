import javax.jms.*;
import org.apache.activemq.ActiveMQConnection;
import org.apache.activemq.RedeliveryPolicy;

public class PolicyOnConnection {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        RedeliveryPolicy policy = ((ActiveMQConnection) connection).getRedeliveryPolicy();
        Lab.show(policy.getMaximumRedeliveries(), policy.getInitialRedeliveryDelay(), policy.getBackOffMultiplier());
        policy.setMaximumRedeliveries(0);
        Lab.send(session, queue, "a");
        Session transacted = connection.createSession(true, 0);
        MessageConsumer consumer = transacted.createConsumer(queue);
        consumer.receive();
        transacted.rollback();
        Lab.show(Lab.drain(consumer), Lab.drain(session.createConsumer(session.createQueue("ActiveMQ.DLQ"))).size());
        connection.close();
    }
}
