public class Recursion {
    static long fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
    static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
    static int endless(int n) { return endless(n + 1) + 1; }

    public static void main(String[] args) throws Exception {
        Lab.show(fibonacci(18), depth(3000));
        try {
            endless(0);
        } catch (StackOverflowError e) {
            Lab.show(e);
        }
    }
}
