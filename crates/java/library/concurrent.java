package java.util.concurrent.atomic;

class AtomicInteger extends Number {
    int value;
    AtomicInteger() {}
    AtomicInteger(int value) { this.value = value; }
    int get() { return value; }
    void set(int value) { this.value = value; }
    int getAndSet(int next) { int old = value; value = next; return old; }
    boolean compareAndSet(int expected, int next) { return value == expected && (value = next) == next; }
    int incrementAndGet() { return ++value; }
    int decrementAndGet() { return --value; }
    int getAndIncrement() { return value++; }
    int getAndDecrement() { return value--; }
    int addAndGet(int more) { return value += more; }
    int getAndAdd(int more) { return getAndSet(value + more); }
    int intValue() { return (int) value; }
    long longValue() { return value; }
    float floatValue() { return value; }
    double doubleValue() { return value; }
    String toString() { return "" + value; }
}

class AtomicLong extends Number {
    long value;
    AtomicLong() {}
    AtomicLong(long value) { this.value = value; }
    long get() { return value; }
    void set(long value) { this.value = value; }
    long getAndSet(long next) { long old = value; value = next; return old; }
    boolean compareAndSet(long expected, long next) { return value == expected && (value = next) == next; }
    long incrementAndGet() { return ++value; }
    long decrementAndGet() { return --value; }
    long getAndIncrement() { return value++; }
    long getAndDecrement() { return value--; }
    long addAndGet(long more) { return value += more; }
    long getAndAdd(long more) { return getAndSet(value + more); }
    int intValue() { return (int) value; }
    long longValue() { return value; }
    float floatValue() { return value; }
    double doubleValue() { return value; }
    String toString() { return "" + value; }
}

class AtomicReference<V> {
    V value;
    AtomicReference() {}
    AtomicReference(V value) { this.value = value; }
    V get() { return value; }
    void set(V value) { this.value = value; }
    V getAndSet(V next) { V old = value; value = next; return old; }
    boolean compareAndSet(V expected, V next) { return value == expected && (value = next) == next; }
    String toString() { return "" + value; }
}

class AtomicBoolean {
    boolean value;
    AtomicBoolean() {}
    AtomicBoolean(boolean value) { this.value = value; }
    boolean get() { return value; }
    void set(boolean value) { this.value = value; }
    boolean getAndSet(boolean next) { boolean old = value; value = next; return old; }
    boolean compareAndSet(boolean expected, boolean next) { return value == expected && (value = next) == next; }
    String toString() { return "" + value; }
}

package java.util.concurrent.locks;

@java.util.concurrent.locks.ReentrantLock @java.util.concurrent.locks.Lock
class ReentrantLock {
    Monitor monitor = new Monitor();

    ReentrantLock() {}
    ReentrantLock(boolean fair) {}
    void lock() { monitor.acquire(-1); }
    boolean tryLock() { return monitor.acquire(Vm.now()); }
    boolean tryLock(long time, TimeUnit unit) { return monitor.acquire(Vm.after(time, unit)); }
    void unlock() { monitor.release(); }
    boolean isLocked() { return monitor.owner != null; }
    Condition newCondition() { return new Condition(monitor); }
}

class Condition {
    Monitor monitor;
    Gate gate = new Gate();

    private Condition(Monitor monitor) { this.monitor = monitor; }
    void await() { monitor.awaitAt(gate, -1); }
    boolean await(long time, TimeUnit unit) { long end = Vm.after(time, unit); monitor.awaitAt(gate, end); return Vm.now() < end; }
    void signal() { monitor.checkHeld(); gate.wakeOne(); }
    void signalAll() { monitor.checkHeld(); gate.wakeAll(); }
}

package java.util.concurrent;

enum TimeUnit {
    NANOSECONDS(1), MICROSECONDS(1000), MILLISECONDS(1000000), SECONDS(1000000000), MINUTES(60000000000L),
    HOURS(3600000000000L), DAYS(86400000000000L);

    long nanos;
    TimeUnit(long nanos) { this.nanos = nanos; }
    long toNanos(long amount) { return NANOSECONDS.convert(amount, this); }
    long toMicros(long amount) { return MICROSECONDS.convert(amount, this); }
    long toMillis(long amount) { return MILLISECONDS.convert(amount, this); }
    long toSeconds(long amount) { return SECONDS.convert(amount, this); }
    long toMinutes(long amount) { return MINUTES.convert(amount, this); }
    void sleep(long amount) { if (amount > 0) Thread.sleep(toMillis(amount)); }

