public class Loops {
    public static void main(String[] args) throws Exception {
        outer:
        for (int i = 0, j = 10; i < j; i++, j--) {
            int k = 0;
            while (true) {
                if (++k > i) continue outer;
                if (i * k == 6) break outer;
                if (k == 1) continue;
                Lab.show(i, j, k);
            }
        }
        int n = 5;
        do n -= 2; while (n > 0);
        block: {
            if (n < 0) break block;
            Lab.show("skipped");
        }
        for (;;) if (n++ > 2) break;
        Lab.show(n);
    }
}
