import javax.jms.*;

public class StreamMessages {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        StreamMessage sent = session.createStreamMessage();
        sent.writeString("流");
        sent.writeInt(5);
        sent.writeBoolean(true);
        sent.writeObject(1.5f);
        session.createProducer(queue).send(sent);
        StreamMessage got = (StreamMessage) session.createConsumer(queue).receive();
        Lab.show(got.readString(), got.readLong());
        Lab.refused(got::readInt);
        Lab.show(got.readBoolean(), got.readObject());
        Lab.refused(got::readInt);
        connection.close();
    }
}
