import java.util.*;

public class HashOrder {
    public static void main(String[] args) throws Exception {
        Map<String, Integer> map = new HashMap<>();
        for (int i = 0; i < 30; i++) map.put("key" + i * 7, i);
        map.remove("key14");
        Lab.show(map);
        Map<Integer, Integer> merged = new HashMap<>();
        for (int i = 0; i < 20; i++) merged.merge(i * 8, 1, Integer::sum);
        Lab.show(merged.keySet(), new HashSet<>(List.of("queue", "topic", "消息", "durable")), new HashMap<>(merged).keySet());
    }
}
