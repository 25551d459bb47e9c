import javax.jms.*;

public class Headers {
    static void describe(Message m) throws JMSException {
        Lab.show(m.getJMSDestination(), m.getJMSDeliveryMode(), m.getJMSPriority(), m.getJMSExpiration() - m.getJMSTimestamp(), m.getJMSType(),
            m.getJMSCorrelationID(), m.getJMSReplyTo(), m.getJMSRedelivered(), m.getJMSMessageID() != null && m.getJMSMessageID().startsWith("ID:"));
    }

    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        Message message = session.createMessage();
        describe(message);
        message.setJMSType("order");
        message.setJMSCorrelationID("c1");
        message.setJMSReplyTo(session.createTopic("answers"));
        message.setJMSPriority(9);
        session.createProducer(queue).send(message, DeliveryMode.NON_PERSISTENT, 7, 60000);
        describe(message);
        describe(session.createConsumer(queue).receive());
        connection.close();
    }
}
