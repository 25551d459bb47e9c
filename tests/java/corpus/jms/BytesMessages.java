import javax.jms.*;

public class BytesMessages {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        BytesMessage sent = session.createBytesMessage();
        sent.writeInt(-7);
        sent.writeUTF("字节");
        sent.writeDouble(2.5);
        sent.writeBytes("tail".getBytes());
        Lab.refused(sent::readInt);
        session.createProducer(queue).send(sent);
        BytesMessage got = (BytesMessage) session.createConsumer(queue).receive();
        byte[] buffer = new byte[16];
        Lab.show(got.getBodyLength(), got.readInt(), got.readUTF(), got.readDouble(), new String(buffer, 0, got.readBytes(buffer)), got.readBytes(buffer));
        Lab.refused(got::readInt);
        got.reset();
        Lab.show(got.readUnsignedByte());
        connection.close();
    }
}
