package java.lang;

interface CharSequence {
    int length();
    char charAt(int index);
}

// `new String(...)` is compiled as a call of `make`.
final class String implements CharSequence, Comparable<String>, Serializable {
    public static final Comparator<String> CASE_INSENSITIVE_ORDER = (a, b) -> a.compareToIgnoreCase(b);

    static String valueOf(Object object) { return object == null ? "null" : object.toString(); }
    static String valueOf(boolean value) { return "" + value; }
    static String valueOf(char value) { return "" + value; }
    static String valueOf(long value) { return "" + value; }
    static String valueOf(float value) { return "" + value; }
    static String valueOf(double value) { return "" + value; }
    static String valueOf(char[] chars) { return make(chars); }
    static String valueOf(char[] chars, int start, int count) { return make(chars, start, count); }
    static String format(String pattern, Object... values) { return new Formatter(values).format(pattern); }
    static String format(Locale locale, String pattern, Object... values) { return format(pattern, values); }
    static String join(CharSequence separator, CharSequence... parts) { return join(separator, Arrays.asList(parts)); }

    static String join(CharSequence separator, Iterable<CharSequence> parts) {
        StringJoiner joiner = new StringJoiner(separator);
        for (CharSequence part : parts) joiner.add(part);
        return joiner.toString();
    }

    static String make() { return make(""); }
    static String make(CharSequence text) { return "" + text.toString(); }
    static String make(char[] chars) { return make(chars, 0, chars.length); }
    static String make(char[] chars, int start, int count) { return fromUnits(chars, start, count, 0xffff); }
    static String make(byte[] bytes) { return make(bytes, 0, bytes.length); }
    static String make(byte[] bytes, int start, int count) { return fromUtf8(bytes, start, count); }
    static String make(byte[] bytes, Object charset) { return make(bytes, 0, bytes.length, charset); }

    static String make(byte[] bytes, int start, int count, Object charset) {
        return Charset.isUtf8(charset) ? fromUtf8(bytes, start, count) : fromUnits(bytes, start, count, 255);
    }

    native int length();
    native char charAt(int index);
    native boolean equals(Object other);
    native int hashCode();
    private native String slice(int start, int end);
    private native int find(String part, int from);
    private native String upper();
    private native String lower();
    private native byte[] toUtf8();
    private native void copyTo(char[] chars, int at);
    private static native String fromUnits(Object array, int start, int count, int mask);
    private static native String fromUtf8(byte[] bytes, int start, int count);

    String toString() { return this; }
    boolean isEmpty() { return length() == 0; }
    boolean isBlank() { return strip().isEmpty(); }
    String concat(String other) { return this + other.toString(); }
    String toUpperCase() { return upper(); }
    String toLowerCase() { return lower(); }
    String toUpperCase(Locale locale) { return upper(); }
    String toLowerCase(Locale locale) { return lower(); }
    String formatted(Object... values) { return format(this, values); }
    boolean equalsIgnoreCase(String other) { return other != null && lower().equals(other.lower()); }
    boolean contentEquals(CharSequence other) { return equals(other.toString()); }
    int compareToIgnoreCase(String other) { return lower().compareTo(other.lower()); }
    boolean contains(CharSequence part) { return find(part.toString(), 0) >= 0; }
    boolean startsWith(String part) { return startsWith(part, 0); }
    boolean startsWith(String part, int at) { return at >= 0 && slice(at, at + part.length()).equals(part); }
    boolean endsWith(String part) { return startsWith(part, length() - part.length()); }
    int indexOf(String part) { return find(part, 0); }
    int indexOf(String part, int from) { return find(part, from); }
    int indexOf(int c) { return indexOf(c, 0); }
    int indexOf(int c, int from) { return find("" + (char) c, from); }
    int lastIndexOf(int c) { return lastIndexOf(c, length()); }
    int lastIndexOf(int c, int from) { return lastIndexOf("" + (char) c, from); }
    int lastIndexOf(String part) { return lastIndexOf(part, length()); }
    String substring(int start) { return substring(start, length()); }
    CharSequence subSequence(int start, int end) { return substring(start, end); }
    String replace(char old, char with) { return replace("" + old, "" + with); }
    boolean matches(String regex) { return Pattern.matches(regex, this); }
    String replaceAll(String regex, String with) { return Pattern.compile(regex).matcher(this).replaceAll(with); }
    String replaceFirst(String regex, String with) { return Pattern.compile(regex).matcher(this).replaceFirst(with); }
    String[] split(String regex) { return split(regex, 0); }
    String[] split(String regex, int limit) { return Pattern.compile(regex).split(this, limit); }
    Stream<String> lines() { return Stream.of(split("\r?\n")); }
    String trim() { return without(true, true, false); }
    String strip() { return without(true, true, true); }
    String stripLeading() { return without(true, false, true); }
    String stripTrailing() { return without(false, true, true); }
    byte[] getBytes() { return toUtf8(); }
    IntStream chars() { return IntStream.range(0, length()).map(i -> charAt(i)); }

