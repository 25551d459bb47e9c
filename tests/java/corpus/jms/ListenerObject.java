import javax.jms.*;

public class ListenerObject {
    static class Printer implements MessageListener, ExceptionListener {
        int seen;
        public synchronized void onMessage(Message message) {
            Lab.attempt(() -> Lab.show(Lab.text(message), Thread.currentThread().getName().startsWith("ActiveMQ Session Task")));
            seen++;
            notify();
        }
        public void onException(JMSException e) { Lab.show("failed"); }
    }

    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        Printer printer = new Printer();
        connection.setExceptionListener(printer);
        Lab.send(session, queue, "a", "b");
        MessageConsumer consumer = session.createConsumer(queue);
        consumer.setMessageListener(printer);
        synchronized (printer) { while (printer.seen < 2) printer.wait(); }
        Lab.refused(() -> consumer.receive(1));
        Lab.show(consumer.getMessageListener() == printer, connection.getExceptionListener() == printer);
        connection.close();
    }
}
