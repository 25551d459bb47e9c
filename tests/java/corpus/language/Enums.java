import java.util.*;

public class Enums {
    enum Level {
        LOW(1), HIGH(9) { @Override String label() { return "!" + super.label(); } };
        final int priority;
        Level(int priority) { this.priority = priority; }
        String label() { return name().toLowerCase(); }
    }

    public static void main(String[] args) throws Exception {
        for (Level level : Level.values()) {
            Lab.show(level, level.ordinal(), level.priority, level.label(), level.compareTo(Level.LOW));
            switch (level) {
                case LOW: Lab.show("low"); break;
                case HIGH: Lab.show("high");
            }
        }
        Lab.show(Level.valueOf("HIGH") == Level.HIGH, new TreeMap<Level, String>(Map.of(Level.HIGH, "h", Level.LOW, "l")));
        Lab.attempt(() -> Level.valueOf("MIDDLE"));
    }
}
