import java.util.*;

public class StringMethods {
    public static void main(String[] args) throws Exception {
        String s = "  Hello, Queue World  ", t = s.trim();
        Lab.show(t.length(), t.charAt(4), t.indexOf('o'), t.indexOf("o", 5), t.lastIndexOf('o'), t.indexOf("zz"), t.substring(7, 12));
        Lab.show(t.toUpperCase(), t.toLowerCase(), t.startsWith("Hello"), t.endsWith("x"), t.contains("Queue"), s.strip().isBlank());
        Lab.show(t.replace('l', 'L'), t.replace("Queue", ""), "ab".replace("", "-"), "ab".repeat(3), "a".compareTo("c"), "ab".compareTo("a"));
        Lab.show(String.join("/", "a", "b"), String.join("+", List.of("x", "y")), "MQ".equalsIgnoreCase("mq"), "a".concat("b"));
        Lab.attempt(() -> t.substring(5, 2));
        Lab.attempt(() -> t.charAt(99));
    }
}
