import java.util.concurrent.*;
import javax.jms.*;

public class ThrowingListener {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0] + "?jms.redeliveryPolicy.maximumRedeliveries=2&jms.redeliveryPolicy.initialRedeliveryDelay=10&jms.redeliveryPolicy.redeliveryDelay=10");
        Session session = Lab.auto(connection);
        Queue queue = session.createQueue("work");
        Lab.send(session, queue, "bad", "good");
        CountDownLatch done = new CountDownLatch(1);
        session.createConsumer(queue).setMessageListener(message -> {
            try {
                Lab.show(Lab.text(message));
                if (Lab.text(message).startsWith("bad")) throw new RuntimeException("cannot");
                done.countDown();
            } catch (JMSException e) {
                Lab.show(e);
            }
        });
        done.await();
        connection.close();
    }
}
