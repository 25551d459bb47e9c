public class Boxing {
    public static void main(String[] args) throws Exception {
        Integer a = 127, b = 127, c = 128, d = 128, none = null;
        Long wide = 127L;
        Lab.show(a == b, c == d, c.equals(d), c == 128, wide.equals(a), wide == 127, a < c, a + wide, Boolean.TRUE == Boolean.valueOf(true));
        Character letter = 'a';
        Double half = 0.5;
        Byte small = 3;
        Lab.show(letter + 1, half * 2, small, half.hashCode(), wide.hashCode(), Boolean.TRUE.hashCode(), half.intValue(), -a);
        Lab.refused(() -> { int value = none; });
    }
}
