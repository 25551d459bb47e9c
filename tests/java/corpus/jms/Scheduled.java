import javax.jms.*;
import org.apache.activemq.ScheduledMessage;

public class Scheduled {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        MessageProducer producer = session.createProducer(queue);
        Message delayed = session.createTextMessage("later");
        delayed.setLongProperty(ScheduledMessage.AMQ_SCHEDULED_DELAY, 1500);
        long start = System.currentTimeMillis();
        producer.send(delayed);
        producer.send(session.createTextMessage("now"));
        MessageConsumer consumer = session.createConsumer(queue);
        Lab.show(Lab.text(consumer.receive()), Lab.text(consumer.receive()), System.currentTimeMillis() - start > 500);
        connection.close();
    }
}
