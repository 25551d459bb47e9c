public class PrimitiveCasts {
    public static void main(String[] args) throws Exception {
        double huge = 1e20, nan = Double.NaN;
        Lab.show((int) huge, (long) huge, (int) nan, (int) -3.99, (byte) 200, (short) 70000, (byte) huge, (int) 1L << 40);
        Lab.show((char) 65, (int) 'a', (char) ('a' + 1), 'a' + 1, (int) (char) -1, (float) 123456789012L, (int) 3000000000L);
        Object boxed = 5;
        Lab.show((int) boxed + 1, (long) (Integer) boxed, (double) 7 / 2, (double) (7 / 2));
    }
}
