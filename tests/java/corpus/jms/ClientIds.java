import java.util.*;
import javax.jms.*;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.command.ActiveMQTopic;

public class ClientIds {
    public static void main(String[] args) throws Exception {
        ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(args[0]);
        Connection first = factory.createConnection(), second = factory.createConnection(), nameless = Lab.connect(args[0]);
        first.setClientID("same");
        Lab.refused(() -> second.setClientID("same"));
        Lab.refused(() -> nameless.setClientID("late"));
        Lab.refused(() -> Lab.auto(nameless).createDurableSubscriber(new ActiveMQTopic("t"), "name"));
        for (Connection each : List.of(first, second, nameless)) each.close();
    }
}
