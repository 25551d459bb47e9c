public class StringConversion {
    public static void main(String[] args) throws Exception {
        Object nothing = null;
        char[] letters = {'h', 'i'};
        System.out.println(1 + 2 + "x" + 1 + 2 + (1 + 2) + 'a' + 1.0f + 2L + true + nothing);
        System.out.println('a' + 'b' + "c" + 'd');
        System.out.println(letters);
        System.out.println('z');
        System.out.println(3.0f);
        System.out.println(nothing);
        Lab.show(String.valueOf(letters), String.valueOf('c'), String.valueOf(1.50), String.valueOf(nothing), "" + (byte) -3);
    }
}
