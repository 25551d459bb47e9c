import javax.jms.*;

public class TopicFanOut {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        Topic topic = session.createTopic("news");
        Lab.send(session, topic, "early");
        MessageConsumer first = session.createConsumer(topic), second = session.createConsumer(topic), deaf = session.createConsumer(topic, null, true);
        Lab.send(session, topic, "late");
        Lab.show(Lab.drain(first), Lab.drain(second), Lab.drain(deaf), topic, topic.getTopicName());
        connection.close();
    }
}
