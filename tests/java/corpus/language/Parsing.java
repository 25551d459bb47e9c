public class Parsing {
    public static void main(String[] args) throws Exception {
        Lab.show(Integer.parseInt("-42"), Integer.parseInt("+7"), Integer.parseInt("ff", 16), Long.parseLong("-9223372036854775808"));
        Lab.show(Double.parseDouble(" 1e3 "), Float.parseFloat("0.1"), Boolean.parseBoolean("TRUE"), Integer.toString(-255, 16));
        for (String bad : new String[] {"", "1.0", " 1", "2147483648", "-", null}) {
            Lab.attempt(() -> Integer.parseInt(bad));
        }
        Lab.attempt(() -> Double.parseDouble("abc"));
        Lab.attempt(() -> Byte.parseByte("200"));
        Lab.show(args.length, args[0], Integer.parseInt(args[1]) * 2);
    }
}
