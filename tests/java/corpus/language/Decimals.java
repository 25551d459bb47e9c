import java.math.*;

public class Decimals {
    public static void main(String[] args) throws Exception {
        BigDecimal price = new BigDecimal("19.99"), three = BigDecimal.valueOf(3);
        Lab.show(price.multiply(three), price.subtract(new BigDecimal("20")), price.add(BigDecimal.valueOf(0.01)), new BigDecimal(0.1), price.negate().abs());
        Lab.show(price.divide(three, 4, RoundingMode.HALF_UP), new BigDecimal("2.5").setScale(0, RoundingMode.HALF_EVEN), BigDecimal.ONE.divide(new BigDecimal(8)));
        Lab.show(new BigDecimal("100.0").stripTrailingZeros(), new BigDecimal("1.0").equals(BigDecimal.ONE), price.compareTo(three), price.intValue(), price.doubleValue());
        Lab.attempt(() -> price.divide(three));
    }
}
