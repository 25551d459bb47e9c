import java.util.*;
import java.util.concurrent.*;

public class Pools {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        List<Future<Integer>> futures = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            int n = i;
            futures.add(pool.submit(() -> { Thread.sleep(40 - n * 10); return 12 / (3 - n); }));
        }
        for (Future<Integer> future : futures) Lab.attempt(() -> Lab.show(future.get()));
        pool.submit(() -> Lab.show("a runnable")).get();
        pool.shutdown();
        Lab.show(pool.awaitTermination(5, TimeUnit.SECONDS), pool.isTerminated(), CompletableFuture.supplyAsync(() -> "async").get());
        Lab.refused(() -> pool.execute(() -> {}));
    }
}
