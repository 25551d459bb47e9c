import javax.jms.*;

public class TimeToLive {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        MessageProducer producer = session.createProducer(queue);
        producer.setTimeToLive(100);
        producer.send(session.createTextMessage("brief"));
        producer.setTimeToLive(0);
        producer.send(session.createTextMessage("lasting"));
        Thread.sleep(400);
        Lab.show(Lab.drain(session.createConsumer(queue)), Lab.drain(session.createConsumer(session.createQueue("ActiveMQ.DLQ"))));
        connection.close();
    }
}