    long convert(long amount, TimeUnit from) {
        if (from.nanos < nanos) return amount / (nanos / from.nanos);
        long factor = from.nanos / nanos;
        return amount > Long.MAX_VALUE / factor ? Long.MAX_VALUE : amount * factor;
    }
}

class CountDownLatch {
    int count;
    Gate gate = new Gate();

    CountDownLatch(int count) { this.count = count; }
    long getCount() { return count; }
    void countDown() { if (count > 0 && --count == 0) gate.wakeAll(); }
    void await() { awaitUntil(-1); }
    boolean await(long time, TimeUnit unit) { return awaitUntil(Vm.after(time, unit)); }
    private boolean awaitUntil(long deadline) { while (count > 0 && gate.await(deadline)) {} return count == 0; }
}

class CyclicBarrier {
    int parties;
    CountDownLatch round;

    CyclicBarrier(int parties) { this.parties = parties; }

    int await() {
        if (round == null || round.count == 0) round = new CountDownLatch(parties);
        int index = round.count - 1;
        round.countDown();
        round.await();
        return index;
    }
}

class Semaphore {
    int permits;
    Gate gate = new Gate();

    Semaphore(int permits) { this.permits = permits; }
    int availablePermits() { return permits; }
    void acquire() { acquire(1); }
    void acquire(int count) { take(count, -1); }
    boolean tryAcquire() { return take(1, Vm.now()); }
    boolean tryAcquire(long time, TimeUnit unit) { return take(1, Vm.after(time, unit)); }
    void release() { release(1); }
    void release(int count) { permits += count; gate.wakeAll(); }

    private boolean take(int count, long deadline) {
        while (permits < count) if (!gate.await(deadline)) return false;
        permits -= count;
        return true;
    }
}

@java.util.concurrent.BlockingQueue @java.util.concurrent.ArrayBlockingQueue @java.util.concurrent.LinkedBlockingDeque
@java.util.concurrent.ConcurrentLinkedQueue
class LinkedBlockingQueue<E> extends Sequence<E> implements java.util.Queue<E> {
    int capacity;
    transient Gate gate = new Gate();

    LinkedBlockingQueue() { this(Integer.MAX_VALUE); }
    LinkedBlockingQueue(int capacity) { this.capacity = capacity; isConcurrent = true; }
    boolean add(E item) { if (!offer(item)) throw new IllegalStateException("Queue full"); return true; }
    boolean offer(E item) { return size < capacity && insert(item, -1); }
    boolean offer(E item, long time, TimeUnit unit) { return insert(item, Vm.after(time, unit)); }
    void put(E item) { insert(item, -1); }
    E take() { return takeBy(-1); }
    E poll(long time, TimeUnit unit) { return takeBy(Vm.after(time, unit)); }
    E remove(int index) { gate.wakeAll(); return super.remove(index); }
    int remainingCapacity() { return capacity - size; }
    int drainTo(Collection<E> to) { int count = size; while (size > 0) to.add(poll()); return count; }
    private E takeBy(long deadline) { while (size == 0 && gate.await(deadline)) {} return poll(); }

    private boolean insert(E item, long deadline) {
        while (size == capacity) if (!gate.await(deadline)) return false;
        add(size, Objects.requireNonNull(item));
        gate.wakeAll();
        return true;
    }
}

class CopyOnWriteArrayList<E> extends ArrayList<E> {
    CopyOnWriteArrayList() { isConcurrent = true; }
    CopyOnWriteArrayList(Collection<E> items) { this(); addAll(items); }
}

@java.util.concurrent.ConcurrentHashMap @java.util.concurrent.ConcurrentMap
class ConcurrentHashMap<K, V> extends HashMap<K, V> {
    ConcurrentHashMap() { isConcurrent = true; }
    ConcurrentHashMap(int capacity) { this(); }
    static <K> Set<K> newKeySet() { HashSet<K> set = new HashSet<>(); set.map = new ConcurrentHashMap<>(); return set; }
}
