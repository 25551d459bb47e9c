import java.util.*;

public class SleepingThreads {
    static class Sleeper extends Thread {
        final int millis;
        Sleeper(int millis) { super("sleeper-" + millis); this.millis = millis; }
        public void run() {
            try { sleep(millis); Lab.show(Thread.currentThread().getName()); } catch (InterruptedException e) { Lab.show(e, isInterrupted()); }
        }
    }

    public static void main(String[] args) throws Exception {
        long start = System.currentTimeMillis();
        Thread slow = new Sleeper(600), quick = new Sleeper(100), endless = new Sleeper(100000);
        for (Thread each : List.of(slow, quick, endless)) each.start();
        slow.join();
        endless.interrupt();
        endless.join();
        Lab.show(Thread.currentThread().getName(), quick.isAlive(), System.currentTimeMillis() - start >= 600);
        Lab.refused(quick::start);
    }
}
