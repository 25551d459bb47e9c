import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class SharedCounters {
    static int locked;
    static synchronized void bump() { int seen = locked; locked = seen + 1; }

    public static void main(String[] args) throws Exception {
        AtomicInteger atomic = new AtomicInteger();
        Map<Integer, Integer> shared = new ConcurrentHashMap<>();
        Thread[] threads = new Thread[3];
        for (int i = 0; i < threads.length; i++) {
            (threads[i] = new Thread(() -> { for (int k = 0; k < 300; k++) { bump(); atomic.incrementAndGet(); shared.merge(k % 2, 1, (a, b) -> a + b); } })).start();
        }
        for (Thread each : threads) each.join();
        Lab.show(locked, atomic, shared, atomic.compareAndSet(900, 1), atomic.getAndAdd(2), new AtomicLong(5).decrementAndGet());
    }
}
