import java.util.concurrent.*;
import javax.jms.*;
import org.apache.activemq.command.ActiveMQQueue;

public class ReceiveInConstructor {
    final String text;
    ReceiveInConstructor(MessageConsumer consumer) throws JMSException { text = Lab.text(consumer.receive()); }

    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect("failover:(" + args[0] + ")?randomize=false");
        Queue queue = new ActiveMQQueue("work");
        Thread sender = new Thread(() -> {
            try { TimeUnit.MILLISECONDS.sleep(100); Lab.send(Lab.auto(connection), queue, "at last"); } catch (Exception e) { Lab.show(e); }
        });
        sender.start();
        Lab.show(new ReceiveInConstructor(Lab.auto(connection).createConsumer(queue)).text);
        sender.join();
        connection.close();
    }
}
