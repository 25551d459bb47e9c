package java.util;

class Objects {
    static <T> T requireNonNull(T value) { return requireNonNull(value, null); }
    static <T> T requireNonNull(T value, String message) { if (value == null) throw new NullPointerException(message); return value; }
    static <T> T requireNonNullElse(T value, T otherwise) { return value != null ? value : otherwise; }
    static boolean equals(Object a, Object b) { return a == b || a != null && a.equals(b); }
    static int hashCode(Object value) { return value == null ? 0 : value.hashCode(); }
    static int hash(Object... values) { return Arrays.hashCode(values); }
    static boolean isNull(Object value) { return value == null; }
    static boolean nonNull(Object value) { return value != null; }
    static String toString(Object value) { return "" + value; }
    static String toString(Object value, String otherwise) { return value == null ? otherwise : "" + value; }
}

class Arrays {
    static <T> List<T> asList(T... items) {
        ArrayList<T> list = new ArrayList<>();
        list.items = items;
        list.size = items.length;
        return list.restrict(Sequence.FIXED_SIZE);
    }

    // `A` is any type of array.
    static <A> A copyOf(A array, int length) { return copyOfRange(array, 0, length); }

    static <A> A copyOfRange(A array, int start, int end) {
        Object copy = Vm.newArray(Vm.classOf(array), end - start);
        System.arraycopy(array, start, copy, 0, Math.min(end, Vm.size(array)) - start);
        return (A) copy;
    }

    private static Object[] generate(int length, IntFunction<Object> item) {
        Object[] all = new Object[length];
        for (int i = 0; i < length; i++) all[i] = item.apply(i);
        return all;
    }

    static <T> Stream<T> stream(T[] array) { return asList(array).stream(); }
    static IntStream stream(int[] array) { return IntStream.of(array); }
    static String toString(Object[] array) { return array == null ? "null" : asList(array).toString(); }
    static int hashCode(Object[] array) { return asList(array).hashCode(); }
    static void fill(Object[] array, Object value) { for (int i = 0; i < array.length; i++) array[i] = value; }
    static void sort(Object[] array) { sort(array, null); }
    static <T> void sort(T[] array, Comparator<T> order) { sort(array, 0, array.length, order == null ? Comparator.naturalOrder() : order); }
    private static Object[] boxed(int[] array) { return array == null ? null : generate(array.length, i -> array[i]); }
    static String toString(int[] array) { return toString(boxed(array)); }
    static boolean equals(int[] a, int[] b) { return equals(boxed(a), boxed(b)); }
    static void fill(int[] array, int value) { for (int i = 0; i < array.length; i++) array[i] = value; }
    static void sort(int[] array) { Object[] all = boxed(array); sort(all); for (int i = 0; i < all.length; i++) array[i] = (int) all[i]; }
    private static Object[] boxed(long[] array) { return array == null ? null : generate(array.length, i -> array[i]); }
    static String toString(long[] array) { return toString(boxed(array)); }
    static boolean equals(long[] a, long[] b) { return equals(boxed(a), boxed(b)); }
    static void fill(long[] array, long value) { for (int i = 0; i < array.length; i++) array[i] = value; }
    static void sort(long[] array) { Object[] all = boxed(array); sort(all); for (int i = 0; i < all.length; i++) array[i] = (long) all[i]; }
    private static Object[] boxed(double[] array) { return array == null ? null : generate(array.length, i -> array[i]); }
    static String toString(double[] array) { return toString(boxed(array)); }
    static boolean equals(double[] a, double[] b) { return equals(boxed(a), boxed(b)); }
    static void fill(double[] array, double value) { for (int i = 0; i < array.length; i++) array[i] = value; }
    static void sort(double[] array) { Object[] all = boxed(array); sort(all); for (int i = 0; i < all.length; i++) array[i] = (double) all[i]; }
    private static Object[] boxed(char[] array) { return array == null ? null : generate(array.length, i -> array[i]); }
    static String toString(char[] array) { return toString(boxed(array)); }
    static boolean equals(char[] a, char[] b) { return equals(boxed(a), boxed(b)); }
    static void fill(char[] array, char value) { for (int i = 0; i < array.length; i++) array[i] = value; }
    static void sort(char[] array) { Object[] all = boxed(array); sort(all); for (int i = 0; i < all.length; i++) array[i] = (char) all[i]; }
    private static Object[] boxed(byte[] array) { return array == null ? null : generate(array.length, i -> array[i]); }
    static String toString(byte[] array) { return toString(boxed(array)); }
    static boolean equals(byte[] a, byte[] b) { return equals(boxed(a), boxed(b)); }
    static void fill(byte[] array, byte value) { for (int i = 0; i < array.length; i++) array[i] = value; }
    private static Object[] boxed(boolean[] array) { return array == null ? null : generate(array.length, i -> array[i]); }
    static String toString(boolean[] array) { return toString(boxed(array)); }
    static boolean equals(boolean[] a, boolean[] b) { return equals(boxed(a), boxed(b)); }
    static void fill(boolean[] array, boolean value) { for (int i = 0; i < array.length; i++) array[i] = value; }

