package java.util.concurrent;

interface Callable<V> { V call(); }
interface Executor { void execute(Runnable task); }
interface ThreadFactory { Thread newThread(Runnable task); }

@java.util.concurrent.FutureTask @java.util.concurrent.Future @java.util.concurrent.ScheduledFuture
class FutureTask<V> implements Runnable {
    Callable<V> task;
    V value;
    Throwable failure;
    boolean cancelled;
    Thread runner;
    CountDownLatch done = new CountDownLatch(1);
    // A positive period is a fixed rate, a negative one a fixed delay.
    long due, period;

    FutureTask(Callable<V> task) { this.task = task; }
    FutureTask(Runnable task, V result) { this(() -> { task.run(); return result; }); }
    boolean isDone() { return done.count == 0; }
    boolean isCancelled() { return cancelled; }
    V get() { done.await(); return result(); }
    V get(long time, TimeUnit unit) { if (!done.await(time, unit)) throw new TimeoutException(); return result(); }

    private V result() {
        if (cancelled) throw new CancellationException();
        if (failure != null) throw new ExecutionException(failure);
        return value;
    }

    boolean cancel(boolean interrupts) {
        if (isDone()) return false;
        if (interrupts && runner != null) runner.interrupt();
        done.countDown();
        return cancelled = true;
    }

    void run() {
        if (isDone()) return;
        runner = Thread.currentThread();
        try {
            value = task.call();
        } catch (Throwable thrown) {
            failure = thrown;
        }
        runner = null;
        if (period == 0 || failure != null) done.countDown();
    }
}

class CompletableFuture<V> extends FutureTask<V> {
    CompletableFuture() { super(null); }
    static <T> CompletableFuture<T> supplyAsync(Supplier<T> task) { return supplyAsync(task, CompletableFuture::inBackground); }
    static CompletableFuture<Object> runAsync(Runnable task) { return runAsync(task, CompletableFuture::inBackground); }
    static CompletableFuture<Object> runAsync(Runnable task, Executor executor) { return supplyAsync(() -> { task.run(); return null; }, executor); }
    boolean complete(V result) { if (isDone()) return false; value = result; done.countDown(); return true; }
    boolean completeExceptionally(Throwable thrown) { if (!isDone()) failure = thrown; return complete(null); }
    V join() { done.await(); if (failure != null) throw new CompletionException(failure); return result(); }

    static <T> CompletableFuture<T> supplyAsync(Supplier<T> task, Executor executor) {
        CompletableFuture<T> made = new CompletableFuture<>();
        made.task = task::get;
        executor.execute(made);
        return made;
    }

    private static void inBackground(Runnable task) {
        Thread thread = new Thread(task, "ForkJoinPool.commonPool-worker-1");
        thread.daemon = true;
        thread.start();
    }
}

@java.util.concurrent.ExecutorService @java.util.concurrent.ScheduledExecutorService
class ThreadPoolExecutor implements Executor, AutoCloseable {
    static int pools;
    int core, most, capacity = Integer.MAX_VALUE, idle, made, number;
    long keepAlive;
    boolean isShutdown;
    ThreadFactory factory;
    List<Thread> workers = new ArrayList<>();
    ArrayList<Runnable> ready = new ArrayList<>();
    // The soonest is first.
    ArrayList<FutureTask<Object>> timed = new ArrayList<>();
    Gate gate = new Gate();

    private ThreadPoolExecutor(int size, ThreadFactory factory) {
        core = most = size;
        this.factory = factory;
        if (factory == null) number = ++pools;
    }

    ThreadPoolExecutor(int core, int most, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue) {
        this(core, null);
        this.most = most;
        this.keepAlive = unit.toMillis(keepAlive);
        capacity = queue.capacity;
    }

    void execute(Runnable task) {
        boolean hasRoom = ready.size() - idle < capacity;
        if (isShutdown || !hasRoom && workers.size() >= most) throw new RejectedExecutionException("Task " + task + " rejected");
        if (workers.size() < Math.max(core, 1) || !hasRoom) hire(task); else ready.add(task);
        gate.wakeAll();
    }

    private void hire(Runnable first) {
        Runnable work = () -> {
            try {
                for (Runnable task = first == null ? next() : first; task != null; task = next()) task.run();
            } finally {
                workers.remove(Thread.currentThread());
                if (ready.size() > 0) hire(null);
                gate.wakeAll();
            }
        };
        Thread worker = factory != null ? factory.newThread(work) : new Thread(work, "pool-" + number + "-thread-" + ++made);
        workers.add(worker);
        worker.start();
    }

