public class Characters {
    public static void main(String[] args) throws Exception {
        for (char c : "aZ7 _".toCharArray()) {
            Lab.show(c, Character.isLetter(c), Character.isDigit(c), Character.isUpperCase(c), Character.isWhitespace(c), Character.toUpperCase(c));
        }
        for (char c = 'a'; c < 'd'; c++) {
            System.out.print(c);
        }
        Lab.show('7' - '0', Character.getNumericValue('7'), Character.valueOf('x').compareTo('a'));
    }
}
