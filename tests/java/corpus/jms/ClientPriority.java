import javax.jms.*;

public class ClientPriority {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0] + "?jms.messagePrioritySupported=true");
        Session session = Lab.auto(connection);
        Queue queue = session.createQueue("work");
        MessageConsumer consumer = session.createConsumer(queue);
        MessageProducer producer = session.createProducer(queue);
        for (int priority : new int[] {1, 9, 4}) {
            producer.setPriority(priority);
            producer.send(session.createTextMessage("p" + priority));
        }
        Thread.sleep(Lab.QUIET);
        Lab.show(Lab.drain(consumer), producer.getPriority(), producer.getDeliveryMode(), producer.getDestination());
        connection.close();
    }
}