    static String deepToString(Object[] array) {
        return toString(generate(array.length, i -> array[i] instanceof Object[] inner ? deepToString(inner)
            : array[i] instanceof int[] ints ? toString(ints) : array[i] instanceof double[] reals ? toString(reals)
            : array[i] instanceof char[] chars ? toString(chars) : array[i]));
    }

    static boolean equals(Object[] a, Object[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) if (!Objects.equals(a[i], b[i])) return false;
        return true;
    }

    static <T> void sort(T[] array, int start, int end, Comparator<T> order) {
        if (end - start < 2) return;
        int middle = (start + end) / 2, right = middle, at = start;
        sort(array, start, middle, order);
        sort(array, middle, end, order);
        for (T left : copyOfRange(array, start, middle)) {
            while (right < end && order.compare(array[right], left) < 0) array[at++] = array[right++];
            array[at++] = left;
        }
    }
}

class StringJoiner {
    StringBuilder text = new StringBuilder();
    CharSequence separator, open, close;
    int count;

    StringJoiner(CharSequence separator) { this(separator, "", ""); }
    StringJoiner(CharSequence separator, CharSequence open, CharSequence close) { this.separator = separator; this.open = open; this.close = close; }
    StringJoiner add(CharSequence part) { text.append(count++ == 0 ? "" : separator).append(part); return this; }
    String toString() { return "" + open + text + close; }
}

// Java's generator. Without a seed it gives the same numbers at every replay.
@java.util.Random @java.security.SecureRandom @java.util.concurrent.ThreadLocalRandom
class Random implements Serializable {
    static Random shared;
    long seed;

    Random() { this(current().nextLong()); }
    Random(long seed) { setSeed(seed); }
    static Random current() { return shared == null ? shared = new Random((Vm.now() + Vm.processNumber()) * 0x9e3779b97f4a7c15L >>> 8) : shared; }
    void setSeed(long seed) { this.seed = seed ^ 0x5deece66dL; }
    private int next(int bits) { return (int) ((seed = seed * 0x5deece66dL + 11 & (1L << 48) - 1) >>> 48 - bits); }
    int nextInt() { return next(32); }
    int nextInt(int least, int bound) { return least + nextInt(bound - least); }
    long nextLong() { return ((long) next(32) << 32) + next(32); }
    long nextLong(long bound) { return Math.floorMod(nextLong(), bound); }
    long nextLong(long least, long bound) { return least + nextLong(bound - least); }
    boolean nextBoolean() { return next(1) != 0; }
    float nextFloat() { return next(24) / (float) (1 << 24); }
    double nextDouble() { return (((long) next(26) << 27) + next(27)) / (double) (1L << 53); }
    double nextDouble(double least, double bound) { return least + nextDouble() * (bound - least); }

    void nextBytes(byte[] bytes) {
        for (int i = 0, bits = 0; i < bytes.length; i++, bits >>= 8) bytes[i] = (byte) (i % 4 == 0 ? bits = nextInt() : bits);
    }

    int nextInt(int bound) {
        Vm.require(bound > 0, "bound must be positive");
        if ((bound & bound - 1) == 0) return (int) (bound * (long) next(31) >> 31);
        while (true) {
            int bits = next(31);
            if (bits - bits % bound + bound - 1 >= 0) return bits % bound;
        }
    }
}

final class UUID implements Serializable {
    String text;

    private UUID(String text) { this.text = text; }
    static UUID fromString(String text) { return new UUID(text); }
    String toString() { return text; }
    boolean equals(Object other) { return other instanceof UUID that && text.equals(that.text); }
    int hashCode() { return text.hashCode(); }

    static UUID randomUUID() {
        String text = "";
        for (char c : "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".toCharArray()) {
            text += c < 'x' ? c : Character.forDigit(c == 'x' ? Random.current().nextInt(16) : 8 + Random.current().nextInt(4), 16);
        }
        return new UUID(text);
    }
}

// Formats are the same in all of these.
enum Locale { ROOT, US, UK, ENGLISH, CHINA, CHINESE }
