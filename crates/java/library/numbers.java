package java.lang;

abstract class Number implements Serializable {
    abstract int intValue();
    abstract long longValue();
    abstract float floatValue();
    abstract double doubleValue();
    short shortValue() { return (short) intValue(); }
    byte byteValue() { return (byte) intValue(); }
}

final class Integer extends Number implements Comparable<Integer> {
    int value;
    public static final int MIN_VALUE = 0x80000000, MAX_VALUE = 0x7fffffff, SIZE = 32, BYTES = 4;
    static Integer[] cache;

    static Integer valueOf(int value) {
        if (value < -128 || value > 127) return new Integer(value);
        if (cache == null) cache = new Integer[256];
        int at = (int) value + 128;
        return cache[at] == null ? cache[at] = new Integer(value) : cache[at];
    }

    Integer(int value) { this.value = value; }
    Integer(String text) { value = parseInt(text); }
    static Integer valueOf(String text) { return parseInt(text); }
    int intValue() { return (int) value; }
    long longValue() { return (long) value; }
    float floatValue() { return (float) value; }
    double doubleValue() { return (double) value; }
    String toString() { return "" + value; }
    static String toString(int value) { return "" + value; }
    int compareTo(Integer other) { return compare(value, other.value); }
    boolean equals(Object other) { return other instanceof Integer that && compareTo(that) == 0; }
    int hashCode() { return hashCode(value); }
    static int sum(int a, int b) { return a + b; }
    static int max(int a, int b) { return Math.max(a, b); }
    static int min(int a, int b) { return Math.min(a, b); }
    static int hashCode(int value) { return value; }
    static int compare(int a, int b) { return Long.compare(a, b); }
    static int signum(int value) { return compare(value, 0); }
    static int parseInt(String text) { return parseInt(text, 10); }
    static int parseInt(String text, int radix) { return (int) Long.parse(text, radix, MIN_VALUE); }
    static Integer valueOf(String text, int radix) { return parseInt(text, radix); }
    static Integer getInteger(String name, int otherwise) { return valueOf(System.getProperty(name, "" + otherwise)); }
    static String toString(int value, int radix) { return Long.toString(value, radix); }
    static String toHexString(int value) { return Long.unsigned(value & 0xffffffffL, 4); }
    static String toOctalString(int value) { return Long.unsigned(value & 0xffffffffL, 3); }
    static String toBinaryString(int value) { return Long.unsigned(value & 0xffffffffL, 1); }
    static int bitCount(int value) { return toBinaryString(value).replace("0", "").length(); }
}

final class Long extends Number implements Comparable<Long> {
    long value;
    public static final long MIN_VALUE = 1L << 63, MAX_VALUE = -1L >>> 1;
    static Long[] cache;

    static Long valueOf(long value) {
        if (value < -128 || value > 127) return new Long(value);
        if (cache == null) cache = new Long[256];
        int at = (int) value + 128;
        return cache[at] == null ? cache[at] = new Long(value) : cache[at];
    }

    Long(long value) { this.value = value; }
    Long(String text) { value = parseLong(text); }
    static Long valueOf(String text) { return parseLong(text); }
    int intValue() { return (int) value; }
    long longValue() { return (long) value; }
    float floatValue() { return (float) value; }
    double doubleValue() { return (double) value; }
    String toString() { return "" + value; }
    static String toString(long value) { return "" + value; }
    int compareTo(Long other) { return compare(value, other.value); }
    boolean equals(Object other) { return other instanceof Long that && compareTo(that) == 0; }
    int hashCode() { return hashCode(value); }
    static long sum(long a, long b) { return a + b; }
    static long max(long a, long b) { return Math.max(a, b); }
    static long min(long a, long b) { return Math.min(a, b); }
    static int hashCode(long value) { return (int) (value ^ value >>> 32); }
    static int compare(long a, long b) { return a < b ? -1 : a == b ? 0 : 1; }
    static long parseLong(String text) { return parseLong(text, 10); }
    static long parseLong(String text, int radix) { return parse(text, radix, MIN_VALUE); }
    static String toHexString(long value) { return unsigned(value, 4); }
    static String toBinaryString(long value) { return unsigned(value, 1); }

    static String toString(long value, int radix) {
        String text = "";
        for (long rest = value; rest != 0; rest /= radix) text = Character.forDigit((int) Math.abs(rest % radix), radix) + text;
        return value == 0 ? "0" : value < 0 ? "-" + text : text;
    }

    private static String unsigned(long value, int bits) {
        String text = "";
        do text = Character.forDigit((int) value & (1 << bits) - 1, 16) + text; while ((value >>>= bits) != 0);
        return text;
    }

