public class BusyWaiting {
    static volatile boolean done;

    public static void main(String[] args) throws Exception {
        Thread setter = new Thread(() -> { try { Thread.sleep(50); } catch (InterruptedException e) { return; } done = true; });
        setter.start();
        while (!done) {}
        Lab.show("the flag was seen");
        long end = System.currentTimeMillis() + 20;
        while (System.currentTimeMillis() < end) {}
        Lab.show("time passed");
    }
}
