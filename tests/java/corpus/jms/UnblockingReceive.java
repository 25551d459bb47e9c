import javax.jms.*;

public class UnblockingReceive {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        MessageConsumer closed = session.createConsumer(queue), other = Lab.auto(connection).createConsumer(queue);
        Thread first = new Thread(() -> Lab.refused(() -> Lab.show(closed.receive()))), second = new Thread(() -> Lab.refused(other::receive));
        first.start();
        second.start();
        Thread.sleep(Lab.QUIET);
        closed.close();
        first.join();
        second.interrupt();
        second.join();
        connection.close();
    }
}
