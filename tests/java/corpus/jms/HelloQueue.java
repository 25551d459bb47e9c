import javax.jms.*;
import org.apache.activemq.ActiveMQConnection;
import org.apache.activemq.ActiveMQConnectionFactory;

public class HelloQueue {
    public static void main(String[] args) throws Exception {
        ConnectionFactory factory = new ActiveMQConnectionFactory(ActiveMQConnection.DEFAULT_USER, ActiveMQConnection.DEFAULT_PASSWORD, args[0]);
        Connection connection = null;
        try {
            connection = factory.createConnection();
            connection.start();
            Session session = connection.createSession(Boolean.FALSE, Session.AUTO_ACKNOWLEDGE);
            Queue queue = session.createQueue("hello");
            session.createProducer(queue).send(session.createTextMessage("你好, world"));
            Message message = session.createConsumer(queue).receive();
            if (message instanceof TextMessage) {
                System.out.println(((TextMessage) message).getText() + " from " + queue.getQueueName());
            }
        } catch (JMSException e) {
            e.printStackTrace();
        } finally {
            if (null != connection) connection.close();
        }
        System.out.println(ActiveMQConnection.DEFAULT_BROKER_URL);
    }
}
