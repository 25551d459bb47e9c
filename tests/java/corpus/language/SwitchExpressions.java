public class SwitchExpressions {
    public static void main(String[] args) throws Exception {
        for (int day = 0; day < 4; day++) {
            double cost = switch (day) {
                case 0, 1 -> 1;
                case 2 -> { int half = day / 2; yield half + 0.5; }
                default -> { try { yield 1 / (day - 3); } catch (ArithmeticException e) { yield -1; } }
            };
            switch (day) {
                case 1 -> Lab.show("first", cost);
                default -> Lab.show(cost);
            }
        }
    }
}
