package java.lang;

final class Math {
    public static final double PI = 3.141592653589793, E = 2.718281828459045;

    static native double sqrt(double value);
    static native double floor(double value);
    static native double log(double value);
    static native double log10(double value);
    static native double exp(double value);
    static native double sin(double angle);
    static native double cos(double angle);
    static native double pow(double base, double power);
    static double ceil(double value) { return -floor(-value); }
    static double signum(double value) { return value > 0 ? 1 : value < 0 ? -1 : value; }
    static double toRadians(double degrees) { return degrees * 0.017453292519943295; }
    static double random() { return Random.current().nextDouble(); }
    static long round(double value) { return (long) floor(value) + (value - floor(value) >= 0.5 ? 1 : 0); }
    static int round(float value) { return (int) (double) round((double) value); }
    static int abs(int value) { return value < 0 ? -value : value; }
    static long abs(long value) { return value < 0 ? -value : value; }
    static float abs(float value) { return value <= 0 ? 0 - value : value; }
    static double abs(double value) { return value <= 0 ? 0 - value : value; }
    static int max(int a, int b) { return a > b ? a : b; }
    static long max(long a, long b) { return a > b ? a : b; }
    static float max(float a, float b) { return (float) max((double) a, b); }
    static double max(double a, double b) { return Double.compare(a, b) > 0 ? a : b; }
    static int min(int a, int b) { return a < b ? a : b; }
    static long min(long a, long b) { return a < b ? a : b; }
    static float min(float a, float b) { return -max(-a, -b); }
    static double min(double a, double b) { return -max(-a, -b); }
    static int floorDiv(int a, int b) { return (int) floorDiv((long) a, b); }
    static long floorDiv(long a, long b) { return a / b - (a % b != 0 && (a ^ b) < 0 ? 1 : 0); }
    static int floorMod(int a, int b) { return a - floorDiv(a, b) * b; }
    static long floorMod(long a, long b) { return a - floorDiv(a, b) * b; }
    static int addExact(int a, int b) { return toIntExact((long) a + b); }
    static int multiplyExact(int a, int b) { return toIntExact((long) a * b); }
    static int toIntExact(long value) { if ((int) value != value) throw new ArithmeticException("integer overflow"); return (int) value; }
}

package glassmq;

// Natural numbers as decimal digits with no leading zero. Zero has no digits.
class Digits {
    static int compare(String a, String b) { return a.length() != b.length() ? a.length() - b.length() : a.compareTo(b); }
    static String shift(String a, int places) { return a.isEmpty() ? a : a + "0".repeat(places); }
    static int at(String a, int place) { return place < a.length() ? a.charAt(a.length() - 1 - place) - '0' : 0; }

    static String trim(String a) {
        int start = 0;
        while (start < a.length() && a.charAt(start) == '0') start++;
        return a.substring(start);
    }

    // a + b * factor, which must not be negative.
    static String add(String a, String b, int factor) {
        char[] sum = new char[Math.max(a.length(), b.length()) + 2];
        for (int place = 0, carry = 0; place < sum.length; place++, carry = Math.floorDiv(carry, 10)) {
            carry += at(a, place) + at(b, place) * factor;
            sum[sum.length - 1 - place] = (char) ('0' + Math.floorMod(carry, 10));
        }
        return trim(new String(sum));
    }

    static String multiply(String a, String b) {
        String product = "";
        for (char digit : b.toCharArray()) product = add(shift(product, 1), a, digit - '0');
        return product;
    }

    // The quotient and the remainder.
    static String[] divide(String a, String b) {
        if (b.equals(shift("1", b.length() - 1))) {
            int cut = Math.max(a.length() - b.length() + 1, 0);
            return new String[] {a.substring(0, cut), trim(a.substring(cut))};
        }
        String quotient = "", rest = "";
        for (char digit : a.toCharArray()) {
            int times = 0;
            for (rest = trim(rest + digit); compare(rest, b) >= 0; times++) rest = add(rest, b, -1);
            quotient += times;
        }
        return new String[] {trim(quotient), rest};
    }
}

package java.math;

enum RoundingMode { UP, DOWN, CEILING, FLOOR, HALF_UP, HALF_DOWN, HALF_EVEN, UNNECESSARY }

class BigDecimal extends Number implements Comparable<BigDecimal> {
    public static final BigDecimal ZERO = valueOf(0), ONE = valueOf(1), TEN = valueOf(10);
    public static final int ROUND_UP = 0, ROUND_DOWN = 1, ROUND_HALF_UP = 4, ROUND_HALF_DOWN = 5, ROUND_HALF_EVEN = 6;
    String digits;
    int sign, scale;

    private BigDecimal(int sign, String digits, int scale) { this.sign = digits.isEmpty() ? 0 : sign; this.digits = digits; this.scale = scale; }
    BigDecimal(long value) { this("" + value); }

    BigDecimal(String text) {
        int exponent = (text.upper() + "E").indexOf('E'), start = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        String plain = text.substring(start, exponent), all = plain.replace(".", "");
        boolean isValid = !all.isEmpty() && plain.length() - all.length() < 2;
        for (char c : all.toCharArray()) isValid &= c >= '0' && c <= '9';
        if (!isValid) throw new NumberFormatException("Not a decimal number: " + text);
        digits = Digits.trim(all);
        sign = digits.isEmpty() ? 0 : text.startsWith("-") ? -1 : 1;
        scale = all.length() - (plain + ".").indexOf('.') - (exponent < text.length() ? Integer.parseInt(text.substring(exponent + 1)) : 0);
    }

