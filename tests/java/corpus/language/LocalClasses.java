import java.util.function.*;

public class LocalClasses {
    public static void main(String[] args) throws Exception {
        int step = args.length;
        class Walker {
            int at;
            Walker next() { Walker made = new Walker(); made.at = at + step; return made; }
        }
        Supplier<Walker> make = Walker::new;
        record Pair(String left, int right) {}
        Lab.show(make.get().next().next().at, new Pair("a", step));
    }
}
