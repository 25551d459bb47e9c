import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class Handoffs {
    public static void main(String[] args) throws Exception {
        BlockingQueue<String> queue = new ArrayBlockingQueue<>(1);
        ReentrantLock lock = new ReentrantLock();
        Semaphore permits = new Semaphore(1);
        lock.lock();
        Thread other = new Thread(() -> Lab.attempt(() -> { queue.put("locked: " + !lock.tryLock()); queue.put("second"); Thread.sleep(300); }));
        other.start();
        Lab.show(queue.take(), queue.take(), queue.poll(10, TimeUnit.MILLISECONDS), permits.tryAcquire(), permits.tryAcquire());
        other.join();
        lock.unlock();
    }
}