    BigDecimal(double value) {
        if (!Double.isFinite(value)) throw new NumberFormatException("Infinite or NaN");
        int doublings = 0;
        for (sign = (int) Math.signum(value); value != Math.floor(value); scale++) value *= 2;
        for (value = Math.abs(value); value > 1e18; doublings++) value /= 2;
        digits = Digits.trim("" + (long) value);
        for (int i = 0; i < scale + doublings; i++) digits = Digits.add("", digits, scale > 0 ? 5 : 2);
    }

    static BigDecimal valueOf(long value) { return new BigDecimal(value); }
    static BigDecimal valueOf(long unscaled, int scale) { return valueOf(unscaled).movePointLeft(scale); }
    static BigDecimal valueOf(double value) { return new BigDecimal("" + value); }
    private String at(int wanted) { return Digits.shift(digits, wanted - scale); }
    int signum() { return sign; }
    int scale() { return scale; }
    int precision() { return Math.max(digits.length(), 1); }
    BigDecimal negate() { return new BigDecimal(-sign, digits, scale); }
    BigDecimal abs() { return new BigDecimal(1, digits, scale); }
    BigDecimal subtract(BigDecimal other) { return add(other.negate()); }
    BigDecimal multiply(BigDecimal other) { return new BigDecimal(sign * other.sign, Digits.multiply(digits, other.digits), scale + other.scale); }
    BigDecimal pow(int power) { return power == 0 ? ONE : multiply(pow(power - 1)); }
    BigDecimal max(BigDecimal other) { return compareTo(other) >= 0 ? this : other; }
    BigDecimal min(BigDecimal other) { return compareTo(other) <= 0 ? this : other; }
    BigDecimal movePointLeft(int places) { return new BigDecimal(sign, digits, scale + places).setScale(Math.max(scale + places, 0)); }
    BigDecimal movePointRight(int places) { return movePointLeft(-places); }
    BigDecimal setScale(int wanted) { return setScale(wanted, RoundingMode.UNNECESSARY); }
    BigDecimal setScale(int wanted, int mode) { return divide(ONE, wanted, mode); }
    BigDecimal setScale(int wanted, RoundingMode mode) { return divide(ONE, wanted, mode); }
    BigDecimal divide(BigDecimal by, RoundingMode mode) { return divide(by, scale, mode); }
    BigDecimal divide(BigDecimal by, int wanted, int mode) { return divide(by, wanted, RoundingMode.values()[mode]); }
    int compareTo(BigDecimal other) { return subtract(other).sign; }
    boolean equals(Object other) { return other instanceof BigDecimal that && scale == that.scale && compareTo(that) == 0; }
    int hashCode() { return digits.hashCode() + scale; }
    int intValue() { return (int) longValue(); }
    long longValue() { return Long.parseLong(setScale(0, RoundingMode.DOWN).toPlainString()); }
    float floatValue() { return Float.parseFloat(toString()); }
    double doubleValue() { return Double.parseDouble(toString()); }

    BigDecimal add(BigDecimal other) {
        int common = Math.max(scale, other.scale);
        if (Digits.compare(at(common), other.at(common)) < 0) return other.add(this);
        return new BigDecimal(sign, Digits.add(at(common), other.at(common), sign * other.sign), common);
    }

    BigDecimal divide(BigDecimal by) {
        BigDecimal exact = divide(by, scale - by.scale + 4 * by.precision(), RoundingMode.DOWN).stripTrailingZeros();
        if (exact.multiply(by).compareTo(this) == 0) return exact.setScale(Math.max(exact.scale, scale - by.scale));
        throw new ArithmeticException("Non-terminating decimal expansion; no exact representable decimal result.");
    }

    BigDecimal divide(BigDecimal by, int wanted, RoundingMode mode) {
        if (by.sign == 0) throw new ArithmeticException("/ by zero");
        int shift = wanted - scale + by.scale, result = sign * by.sign;
        String divisor = Digits.shift(by.digits, Math.max(-shift, 0));
        String[] parts = Digits.divide(Digits.shift(digits, Math.max(shift, 0)), divisor);
        int half = Digits.compare(Digits.add("", parts[1], 2), divisor);
        boolean goesUp = !parts[1].isEmpty() && switch (mode) {
            case UP, DOWN -> mode == RoundingMode.UP;
            case CEILING, FLOOR -> mode == RoundingMode.CEILING == result > 0;
            case UNNECESSARY -> throw new ArithmeticException("Rounding necessary");
            default -> half > 0 || half == 0 && (mode == RoundingMode.HALF_UP || mode == RoundingMode.HALF_EVEN && Digits.at(parts[0], 0) % 2 == 1);
        };
        return new BigDecimal(result, goesUp ? Digits.add(parts[0], "1", 1) : parts[0], wanted);
    }

    BigDecimal stripTrailingZeros() {
        int zeros = 0;
        while (sign != 0 && Digits.at(digits, zeros) == 0) zeros++;
        return new BigDecimal(sign, digits.substring(0, digits.length() - zeros), sign == 0 ? 0 : scale - zeros);
    }

    String toPlainString() {
        int places = Math.max(scale, 0);
        String text = Formatter.padded(at(places), places + 1);
        int point = text.length() - places;
        return (sign < 0 ? "-" : "") + text.substring(0, point) + (places > 0 ? "." : "") + text.substring(point);
    }

    String toString() {
        int power = precision() - 1 - scale;
        if (scale >= 0 && power >= -6) return toPlainString();
        return new BigDecimal(sign, digits, precision() - 1).toPlainString() + (power < 0 ? "E" : "E+") + power;
    }
}
