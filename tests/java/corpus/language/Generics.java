import java.util.*;
import java.util.function.*;

public class Generics {
    static class Box<T extends Comparable<T>> {
        T value;
        Box(T value) { this.value = value; }
        boolean beats(Box<T> other) { return value.compareTo(other.value) > 0; }
        <R> List<R> map(Function<? super T, ? extends R> change) { return List.of(change.apply(value)); }
    }
    static abstract class Handler<T> { abstract String handle(T item); }
    static <T> T last(List<T> items) { return items.get(items.size() - 1); }
    static double total(List<? extends Number> numbers) { double sum = 0; for (Number n : numbers) sum += n.doubleValue(); return sum; }

    public static void main(String[] args) throws Exception {
        Handler<String> handler = new Handler<>() { String handle(String item) { return item.trim(); } };
        var box = new Box<>("pear");
        Lab.show(box.beats(new Box<>("apple")), box.value.length(), box.map(String::length).get(0) + 1, handler.handle(" h "));
        Lab.show(last(Arrays.asList(1, 2)) * 2, total(List.of(1, 2.5)), Generics.<String>last(List.of("z")));
        List raw = new ArrayList<>(List.of(1));
        List<String> polluted = raw;
        Lab.refused(() -> polluted.get(0).length());
    }
}
