import javax.jms.*;

public class ReadOnlyMessages {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        TextMessage reused = session.createTextMessage();
        MessageProducer producer = session.createProducer(queue);
        for (String text : new String[] {"a", null}) { reused.setText(text); producer.send(reused); }
        MessageConsumer consumer = session.createConsumer(queue);
        TextMessage got = (TextMessage) consumer.receive();
        Lab.refused(() -> got.setText("b"));
        Lab.refused(() -> got.setIntProperty("n", 1));
        got.clearBody();
        got.clearProperties();
        got.setText("forwarded");
        got.setIntProperty("n", 1);
        producer.send(got);
        Lab.show(Lab.drain(consumer));
        connection.close();
    }
}
