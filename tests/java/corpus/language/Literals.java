public class Literals {
    public static void main(String[] args) throws Exception {
        Lab.show(0x7f, 0xFFFFFFFF, 017, 0b1011, 1_000_000, 0xFFFFFFFFL, -2147483648, -9223372036854775808L, 1e-3, .5, 5., 2f, 3d);
        Lab.show('\u4e2d', (int) '\n', '\'', "\101\60", "tab\there", "q\"uote\\", "// not a comment", "/* nor this */");
        String block = """
            first
              second \
            joined
            """;
        System.out.print(block);
    }
}
