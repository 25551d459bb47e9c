public class IntegerArithmetic {
    public static void main(String[] args) throws Exception {
        int big = Integer.MAX_VALUE, least = Integer.MIN_VALUE, seven = 7, minus = -1;
        Lab.show(big + 1, least - 1, big * big, -least, least / minus, least % minus, Math.abs(least));
        Lab.show(seven / 2, -seven / 2, seven % -3, -seven % 3, Math.floorDiv(-seven, 2), Math.floorMod(-seven, 3));
        Lab.show(big + 1L, 24 * 60 * 60 * 1000 * 1000, 24L * 60 * 60 * 1000 * 1000, Long.MIN_VALUE / minus);
        Lab.attempt(() -> Lab.show(seven / (minus + 1)));
        Lab.attempt(() -> Lab.show(5L % (minus + 1)));
    }
}
