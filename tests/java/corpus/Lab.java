import java.util.ArrayList;
import java.util.List;
import javax.jms.*;
import org.apache.activemq.ActiveMQConnectionFactory;

/** What the programs share. It is a second source file for those that name it. */
public class Lab {
    /** Long enough for a real broker on a busy machine. */
    public static final long QUIET = 700;

    public interface Action {
        void run() throws Exception;
    }

    public static void show(Object... values) {
        StringBuilder line = new StringBuilder();
        for (Object value : values) {
            line.append(line.length() == 0 ? "" : " | ").append(value);
        }
        System.out.println(line);
    }

    /** Prints the exception with its message. */
    public static void attempt(Action action) {
        try {
            action.run();
            show("no exception");
        } catch (Exception e) {
            show(e);
        }
    }

    /** Prints only the exception's class, as GlassMQ words the messages of JMS itself. */
    public static void refused(Action action) {
        try {
            action.run();
            show("accepted");
        } catch (Exception e) {
            show(e.getClass().getName());
        }
    }

    public static Connection connect(String url) throws JMSException {
        Connection connection = new ActiveMQConnectionFactory(url).createConnection();
        connection.start();
        return connection;
    }

    public static Session auto(Connection connection) throws JMSException {
        return connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
    }

    public static void send(Session session, Destination to, String... texts) throws JMSException {
        MessageProducer producer = session.createProducer(to);
        for (String text : texts) {
            producer.send(session.createTextMessage(text));
        }
        producer.close();
    }

    /** A star marks a redelivery. */
    public static String text(Message message) throws JMSException {
        return message == null ? null : ((TextMessage) message).getText() + (message.getJMSRedelivered() ? "*" : "");
    }

    public static List<String> drain(MessageConsumer consumer) throws JMSException {
        List<String> texts = new ArrayList<>();
        for (Message message; (message = consumer.receive(QUIET)) != null; ) {
            texts.add(text(message));
        }
        return texts;
    }
}