    private static long parse(String text, int radix, long least) {
        if (text == null) throw new NumberFormatException("Cannot parse null string");
        boolean negative = text.startsWith("-");
        int at = negative || text.startsWith("+") ? 1 : 0;
        long limit = negative ? least : least + 1, sum = 0;
        do {
            int digit = at < text.length() ? Character.digit(text.charAt(at), radix) : -1;
            if (digit < 0 || sum < limit / radix || sum * radix < limit + digit) {
                throw new NumberFormatException("For input string: \"" + text + (radix == 10 ? "\"" : "\" under radix " + radix));
            }
            sum = sum * radix - digit;
        } while (++at < text.length());
        return negative ? sum : -sum;
    }
}

final class Short extends Number implements Comparable<Short> {
    short value;
    public static final short MIN_VALUE = -32768, MAX_VALUE = 32767;
    static Short[] cache;

    static Short valueOf(short value) {
        if (value < -128 || value > 127) return new Short(value);
        if (cache == null) cache = new Short[256];
        int at = (int) value + 128;
        return cache[at] == null ? cache[at] = new Short(value) : cache[at];
    }

    Short(short value) { this.value = value; }
    Short(String text) { value = parseShort(text); }
    static Short valueOf(String text) { return parseShort(text); }
    int intValue() { return (int) value; }
    long longValue() { return (long) value; }
    float floatValue() { return (float) value; }
    double doubleValue() { return (double) value; }
    String toString() { return "" + value; }
    static String toString(short value) { return "" + value; }
    int compareTo(Short other) { return compare(value, other.value); }
    boolean equals(Object other) { return other instanceof Short that && compareTo(that) == 0; }
    int hashCode() { return hashCode(value); }
    static int hashCode(short value) { return value; }
    static int compare(short a, short b) { return a - b; }
    static short parseShort(String text) { return (short) parseWithin(text, MIN_VALUE); }

    private static int parseWithin(String text, int least) {
        int value = Integer.parseInt(text);
        if (value >= least && value < -least) return value;
        throw new NumberFormatException("Value out of range. Value:\"" + text + "\" Radix:10");
    }
}

final class Byte extends Number implements Comparable<Byte> {
    byte value;
    public static final byte MIN_VALUE = -128, MAX_VALUE = 127;
    static Byte[] cache;

    static Byte valueOf(byte value) {
        if (value < -128 || value > 127) return new Byte(value);
        if (cache == null) cache = new Byte[256];
        int at = (int) value + 128;
        return cache[at] == null ? cache[at] = new Byte(value) : cache[at];
    }

    Byte(byte value) { this.value = value; }
    Byte(String text) { value = parseByte(text); }
    static Byte valueOf(String text) { return parseByte(text); }
    int intValue() { return (int) value; }
    long longValue() { return (long) value; }
    float floatValue() { return (float) value; }
    double doubleValue() { return (double) value; }
    String toString() { return "" + value; }
    static String toString(byte value) { return "" + value; }
    int compareTo(Byte other) { return compare(value, other.value); }
    boolean equals(Object other) { return other instanceof Byte that && compareTo(that) == 0; }
    int hashCode() { return hashCode(value); }
    static int hashCode(byte value) { return value; }
    static int compare(byte a, byte b) { return a - b; }
    static byte parseByte(String text) { return (byte) Short.parseWithin(text, MIN_VALUE); }
    static int toUnsignedInt(byte value) { return value & 255; }
}

final class Double extends Number implements Comparable<Double> {
    double value;
    public static final double MIN_VALUE = 4.9e-324, MAX_VALUE = 1.7976931348623157e308, NaN = 0.0 / 0,
        POSITIVE_INFINITY = 1.0 / 0, NEGATIVE_INFINITY = -1.0 / 0;

    static Double valueOf(double value) { return new Double(value); }
    Double(double value) { this.value = value; }
    Double(String text) { value = parseDouble(text); }
    static Double valueOf(String text) { return parseDouble(text); }
    int intValue() { return (int) value; }
    long longValue() { return (long) value; }
    float floatValue() { return (float) value; }
    double doubleValue() { return (double) value; }
    String toString() { return "" + value; }
    static String toString(double value) { return "" + value; }
    int compareTo(Double other) { return compare(value, other.value); }
    boolean equals(Object other) { return other instanceof Double that && compareTo(that) == 0; }
    int hashCode() { return hashCode(value); }
    static double sum(double a, double b) { return a + b; }
    static double max(double a, double b) { return Math.max(a, b); }
    static double min(double a, double b) { return Math.min(a, b); }
    static int hashCode(double value) { return Long.hashCode(doubleToLongBits(value)); }
    static double parseDouble(String text) { return Vm.parse(text, false); }
    static boolean isNaN(double value) { return value != value; }
    static boolean isInfinite(double value) { return Math.abs(value) > MAX_VALUE; }
    static boolean isFinite(double value) { return Math.abs(value) <= MAX_VALUE; }
    boolean isNaN() { return value != value; }
    static native long doubleToLongBits(double value);
    static native double longBitsToDouble(long bits);

