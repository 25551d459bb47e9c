public class Conditionals {
    public static void main(String[] args) throws Exception {
        boolean yes = args.length > 0;
        int i = 65;
        Integer none = null;
        Lab.show(yes ? 1 : 2.0, yes ? 'a' : 0, yes ? 'a' : i, yes ? 1 : "s", yes ? null : 0, yes ? Integer.valueOf(1) : Double.valueOf(2));
        Lab.show(i > 90 ? "A" : i > 60 ? "B" : "C", yes ? (byte) 1 : (short) 2, yes ? 1L : 'c');
        Lab.refused(() -> Lab.show(yes ? none : 0));
    }
}
