import javax.jms.*;
import org.apache.activemq.command.ActiveMQQueue;

public class ExclusiveConsumer {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        Queue exclusive = new ActiveMQQueue("work?consumer.exclusive=true");
        MessageConsumer first = session.createConsumer(exclusive), second = session.createConsumer(exclusive);
        Lab.send(session, queue, "a", "b");
        Lab.show(Lab.drain(first), Lab.drain(second), exclusive.getQueueName(), exclusive.equals(queue));
        first.close();
        Lab.send(session, queue, "c");
        Lab.show(Lab.drain(second));
        connection.close();
    }
}
