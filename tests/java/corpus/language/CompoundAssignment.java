public class CompoundAssignment {
    static int calls;
    static int next() { return calls++; }

    public static void main(String[] args) throws Exception {
        byte b = 120;
        b += 10;
        char c = 'a';
        c += 2;
        c++;
        int i = 7;
        i *= 1.5;
        i -= 0.5;
        short s = 1;
        s <<= 15;
        String text = null;
        text += 1;
        text += 'c';
        int[] counts = new int[3];
        counts[next()] += 5;
        counts[next()]++;
        Integer box = 1;
        box += 2;
        box++;
        Lab.show(b, c, i, s, text, counts[0], counts[1], calls, box);
    }
}