    static int compare(double a, double b) {
        return a < b ? -1 : a > b ? 1 : Long.compare(doubleToLongBits(a), doubleToLongBits(b));
    }
}

final class Float extends Number implements Comparable<Float> {
    float value;
    public static final float MIN_VALUE = 1.4e-45f, MAX_VALUE = 3.4028235e38f, NaN = 0f / 0;

    static Float valueOf(float value) { return new Float(value); }
    Float(float value) { this.value = value; }
    Float(String text) { value = parseFloat(text); }
    static Float valueOf(String text) { return parseFloat(text); }
    int intValue() { return (int) value; }
    long longValue() { return (long) value; }
    float floatValue() { return (float) value; }
    double doubleValue() { return (double) value; }
    String toString() { return "" + value; }
    static String toString(float value) { return "" + value; }
    int compareTo(Float other) { return compare(value, other.value); }
    boolean equals(Object other) { return other instanceof Float that && compareTo(that) == 0; }
    int hashCode() { return hashCode(value); }
    static float sum(float a, float b) { return a + b; }
    static float max(float a, float b) { return Math.max(a, b); }
    static float min(float a, float b) { return Math.min(a, b); }
    Float(double value) { this.value = (float) value; }
    static int hashCode(float value) { return floatToIntBits(value); }
    static int compare(float a, float b) { return Double.compare(a, b); }
    static float parseFloat(String text) { return (float) Vm.parse(text, true); }
    static boolean isNaN(float value) { return value != value; }
    static native int floatToIntBits(float value);
    static native float intBitsToFloat(int bits);
}

final class Boolean implements Serializable, Comparable<Boolean> {
    boolean value;
    static Boolean yes, no;

    static Boolean valueOf(boolean value) {
        if (yes == null) { yes = new Boolean(true); no = new Boolean(false); }
        return value ? yes : no;
    }

    Boolean(boolean value) { this.value = value; }
    Boolean(String text) { value = parseBoolean(text); }
    static Boolean valueOf(String text) { return parseBoolean(text); }
    boolean booleanValue() { return (boolean) value; }
    String toString() { return "" + value; }
    static String toString(boolean value) { return "" + value; }
    int compareTo(Boolean other) { return compare(value, other.value); }
    boolean equals(Object other) { return other instanceof Boolean that && compareTo(that) == 0; }
    int hashCode() { return hashCode(value); }
    public static final Boolean TRUE = true, FALSE = false;
    static int hashCode(boolean value) { return value ? 1231 : 1237; }
    static int compare(boolean a, boolean b) { return a == b ? 0 : a ? 1 : -1; }
    static boolean parseBoolean(String text) { return "true".equalsIgnoreCase(text); }
    static boolean getBoolean(String name) { return parseBoolean(System.getProperty(name)); }
}

final class Character implements Serializable, Comparable<Character> {
    char value;
    public static final char MIN_VALUE = 0, MAX_VALUE = 65535;
    static Character[] cache;

    static Character valueOf(char value) {
        if (value < -128 || value > 127) return new Character(value);
        if (cache == null) cache = new Character[256];
        int at = (int) value + 128;
        return cache[at] == null ? cache[at] = new Character(value) : cache[at];
    }

    Character(char value) { this.value = value; }
    char charValue() { return (char) value; }
    String toString() { return "" + value; }
    static String toString(char value) { return "" + value; }
    int compareTo(Character other) { return compare(value, other.value); }
    boolean equals(Object other) { return other instanceof Character that && compareTo(that) == 0; }
    int hashCode() { return hashCode(value); }
    static int hashCode(char value) { return value; }
    static int compare(char a, char b) { return a - b; }
    static native boolean isLetter(int c);
    static boolean isAlphabetic(int c) { return isLetter(c); }
    static boolean isDigit(int c) { return c >= '0' && c <= '9' || c >= 0xff10 && c <= 0xff19; }
    static boolean isLetterOrDigit(int c) { return isLetter(c) || isDigit(c); }
    static boolean isWhitespace(int c) { return c >= 9 && c <= 13 || c >= 28 && c <= 32 || c == 0x3000; }
    static boolean isUpperCase(char c) { return c != toLowerCase(c); }
    static boolean isLowerCase(char c) { return c != toUpperCase(c); }
    static char toUpperCase(char c) { return single(("" + c).upper(), c); }
    static char toLowerCase(char c) { return single(("" + c).lower(), c); }
    static char forDigit(int digit, int radix) { return (char) (digit < 10 ? '0' + digit : 'a' + digit - 10); }
    static int getNumericValue(char c) { return digit(c, 36); }
    private static char single(String text, char otherwise) { return text.length() == 1 ? text.charAt(0) : otherwise; }

    static int digit(char c, int radix) {
        int value = isDigit(c) ? c & 15 : c < 128 && isLetter(c) ? (c | 32) - 'a' + 10 : radix;
        return value < radix ? value : -1;
    }
}
