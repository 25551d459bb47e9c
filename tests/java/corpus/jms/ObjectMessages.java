import java.io.*;
import java.util.*;
import javax.jms.*;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.command.ActiveMQQueue;

public class ObjectMessages {
    enum Status { NEW, PAID }
    static class Order implements Serializable {
        private static final long serialVersionUID = 1L;
        long id = 7;
        float weight = 0.1f;
        transient String secret = "hidden";
        Status status = Status.PAID;
        List<String> items = new ArrayList<>(List.of("tea"));
        Map<String, Integer> counts = new HashMap<>(Map.of("tea", 2));
        int[] sizes = {1, 2};
        Order self = this;
    }

    public static void main(String[] args) throws Exception {
        ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(args[0]);
        factory.setTrustAllPackages(true);
        Connection connection = factory.createConnection();
        connection.start();
        Session session = Lab.auto(connection);
        Order order = new Order();
        ObjectMessage message = session.createObjectMessage(order);
        order.id = 8;
        session.createProducer(new ActiveMQQueue("work")).send(message);
        Order got = (Order) ((ObjectMessage) session.createConsumer(new ActiveMQQueue("work")).receive()).getObject();
        Lab.show(got.id, got.weight, got.secret, got.status == Status.PAID, got.items, got.counts.get("tea"), got.sizes[1], got.self == got);
        connection.close();
    }
}
