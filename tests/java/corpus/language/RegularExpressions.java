import java.util.regex.*;

public class RegularExpressions {
    public static void main(String[] args) throws Exception {
        Lab.show("order-123".matches("[a-z]+-\\d{2,3}"), "ab".matches("a|b"), "aXb".replaceAll("[^a-z]", "_"), "aaa".replaceFirst("a+?", "b"));
        Lab.show("John Smith".replaceAll("(\\w+) (\\w+)", "$2, $1"), "cat concat".replaceAll("\\bcat\\b", "dog"), "abc".replaceAll("x*", "-"));
        Matcher matcher = Pattern.compile("(\\w+)=(\\d+)?").matcher("a=1, b=, c=33");
        while (matcher.find()) {
            Lab.show(matcher.group(), matcher.group(1), matcher.group(2), matcher.start());
        }
    }
}
