import java.util.*;

public class Maps {
    public static void main(String[] args) throws Exception {
        Map<String, List<Integer>> groups = new TreeMap<>();
        Map<Character, Integer> counts = new LinkedHashMap<>();
        for (String word : "to be or not to be".split(" ")) {
            groups.computeIfAbsent(word, key -> new ArrayList<>()).add(counts.size());
            counts.put(word.charAt(0), counts.getOrDefault(word.charAt(0), 0) + 1);
        }
        for (Map.Entry<Character, Integer> entry : counts.entrySet()) entry.setValue(entry.getValue() * 10);
        counts.values().removeIf(count -> count < 20);
        groups.forEach((word, places) -> Lab.show(word, places));
        Lab.show(counts, counts.putIfAbsent('t', 0), counts.containsValue(20), counts.get('z'), counts.equals(Map.of('t', 20, 'b', 20)));
    }
}
