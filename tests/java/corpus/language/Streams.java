import java.util.*;
import java.util.stream.*;

public class Streams {
    public static void main(String[] args) throws Exception {
        List<String> words = List.of("queue", "topic", "ack", "commit", "ack");
        Lab.show(words.stream().filter(it -> it.length() > 3).map(String::toUpperCase).sorted().collect(Collectors.joining(",")));
        Lab.show(words.stream().distinct().mapToInt(String::length).sum(), words.stream().anyMatch("ack"::equals));
        Map<Integer, Long> byLength = words.stream().collect(Collectors.groupingBy(String::length, Collectors.counting()));
        Lab.show(byLength, IntStream.rangeClosed(1, 4).mapToObj(i -> "m" + i).collect(Collectors.toList()), IntStream.of(1, 2).average().getAsDouble());
        Lab.show(Stream.iterate(1, x -> x * 2).peek(System.out::println).skip(1).limit(2).toList());
        Lab.show(words.stream().filter(it -> it.contains("z")).findFirst().map(String::length).orElse(-1), Optional.of("x"));
    }
}
