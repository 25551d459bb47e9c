import javax.jms.*;

public class Requestor {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        QueueSession asking = (QueueSession) Lab.auto(connection);
        session.createConsumer(queue).setMessageListener(request -> {
            try { Lab.send(session, request.getJMSReplyTo(), "re: " + Lab.text(request)); } catch (JMSException e) { Lab.show(e); }
        });
        QueueRequestor requestor = new QueueRequestor(asking, (Queue) queue);
        Lab.show(Lab.text(requestor.request(asking.createTextMessage("question"))));
        requestor.close();
        connection.close();
    }
}
