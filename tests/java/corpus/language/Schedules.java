import java.util.*;
import java.util.concurrent.*;

public class Schedules {
    public static void main(String[] args) throws Exception {
        ScheduledExecutorService clock = Executors.newScheduledThreadPool(1);
        CountDownLatch ticks = new CountDownLatch(3), rang = new CountDownLatch(1);
        clock.scheduleAtFixedRate(() -> { if (ticks.getCount() > 0) Lab.show("tick", ticks.getCount()); ticks.countDown(); }, 10, 30, TimeUnit.MILLISECONDS);
        ticks.await();
        clock.shutdown();
        Timer timer = new Timer("bell");
        timer.schedule(new TimerTask() { public void run() { Lab.show(Thread.currentThread().getName()); rang.countDown(); } }, 20);
        Lab.show(rang.await(5, TimeUnit.SECONDS), new CountDownLatch(1).await(10, TimeUnit.MILLISECONDS));
        timer.cancel();
    }
}
