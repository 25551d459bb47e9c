public class FailingThread {
    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(() -> { throw new IllegalStateException("worker failed"); }, "worker");
        worker.start();
        worker.join();
        Thread handled = new Thread(() -> { throw new Error("handled"); }, "other");
        handled.setUncaughtExceptionHandler((thread, thrown) -> Lab.show(thread.getName(), thrown));
        handled.start();
        handled.join();
    }
}
