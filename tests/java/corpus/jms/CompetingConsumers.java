import javax.jms.*;

public class CompetingConsumers {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        MessageConsumer first = Lab.auto(connection).createConsumer(queue), second = Lab.auto(connection).createConsumer(queue);
        Lab.send(session, queue, "1", "2", "3", "4", "5");
        Lab.show(Lab.drain(first), Lab.drain(second));
        connection.close();
    }
}
