public class FloatingPoint {
    public static void main(String[] args) throws Exception {
        double zero = 0, tenth = 0.1;
        float third = 1f / 3;
        Lab.show(tenth + 0.2, 1 / zero, -1 / zero, zero / zero, -zero, 1e7, 9999999.0, 0.001, 0.0001, 100.0 / 3);
        Lab.show(third, (double) third, third * 3, 0.1f + 0.2f, 16777217 + 0f, 5.5 % 2, -5.5 % 2, 1.0f * 1e10f);
        Lab.show(zero / zero == zero / zero, zero / zero != zero / zero, zero == -zero, Double.compare(zero, -zero));
        Lab.show(Double.MAX_VALUE, Double.MIN_VALUE, Float.MAX_VALUE, Double.isNaN(zero / zero), !(zero / zero < 1));
    }
}
