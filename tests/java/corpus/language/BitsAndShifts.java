public class BitsAndShifts {
    public static void main(String[] args) throws Exception {
        int x = -20, far = 33;
        long y = -20;
        Lab.show(x >> 2, x >>> 2, x << far, x >>> far, y >>> 2, y << 65, 1 << 35L, 1L << far, ~x, ~y);
        Lab.show(x & 0xff, x | 1, x ^ -1, true ^ false, true & false, 1 + 2 << 3, 6 & 3 | 8);
        x >>>= 28;
        y >>= 1;
        byte b = -1;
        b >>>= 1;
        Lab.show(x, y, b, Integer.toBinaryString(-5), Integer.toHexString(255), Long.toHexString(-1), Integer.bitCount(77));
    }
}
