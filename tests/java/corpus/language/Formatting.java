public class Formatting {
    public static void main(String[] args) throws Exception {
        System.out.printf("%d %5d %-5d| %05d %,d %+d %x %X %o%n", 1, 42, 42, -42, 1234567L, 7, 255, -1, 8);
        System.out.printf("%s %8s %-8s| %.2s %S %b %b %c %%%n", null, "ab", "ab", "abc", "up", true, null, 'z');
        System.out.printf("%f %.2f %.0f %8.3f %,.1f %.2f %e %.1e%n", 1.5, 2.675, 0.5, Math.PI, 12345.67, -0.001, 12345.678, 9.99);
        Lab.show(String.format("%2$s %1$s", "a", "b"), "%.1f".formatted(0.25f), String.format("%.2f", Double.NaN));
        Lab.attempt(() -> String.format("%d", 1.5));
        Lab.attempt(() -> String.format("%s %s", 1));
    }
}
