public class UncaughtException {
    UncaughtException(int depth) {
        Runnable fail = () -> Lab.show(1 / depth);
        fail.run();
    }

    public static void main(String[] args) throws Exception {
        Lab.show("before");
        new UncaughtException(0);
        Lab.show("after");
    }
}
