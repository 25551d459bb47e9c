import java.util.*;
import java.util.function.*;

public class Lambdas {
    int base = 100;
    Supplier<Integer> counter() { return () -> this.base++; }

    public static void main(String[] args) throws Exception {
        Function<Integer, Function<Integer, Integer>> add = a -> b -> a + b;
        BinaryOperator<String> join = (String a, String b) -> { return a + b; };
        Predicate<String> empty = String::isEmpty;
        List<Supplier<Integer>> later = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            int square = i * i;
            later.add(() -> square);
        }
        Supplier<Integer> counter = new Lambdas().counter();
        Lab.show(add.apply(2).andThen(x -> x * 1.5).apply(3), join.apply("a", "b"), empty.negate().test(""), later.get(2).get(), counter.get() + counter.get());
    }
}
