import javax.jms.*;
import org.apache.activemq.ActiveMQConnectionFactory;

public class NotStarted {
    public static void main(String[] args) throws Exception {
        Connection connection = new ActiveMQConnectionFactory(args[0]).createConnection();
        Session session = Lab.auto(connection);
        Queue queue = session.createQueue("work");
        Lab.send(session, queue, "a");
        MessageConsumer consumer = session.createConsumer(queue);
        Lab.show(Lab.drain(consumer));
        connection.start();
        Lab.show(Lab.drain(consumer), consumer.receiveNoWait());
        connection.stop();
        Lab.send(session, queue, "b");
        Lab.show(Lab.drain(consumer));
        connection.close();
    }
}
