public class Mathematics {
    public static void main(String[] args) throws Exception {
        Lab.show(Math.round(2.5), Math.round(-2.5), Math.round(1.4f), Math.ceil(-0.5), Math.floor(-0.5), Math.sqrt(2), Math.pow(2, 10), Math.pow(2, -1));
        Lab.show(Math.max(1, 2L), Math.min(1.5f, 2), Math.abs(-0.0), Math.log10(1000), Math.exp(0), Math.signum(-3.0), Math.round(Math.sin(1) * 1e9));
        Lab.attempt(() -> Math.addExact(Integer.MAX_VALUE, 1));
    }
}
