import javax.jms.*;

public class RequestAndReply {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        Session server = Lab.auto(connection);
        MessageProducer replier = server.createProducer(null);
        server.createConsumer(queue).setMessageListener(new MessageListener() {
            public void onMessage(Message request) {
                try {
                    TextMessage reply = server.createTextMessage(Lab.text(request).toUpperCase());
                    reply.setJMSCorrelationID(request.getJMSMessageID());
                    replier.send(request.getJMSReplyTo(), reply);
                } catch (JMSException e) {
                    e.printStackTrace();
                }
            }
        });
        TemporaryQueue replies = session.createTemporaryQueue();
        Message request = session.createTextMessage("ping");
        request.setJMSReplyTo(replies);
        session.createProducer(queue).send(request);
        MessageConsumer consumer = session.createConsumer(replies);
        Message reply = consumer.receive();
        Lab.show(Lab.text(reply), reply.getJMSCorrelationID().equals(request.getJMSMessageID()), reply.getJMSDestination().equals(replies));
        Lab.refused(replies::delete);
        consumer.close();
        Lab.refused(replies::delete);
        connection.close();
    }
}
