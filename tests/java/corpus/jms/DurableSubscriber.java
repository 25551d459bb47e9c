import javax.jms.*;
import org.apache.activemq.ActiveMQConnectionFactory;

public class DurableSubscriber {
    public static void main(String[] args) throws Exception {
        Connection connection = new ActiveMQConnectionFactory(args[0]).createConnection();
        connection.setClientID("reader");
        connection.start();
        Session session = Lab.auto(connection);
        Topic topic = session.createTopic("news");
        session.createDurableSubscriber(topic, "daily").close();
        Lab.send(session, topic, "missed");
        TopicSubscriber subscriber = session.createDurableSubscriber(topic, "daily");
        Lab.show(Lab.drain(subscriber), connection.getClientID());
        Lab.refused(() -> session.unsubscribe("daily"));
        subscriber.close();
        Lab.refused(() -> session.unsubscribe("daily"));
        connection.close();
    }
}
