package java.util.regex;

// A backtracking matcher, built of closures. It has no look-around, back references or flags.
final class Pattern {
    // Matches at a position, and goes on with the rest.
    private interface Node { boolean match(Matcher matcher, int at, IntPredicate rest); }

    String text;
    int at, groups;
    Node root;

    private Pattern(String text) {
        this.text = text;
        root = alternatives();
        if (at < text.length()) fail();
    }

    static Pattern compile(String text) { return new Pattern(text); }
    static boolean matches(String regex, CharSequence input) { return compile(regex).matcher(input).matches(); }
    Matcher matcher(CharSequence input) { return new Matcher(this, input.toString()); }
    String[] split(CharSequence input) { return split(input, 0); }
    String pattern() { return text; }
    String toString() { return text; }

    static String quote(String literal) {
        String quoted = "";
        for (char c : literal.toCharArray()) quoted += (Character.isLetterOrDigit(c) ? "" : "\\") + c;
        return quoted;
    }

    String[] split(CharSequence input, int limit) {
        Matcher matcher = matcher(input);
        ArrayList<String> parts = new ArrayList<>();
        int done = 0;
        while ((limit <= 0 || parts.size() < limit - 1) && matcher.find()) {
            if (matcher.end() > 0) parts.add(matcher.input.substring(done, matcher.start()));
            done = matcher.end();
        }
        parts.add(matcher.input.substring(done));
        while (limit == 0 && done > 0 && "".equals(parts.peekLast())) parts.pollLast();
        return parts.toArray(new String[0]);
    }

    private void fail() { throw new PatternSyntaxException("Bad regular expression near index " + at + ": " + text); }
    private boolean take(String part) { return text.startsWith(part, at) && (at += part.length()) > 0; }
    private char next() { if (at == text.length()) fail(); return text.charAt(at++); }
    private static boolean isWord(int c) { return c == '_' || c < 128 && Character.isLetterOrDigit(c); }

    private Node alternatives() {
        Node first = sequence(), other = take("|") ? alternatives() : null;
        return other == null ? first : (m, i, rest) -> first.match(m, i, rest) || other.match(m, i, rest);
    }

    private Node sequence() {
        if (at == text.length() || "|)".indexOf(text.charAt(at)) >= 0) return (m, i, rest) -> rest.test(i);
        Node first = repetition(atom()), others = sequence();
        return (m, i, rest) -> first.match(m, i, j -> others.match(m, j, rest));
    }

    private Node repetition(Node node) {
        int[] range = take("*") ? new int[] {0, -1} : take("+") ? new int[] {1, -1} : take("?") ? new int[] {0, 1} : take("{") ? bounds() : null;
        if (range == null) return node;
        boolean lazy = take("?");
        if (take("+")) Vm.unsupported("The regular expression " + text);
        return (m, i, rest) -> repeat(node, range[0], range[1], lazy, m, i, rest);
    }

    private int[] bounds() {
        int least = number(), most = take(",") ? number() : least;
        if (least < 0 || !take("}")) fail();
        return new int[] {least, most};
    }

    private int number() {
        int start = at;
        while (at < text.length() && Character.isDigit(text.charAt(at))) at++;
        return at == start ? -1 : Integer.parseInt(text.substring(start, at));
    }

    private static boolean repeat(Node node, int least, int most, boolean lazy, Matcher m, int i, IntPredicate rest) {
        return least <= 0 && lazy && rest.test(i)
            || most != 0 && node.match(m, i, j -> (j > i || least > 0) && repeat(node, least - 1, most - 1, lazy, m, j, rest))
            || least <= 0 && !lazy && rest.test(i);
    }

    private Node atom() {
        if (take("(")) return group();
        if (take("^")) return (m, i, rest) -> i == 0 && rest.test(i);
        if (take("$")) return (m, i, rest) -> (i == m.input.length() || m.input.substring(i).equals("\n")) && rest.test(i);
        if (take("\\b")) return (m, i, rest) -> isWord(m.charAt(i - 1)) != isWord(m.charAt(i)) && rest.test(i);
        if ("*+?{".indexOf(text.charAt(at)) >= 0) fail();
        IntPredicate notBreak = c -> c != '\n' && c != '\r', test = take(".") ? notBreak : take("[") ? set() : single();
        return (m, i, rest) -> i < m.input.length() && test.test(m.input.charAt(i)) && rest.test(i + 1);
    }

