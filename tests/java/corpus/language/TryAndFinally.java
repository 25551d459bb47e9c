public class TryAndFinally {
    static int overridden() { try { throw new IllegalStateException(); } finally { return 2; } }
    static int kept() { int x = 1; try { return x; } finally { x = 5; Lab.show("cleanup"); } }

    public static void main(String[] args) throws Exception {
        Lab.show(overridden(), kept());
        for (int i = 0; i < 4; i++) {
            try {
                try {
                    if (i == 0) continue;
                    if (i == 1) throw new UnsupportedOperationException("one");
                    if (i == 2) break;
                } finally {
                    Lab.show("inner", i);
                }
            } catch (IllegalStateException | UnsupportedOperationException e) {
                Lab.show(e.getMessage());
            } finally {
                Lab.show("outer", i);
            }
        }
    }
}
