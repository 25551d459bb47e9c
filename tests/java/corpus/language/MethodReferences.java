import java.util.*;
import java.util.function.*;

public class MethodReferences {
    static int twice(int x) { return 2 * x; }

    public static void main(String[] args) throws Exception {
        Function<String, Integer> parse = Integer::parseInt, length = String::length;
        Function<Integer, Integer> twice = MethodReferences::twice;
        BiFunction<String, String, Boolean> starts = String::startsWith;
        Supplier<List<String>> make = ArrayList::new;
        Function<Integer, int[]> array = int[]::new;
        StringBuilder log = new StringBuilder();
        List.of(1, 2).forEach(log::append);
        List.of("x").forEach(System.out::println);
        Lab.show(parse.andThen(twice).apply("21"), length.apply("abc"), starts.apply("ab", "a"), make.get(), array.apply(2).length, log);
    }
}
