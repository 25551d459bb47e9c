import java.util.*;
import javax.jms.*;
import javax.jms.Queue;

public class Browsing {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        Lab.send(session, queue, "a", "b");
        QueueBrowser browser = session.createBrowser((Queue) queue);
        for (int round = 0; round < 2; round++) {
            for (Enumeration<?> all = browser.getEnumeration(); all.hasMoreElements(); ) Lab.show(((TextMessage) all.nextElement()).getText());
        }
        browser.close();
        Lab.show(Lab.drain(session.createConsumer(queue)));
        connection.close();
    }
}
