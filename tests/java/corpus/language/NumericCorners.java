public class NumericCorners {
    public static void main(String[] args) throws Exception {
        long total = 0;
        total += Integer.MAX_VALUE;
        total *= 2;
        float f = 1L << 40;
        double d = 'a';
        char c = 97;
        final int small = 10;
        byte b = small, negative = -128;
        Long boxed = 5L;
        boxed += 1;
        Object o = true ? boxed : (Object) "s";
        Character letter = 'a';
        letter++;
        Byte tiny = 127;
        tiny++;
        Lab.show(total, f, d, c, b, negative, o, letter, tiny, 1 / 2 * 2.0, 7 - -3, +c, (long) 1e19, 0.1 + 0.7, 100 * 1.1, 1e21, 1.0e-5, (float) 0.1);
        Lab.show(Integer.valueOf(5).compareTo(7), Long.valueOf(5).equals(5), Integer.MAX_VALUE + 0.0f, Double.valueOf(0.0).equals(-0.0), 5 / 2f, 'a' / 2);
        System.out.println(c + 1);
        System.out.println((char) (c + 1));
        System.out.println(new StringBuilder().append(b).append(c).append(letter).append(boxed).append(1 > 2).insert(0, 'x').insert(0, 1.5));
    }
}
