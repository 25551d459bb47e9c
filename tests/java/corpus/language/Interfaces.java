import java.util.*;

public class Interfaces {
    interface Named {
        String UNKNOWN = "?";
        List<String> SEEN = new ArrayList<>();
        String name();
        default String greet() { SEEN.add(name()); return "hello " + name(); }
        static Named nobody() { return () -> UNKNOWN; }
    }
    interface Loud extends Named {
        default String greet() { return name().toUpperCase(); }
    }
    static class Both implements Named, Loud {
        public String name() { return "both" + UNKNOWN; }
    }

    public static void main(String[] args) throws Exception {
        Named both = new Both();
        Lab.show(both.greet(), Named.nobody().greet(), Named.SEEN, both instanceof Loud);
    }
}
