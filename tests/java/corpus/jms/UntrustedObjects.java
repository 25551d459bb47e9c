import java.io.*;
import java.util.*;
import javax.jms.*;

public class UntrustedObjects {
    static class Note implements Serializable { Object attachment; }

    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        MessageProducer producer = session.createProducer(queue);
        MessageConsumer consumer = session.createConsumer(queue);
        for (Serializable body : new Serializable[] {"text", 5, new Note(), new ArrayList<String>()}) {
            producer.send(session.createObjectMessage(body));
            Lab.attempt(() -> Lab.show(((ObjectMessage) consumer.receive()).getObject().getClass().getName()));
        }
        Note note = new Note();
        note.attachment = new Object();
        Lab.attempt(() -> session.createObjectMessage(note));
        connection.close();
    }
}
