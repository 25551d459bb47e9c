import javax.jms.*;

public class WildcardsAndComposites {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        MessageConsumer all = session.createConsumer(session.createTopic("price.>"));
        MessageConsumer virtual = session.createConsumer(session.createQueue("Consumer.A.VirtualTopic.orders"));
        Lab.send(session, session.createQueue("work,topic://price.tea"), "both");
        Lab.send(session, session.createTopic("VirtualTopic.orders"), "order");
        Lab.show(Lab.drain(all), Lab.drain(session.createConsumer(queue)), Lab.drain(virtual));
        connection.close();
    }
}
