import java.util.*;

public class Splitting {
    public static void main(String[] args) throws Exception {
        for (String[] each : new String[][] {{"a,b,,c,,", ","}, {" a  b", "\\s+"}, {"abc", ""}, {"1.2", "\\."}, {"1.2", "."},
                {"", ","}, {"a|b", "\\|"}, {"k=v;x:y", "[=;:]"}, {",a", ","}}) {
            Lab.show(Arrays.toString(each[0].split(each[1])), each[0].split(each[1]).length);
        }
        Lab.show(Arrays.toString("a:b:c".split(":", 2)), Arrays.toString("a::".split(":", -1)));
    }
}