    private Node group() {
        int slot = take("?:") ? -1 : ++groups * 2;
        if (take("?")) Vm.unsupported("The regular expression " + text);
        Node inner = alternatives();
        if (!take(")")) fail();
        return slot < 0 ? inner : (m, i, rest) -> inner.match(m, i, j -> {
            int start = m.marks[slot], end = m.marks[slot + 1];
            return m.mark(slot, i, j) && rest.test(j) || !m.mark(slot, start, end);
        });
    }

    private IntPredicate set() {
        boolean negated = take("^");
        List<IntPredicate> tests = new ArrayList<>();
        do {
            if (take("[") || take("&&")) Vm.unsupported("The regular expression " + text);
            boolean isRange = text.startsWith("-", at + 1) && !text.startsWith("-]", at + 1) && !text.startsWith("\\", at);
            char low = isRange ? next() : 0, high = isRange && take("-") ? next() : 0;
            IntPredicate range = c -> c >= low && c <= high;
            tests.add(isRange ? range : single());
        } while (!take("]"));
        return c -> { for (IntPredicate test : tests) if (test.test(c)) return !negated; return negated; };
    }

    private IntPredicate single() {
        boolean escaped = take("\\");
        char c = next();
        if (!escaped || !Character.isLetterOrDigit(c)) return it -> it == c;
        if ("ntr".indexOf(c) >= 0) return it -> it == "\n\t\r".charAt("ntr".indexOf(c));
        if ("dswDSW".indexOf(c) < 0) Vm.unsupported("The regular expression " + text);
        return it -> c >= 'a' == ((c | 32) == 'd' ? it >= '0' && it <= '9' : (c | 32) == 'w' ? isWord(it) : it == ' ' || it >= 9 && it <= 13);
    }
}

final class Matcher {
    Pattern pattern;
    String input;
    int from;
    // The start and the end of each group.
    int[] marks;

    private Matcher(Pattern pattern, String input) { this.pattern = pattern; this.input = input; }
    private int charAt(int at) { return at >= 0 && at < input.length() ? input.charAt(at) : ' '; }
    private boolean mark(int slot, int start, int end) { marks[slot] = start; marks[slot + 1] = end; return true; }
    private void clear() { Arrays.fill(marks = new int[pattern.groups * 2 + 2], -1); }
    boolean matches() { clear(); return pattern.root.match(this, 0, end -> end == input.length() && mark(0, 0, end)); }
    int start() { if (marks == null || marks[0] < 0) throw new IllegalStateException("No match found"); return marks[0]; }
    int end() { start(); return marks[1]; }
    int groupCount() { return pattern.groups; }
    String group() { return group(0); }
    String group(int number) { start(); return marks[number * 2] < 0 ? null : input.substring(marks[number * 2], marks[number * 2 + 1]); }
    String replaceAll(String with) { return replace(with, -1); }
    String replaceFirst(String with) { return replace(with, 1); }

    boolean find() {
        for (clear(); from <= input.length(); from++) {
            if (!pattern.root.match(this, from, end -> mark(0, from, end))) continue;
            from = Math.max(end(), from + 1);
            return true;
        }
        return false;
    }

    private String replace(String with, int count) {
        StringBuilder made = new StringBuilder();
        int done = from = 0;
        for (; count-- != 0 && find(); done = end()) {
            made.append(input, done, start());
            for (int i = 0; i < with.length(); i++) {
                char c = with.charAt(i);
                made.append(c == '$' ? Objects.toString(group(with.charAt(++i) - '0'), "") : c == '\\' ? with.charAt(++i) : c);
            }
        }
        return made + input.substring(done);
    }
}

class PatternSyntaxException extends IllegalArgumentException {
    private PatternSyntaxException(String message) { super(message); }
}