    byte[] getBytes(Object charset) {
        if (Charset.isUtf8(charset)) return toUtf8();
        byte[] bytes = new byte[length()];
        for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) (charAt(i) < 256 ? charAt(i) : '?');
        return bytes;
    }

    char[] toCharArray() {
        char[] chars = new char[length()];
        copyTo(chars, 0);
        return chars;
    }

    String substring(int start, int end) {
        if (start >= 0 && start <= end && end <= length()) return slice(start, end);
        throw new StringIndexOutOfBoundsException("begin " + start + ", end " + end + ", length " + length());
    }

    int lastIndexOf(String part, int from) {
        int at = Math.min(from, length() - part.length());
        while (at >= 0 && !startsWith(part, at)) at--;
        return Math.max(at, -1);
    }

    int compareTo(String other) {
        for (int i = 0; i < length() && i < other.length(); i++) {
            if (charAt(i) != other.charAt(i)) return charAt(i) - other.charAt(i);
        }
        return length() - other.length();
    }

    String repeat(int count) {
        Vm.require(count >= 0, "count is negative: " + count);
        return count == 0 ? "" : count == 1 ? this : (this + this).repeat(count / 2) + (count % 2 == 0 ? "" : this);
    }

    String replace(CharSequence target, CharSequence with) {
        String old = target.toString();
        StringBuilder made = new StringBuilder();
        int done = 0;
        for (int from = 0, at; from <= length() && (at = find(old, from)) >= 0; from = Math.max(done, at + 1)) {
            made.append(slice(done, at)).append(with);
            done = at + old.length();
        }
        return made + slice(done, length());
    }

    private String without(boolean leading, boolean trailing, boolean unicode) {
        int start = 0, end = length();
        while (leading && start < end && isSpaceAt(start, unicode)) start++;
        while (trailing && start < end && isSpaceAt(end - 1, unicode)) end--;
        return slice(start, end);
    }

    private boolean isSpaceAt(int at, boolean unicode) { return unicode ? Character.isWhitespace(charAt(at)) : charAt(at) <= ' '; }
}

@java.lang.StringBuilder @java.lang.StringBuffer
final class StringBuilder implements CharSequence, Serializable {
    char[] chars = new char[16];
    int length;

    StringBuilder() {}
    StringBuilder(int capacity) {}
    StringBuilder(CharSequence text) { append(text.toString()); }

    StringBuilder append(String text) {
        if (text == null) text = "null";
        int end = length + text.length();
        if (end > chars.length) chars = Arrays.copyOf(chars, end + length / 2);
        text.copyTo(chars, length);
        length = end;
        return this;
    }

    StringBuilder append(Object value) { return append("" + value); }
    StringBuilder append(char value) { return append("" + value); }
    StringBuilder append(long value) { return append("" + value); }
    StringBuilder append(char[] value) { return append(new String(value)); }
    StringBuilder append(char[] value, int start, int count) { return append(new String(value, start, count)); }
    StringBuilder append(CharSequence text, int start, int end) { return append(text.toString().substring(start, end)); }
    StringBuilder append(float value) { return append("" + value); }
    StringBuilder append(double value) { return append("" + value); }
    StringBuilder insert(int at, Object value) { return replace(at, at, "" + value); }
    StringBuilder delete(int start, int end) { return replace(start, end, ""); }
    StringBuilder deleteCharAt(int at) { return delete(check(at), at + 1); }
    int length() { return length; }
    boolean isEmpty() { return length == 0; }
    char charAt(int at) { return chars[check(at)]; }
    void setCharAt(int at, char value) { chars[check(at)] = value; }
    int indexOf(String part) { return toString().indexOf(part); }
    int indexOf(String part, int from) { return toString().indexOf(part, from); }
    int lastIndexOf(String part) { return toString().lastIndexOf(part); }
    String substring(int start) { return toString().substring(start); }
    String substring(int start, int end) { return toString().substring(start, end); }
    String toString() { return new String(chars, 0, length); }

    void setLength(int wanted) {
        if (wanted < 0) check(wanted);
        if (wanted > length) append("\0".repeat(wanted - length));
        length = wanted;
    }

    StringBuilder replace(int start, int end, String with) {
        if (start < 0 || start > length || start > end) check(~Math.abs(start));
        String rest = new String(chars, end = Math.min(end, length), length - end);
        length = start;
        return append(with).append(rest);
    }

    StringBuilder reverse() {
        for (int i = 0; i < length / 2; i++) swap(i, length - 1 - i);
        for (int i = 1; i < length; i++) if (chars[i - 1] >> 10 == 0x37 && chars[i] >> 10 == 0x36) swap(i - 1, i++);
        return this;
    }

    private void swap(int i, int j) {
        char held = chars[i];
        chars[i] = chars[j];
        chars[j] = held;
    }

    private int check(int at) {
        if (at >= 0 && at < length) return at;
        throw new StringIndexOutOfBoundsException("index " + at + ",length " + length);
    }
}

package java.nio.charset;

@java.nio.charset.Charset @java.nio.charset.StandardCharsets
class Charset {
    public static final Charset UTF_8 = forName("UTF-8"), ISO_8859_1 = forName("ISO-8859-1");
    String name;

    private Charset(String name) { this.name = name; }
    static Charset forName(String name) { return new Charset(name.toUpperCase()); }
    static Charset defaultCharset() { return UTF_8; }
    String name() { return name; }
    String toString() { return name; }

    private static boolean isUtf8(Object charset) {
        String name = charset.toString().upper().replace("-", "");
        return name.equals("UTF8") || !name.equals("ISO88591") && Vm.unsupported("Charset " + charset) == null;
    }
}
