public class StringIdentity {
    static final String PREFIX = "or";

    public static void main(String[] args) throws Exception {
        String literal = "order", part = "or";
        final String fixed = "or";
        Lab.show(literal == "order", literal == "or" + "der", literal == PREFIX + "der", literal == fixed + "der");
        Lab.show(literal == part + "der", literal == new String("order"), literal.equals(part + "der"), literal.hashCode());
    }
}