    private Runnable next() {
        for (long expiry = Vm.after(keepAlive); ready.isEmpty(); idle--) {
            Thread.interrupted();
            timed.removeIf(it -> it.isDone() || isShutdown && it.period != 0);
            FutureTask<Object> soonest = timed.peek();
            if (soonest != null && soonest.due <= Vm.now()) return repeating(timed.poll());
            boolean isSpare = workers.size() > core;
            if (soonest == null && (isShutdown || isSpare && Vm.now() >= expiry)) return null;
            idle++;
            gate.pause(soonest != null ? soonest.due : isSpare ? expiry : -1);
        }
        return ready.poll();
    }

    private Runnable repeating(FutureTask<Object> task) {
        return () -> {
            task.run();
            if (!task.isDone() && !isShutdown) plan(task, task.period > 0 ? task.due + task.period : Vm.now() - task.period, task.period);
        };
    }

    private <T> FutureTask<T> plan(FutureTask<T> task, long due, long period) {
        if (isShutdown) throw new RejectedExecutionException("Task " + task + " rejected");
        task.due = due < 0 ? Long.MAX_VALUE : due;
        task.period = period;
        int at = timed.size();
        while (at > 0 && timed.get(at - 1).due > task.due) at--;
        timed.add(at, (FutureTask) task);
        if (workers.size() < Math.max(core, 1)) hire(null);
        gate.wakeAll();
        return task;
    }

    <T> Future<T> submit(Callable<T> task) { FutureTask<T> future = new FutureTask<>(task); execute(future); return future; }
    Future<Object> submit(Runnable task) { return submit(() -> { task.run(); return null; }); }
    <T> Future<T> schedule(Callable<T> task, long delay, TimeUnit unit) { return plan(new FutureTask<>(task), Vm.after(delay, unit), 0); }
    Future<Object> schedule(Runnable task, long delay, TimeUnit unit) { return scheduleAtFixedRate(task, delay, 0, unit); }
    Future<Object> scheduleWithFixedDelay(Runnable task, long first, long delay, TimeUnit unit) { return scheduleAtFixedRate(task, first, -delay, unit); }
    void shutdown() { isShutdown = true; gate.wakeAll(); }
    boolean isShutdown() { return isShutdown; }
    boolean isTerminated() { return isShutdown && workers.isEmpty(); }
    int getPoolSize() { return workers.size(); }
    int getActiveCount() { return workers.size() - idle; }
    void close() { shutdown(); awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS); }

    Future<Object> scheduleAtFixedRate(Runnable task, long first, long period, TimeUnit unit) {
        return plan(new FutureTask<>(task, null), Vm.after(first, unit), unit.toMillis(period));
    }

    <T> List<Future<T>> invokeAll(Collection<Callable<T>> tasks) {
        List<Future<T>> futures = new ArrayList<>();
        for (Callable<T> task : tasks) futures.add(submit(task));
        for (Future<T> future : futures) future.done.await();
        return futures;
    }

    List<Runnable> shutdownNow() {
        List<Runnable> left = ready;
        ready = new ArrayList<>();
        timed.clear();
        shutdown();
        for (Thread worker : new ArrayList<>(workers)) worker.interrupt();
        return left;
    }

    boolean awaitTermination(long time, TimeUnit unit) {
        for (long deadline = Vm.after(time, unit); !isTerminated() && gate.await(deadline); ) {}
        return isTerminated();
    }
}

class Executors {
    static ExecutorService newFixedThreadPool(int size) { return newFixedThreadPool(size, null); }
    static ExecutorService newFixedThreadPool(int size, ThreadFactory factory) { return new ThreadPoolExecutor(size, factory); }
    static ExecutorService newSingleThreadExecutor() { return newFixedThreadPool(1); }
    static ExecutorService newScheduledThreadPool(int size) { return newFixedThreadPool(size); }
    static ExecutorService newSingleThreadScheduledExecutor() { return newFixedThreadPool(1); }
    static ExecutorService newCachedThreadPool() { return new ThreadPoolExecutor(0, Integer.MAX_VALUE, 60, TimeUnit.SECONDS, new BlockingQueue<>(0)); }
}

package java.util;

abstract class TimerTask implements Runnable {
    Future<Object> future;
    boolean cancel() { return future != null && future.cancel(false); }
}

class Timer {
    static int timers;
    ExecutorService executor;

    Timer() { this(false); }
    Timer(String name) { this(name, false); }
    Timer(boolean daemon) { this("Timer-" + timers++, daemon); }
    Timer(String name, boolean daemon) { executor = new ThreadPoolExecutor(1, it -> { Thread made = new Thread(it, name); made.daemon = daemon; return made; }); }
    void schedule(TimerTask task, long delay) { schedule(task, delay, 0); }
    void schedule(TimerTask task, long delay, long period) { scheduleAtFixedRate(task, delay, -period); }
    void scheduleAtFixedRate(TimerTask task, long delay, long period) { task.future = executor.scheduleAtFixedRate(task, delay, period, TimeUnit.MILLISECONDS); }
    void cancel() { executor.timed.clear(); executor.shutdown(); }
}
