import java.util.*;

public class ListViews {
    public static void main(String[] args) throws Exception {
        List<Integer> numbers = new ArrayList<>();
        List<Integer> view = Collections.unmodifiableList(numbers);
        numbers.add(1);
        numbers.addAll(List.of(2, 3, 4));
        Lab.show(view);
        Lab.refused(() -> view.add(5));
        Lab.refused(() -> Set.of(1).add(2));
        Lab.refused(() -> Map.of("a", 1).put("b", 2));
        Lab.refused(() -> Collections.<String, String>emptyMap().put("a", "b"));
        String[] array = {"a", "b"};
        Arrays.asList(array).set(0, "z");
        Lab.show(array[0], Collections.unmodifiableMap(Map.of("k", 1)), Collections.unmodifiableSet(Set.of(7)), Collections.nCopies(2, "x"));
        Object[] objects = array;
        Lab.refused(() -> objects[0] = 1);
    }
}
