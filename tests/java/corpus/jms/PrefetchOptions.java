import javax.jms.*;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.ActiveMQMessageConsumer;

public class PrefetchOptions {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        Lab.send(session, queue, "1", "2", "3", "4");
        MessageConsumer modest = session.createConsumer(session.createQueue("work?consumer.prefetchSize=1"));
        ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(args[0]);
        factory.getPrefetchPolicy().setQueuePrefetch(2);
        Connection other = factory.createConnection(), third = Lab.connect(args[0] + "?jms.prefetchPolicy.all=0");
        other.start();
        MessageConsumer pair = Lab.auto(other).createConsumer(queue);
        Thread.sleep(Lab.QUIET);
        Lab.show(((ActiveMQMessageConsumer) pair).getMessageSize(), Lab.drain(Lab.auto(third).createConsumer(queue)), Lab.drain(modest), Lab.drain(pair));
        other.close();
        third.close();
        connection.close();
    }
}
