import java.util.*;
import javax.jms.*;

public class TypedProperties {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        Message sent = session.createMessage();
        sent.setBooleanProperty("flag", true);
        sent.setByteProperty("tiny", (byte) -1);
        sent.setLongProperty("big", 1L << 40);
        sent.setFloatProperty("ratio", 0.1f);
        sent.setStringProperty("digits", "12");
        sent.setObjectProperty("count", 3);
        Lab.refused(() -> sent.setObjectProperty("date", new Date()));
        session.createProducer(queue).send(sent);
        Message got = session.createConsumer(queue).receive();
        for (Enumeration names = got.getPropertyNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            Lab.show(name, got.getObjectProperty(name), got.getObjectProperty(name).getClass().getSimpleName());
        }
        Lab.show(got.getIntProperty("digits"), got.getDoubleProperty("ratio"), got.getStringProperty("flag"), got.getBooleanProperty("none"));
        Lab.refused(() -> got.getIntProperty("big"));
        Lab.refused(() -> got.getIntProperty("none"));
        connection.close();
    }
}
