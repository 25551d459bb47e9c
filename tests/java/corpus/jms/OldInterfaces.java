import javax.jms.*;
import org.apache.activemq.ActiveMQConnectionFactory;

public class OldInterfaces {
    public static void main(String[] args) throws Exception {
        QueueConnectionFactory factory = new ActiveMQConnectionFactory(args[0]);
        QueueConnection connection = factory.createQueueConnection();
        connection.start();
        QueueSession session = connection.createQueueSession(false, QueueSession.DUPS_OK_ACKNOWLEDGE);
        QueueSender sender = session.createSender(session.createQueue("work"));
        sender.send(session.createTextMessage("sent"));
        QueueReceiver receiver = session.createReceiver(sender.getQueue());
        TopicSession topics = ((TopicConnection) connection).createTopicSession(false, Session.AUTO_ACKNOWLEDGE);
        TopicSubscriber subscriber = topics.createSubscriber(topics.createTopic("news"));
        topics.createPublisher(subscriber.getTopic()).publish(topics.createTextMessage("published"));
        Lab.show(Lab.drain(receiver), Lab.drain(subscriber));
        connection.close();
    }
}
