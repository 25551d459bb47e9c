import java.util.*;

public class Builders {
    public static void main(String[] args) throws Exception {
        StringBuilder text = new StringBuilder("ab");
        text.append(1).append('c').append(2.5f).append(true).append(3L).append((Object) null).append(new char[] {'!'});
        Lab.show(text, text.length(), text.indexOf("c"));
        text.insert(0, "[").deleteCharAt(1).delete(3, 6).replace(0, 1, "<<").setCharAt(2, 'B');
        Lab.show(text);
        text.setLength(4);
        Lab.show(text.reverse(), new StringBuffer().append("x").append(7), new StringJoiner(", ", "{", "}").add("a").add("b"));
    }
}
