import java.util.*;

public class Lists {
    public static void main(String[] args) throws Exception {
        List<String> list = new ArrayList<>(Arrays.asList("pear", "fig", "apple"));
        list.add(1, "kiwi");
        list.set(0, "plum");
        Lab.show(list, list.indexOf("fig"), list.contains("x"), list.subList(1, 3), list.hashCode(), list.equals(new LinkedList<>(list)));
        Collections.sort(list);
        list.removeIf(it -> it.startsWith("k"));
        Collections.reverse(list);
        Lab.show(list, Collections.max(list), list.toArray(new String[0]).length);
        Lab.attempt(() -> list.get(7));
        Lab.attempt(() -> List.of(1).add(2));
        Lab.attempt(() -> { for (String each : list) list.add(each); });
        for (Iterator<String> it = list.iterator(); it.hasNext(); ) if (it.next().length() == 3) it.remove();
        Lab.show(list);
    }
}
