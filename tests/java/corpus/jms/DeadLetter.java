import javax.jms.*;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.RedeliveryPolicy;
import org.apache.activemq.command.ActiveMQQueue;
import org.apache.activemq.command.ActiveMQTextMessage;

public class DeadLetter {
    public static void main(String[] args) throws Exception {
        ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(args[0]);
        RedeliveryPolicy policy = new RedeliveryPolicy();
        policy.setMaximumRedeliveries(2);
        policy.setInitialRedeliveryDelay(20);
        policy.setUseExponentialBackOff(true);
        policy.setBackOffMultiplier(2);
        factory.setRedeliveryPolicy(policy);
        Connection connection = factory.createConnection();
        connection.start();
        Session session = connection.createSession(true, 0);
        Lab.send(session, new ActiveMQQueue("work"), "poison");
        session.commit();
        MessageConsumer consumer = session.createConsumer(new ActiveMQQueue("work"));
        for (Message message; (message = consumer.receive(Lab.QUIET)) != null; session.rollback()) Lab.show(Lab.text(message));
        ActiveMQTextMessage dead = (ActiveMQTextMessage) session.createConsumer(session.createQueue("ActiveMQ.DLQ")).receive();
        Lab.show(dead.getText(), dead.getJMSDestination(), dead.getOriginalDestination(), dead.propertyExists("dlqDeliveryFailureCause"));
        connection.close();
    }
}
