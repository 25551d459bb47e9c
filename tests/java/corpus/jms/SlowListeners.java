import java.util.*;
import java.util.concurrent.*;
import javax.jms.*;

public class SlowListeners {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        List<String> handled = Collections.synchronizedList(new ArrayList<>());
        CountDownLatch done = new CountDownLatch(4);
        for (int millis : new int[] {900, 50}) {
            Lab.auto(connection).createConsumer(queue).setMessageListener(message -> {
                try { Thread.sleep(millis); handled.add(millis + ":" + Lab.text(message)); } catch (Exception e) { Lab.show(e); }
                done.countDown();
            });
        }
        Lab.send(session, queue, "a", "b", "c", "d");
        done.await();
        Lab.show(handled);
        connection.close();
    }
}
