import java.util.*;
import javax.jms.*;
import javax.jms.Queue;
import javax.naming.*;

public class Jndi {
    public static void main(String[] args) throws Exception {
        Properties settings = new Properties();
        settings.setProperty(Context.INITIAL_CONTEXT_FACTORY, "org.apache.activemq.jndi.ActiveMQInitialContextFactory");
        settings.put(Context.PROVIDER_URL, args[0]);
        settings.put("queue.inbox", "physical.inbox");
        Context context = new InitialContext(settings);
        Connection connection = ((ConnectionFactory) context.lookup("ConnectionFactory")).createConnection();
        connection.start();
        Session session = Lab.auto(connection);
        Queue queue = (Queue) context.lookup("inbox");
        Lab.send(session, queue, "found");
        Lab.show(queue, context.lookup("dynamicTopics/news"), Lab.drain(session.createConsumer((Destination) context.lookup("dynamicQueues/physical.inbox"))));
        Lab.attempt(() -> context.lookup("unknown"));
        connection.close();
    }
}
