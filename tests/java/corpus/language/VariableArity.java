public class VariableArity {
    static long sum(long first, int... rest) { for (int each : rest) first += each; return first; }
    static int count(Object... all) { return all == null ? -1 : all.length; }

    public static void main(String[] args) throws Exception {
        Lab.show(sum(1), sum(1, 2, 'a'), sum(1, new int[] {4, 5}), count(), count("a", 1), count((Object[]) null));
        Lab.show(count((Object[]) new String[] {"a", "b"}), count(new int[] {1, 2}), count((Object) null));
    }
}
