import java.util.concurrent.*;
import javax.jms.*;

public class CloseFromListener {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        Lab.send(session, queue, "last");
        CountDownLatch closed = new CountDownLatch(1);
        session.createConsumer(queue).setMessageListener(message -> { Lab.refused(connection::close); closed.countDown(); });
        closed.await();
        Lab.refused(connection::start);
        connection.close();
    }
}
