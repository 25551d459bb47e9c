import java.util.*;
import javax.jms.*;

public class MapMessages {
    public static void main(String[] args) throws Exception {
        Connection connection = Lab.connect(args[0]);
        Session session = Lab.auto(connection);
        Destination queue = session.createQueue("work");
        MapMessage sent = session.createMapMessage();
        sent.setString("name", "tea");
        sent.setInt("count", 2);
        sent.setDouble("price", 1.25);
        sent.setBytes("raw", new byte[] {-1, 2});
        sent.setChar("grade", 'A');
        session.createProducer(queue).send(sent);
        MapMessage got = (MapMessage) session.createConsumer(queue).receive();
        Lab.show(got.getString("name"), got.getLong("count"), got.getString("price"), Arrays.toString(got.getBytes("raw")), got.getChar("grade"));
        Lab.show(new TreeSet<Object>(Collections.list(got.getMapNames())), got.itemExists("none"), got.getString("none"));
        Lab.refused(() -> got.getInt("price"));
        Lab.refused(() -> Lab.show((TextMessage) got));
        connection.close();
    }
}
