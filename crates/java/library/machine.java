package glassmq;

class Vm {
    static native void main();
    static native void halt(int code);
    static native RuntimeException unsupported(String what);
    static native long now();
    static native int processNumber();
    static native Thread current();
    static native void become(Thread thread);
    static native void spawn(Thread thread);
    // Until that time, or for ever if it is negative.
    static native void park(long until);
    static native void unpark(Thread thread, boolean interrupts);
    static native String[] trace(Throwable exception);
    static native void write(int stream, String text);
    static native int available();
    // -2 if it had to wait.
    static native int read();
    static native double parse(String text, boolean asFloat);
    static native int address(Object object);
    static native int classOf(Object object);
    static native String className(int type);
    static native boolean isInstance(Object object, int type);
    static native int findClass(String name);
    static native void initialize(int type);
    static native Object allocate(int type);
    static native Object newArray(int type, int length);
    static native Object copy(Object object);
    static native int size(Object object);
    static native String fieldName(Object object, int slot);
    static native boolean holdsNumber(Object object, int slot);
    static native Object object(Object object, int slot);
    static native long bits(Object object, int slot);
    static native void setObject(Object object, int slot, Object value);
    static native void setBits(Object object, int slot, long bits);

    static void raise(String name, String message) { throw exception(name, message); }

    static Throwable exception(String name, String message) {
        return switch (name) {
            case "NullPointerException" -> new NullPointerException(message);
            case "ClassCastException" -> new ClassCastException(message);
            case "ArithmeticException" -> new ArithmeticException(message);
            case "ArrayIndexOutOfBoundsException" -> new ArrayIndexOutOfBoundsException(message);
            case "StringIndexOutOfBoundsException" -> new StringIndexOutOfBoundsException(message);
            case "NegativeArraySizeException" -> new NegativeArraySizeException(message);
            case "ArrayStoreException" -> new ArrayStoreException(message);
            case "StackOverflowError" -> new StackOverflowError(message);
            case "NumberFormatException" -> new NumberFormatException(message);
            case "IllegalArgumentException" -> new IllegalArgumentException(message);
            case "UnsupportedOperationException" -> new UnsupportedOperationException(message);
            case "javax.jms.IllegalStateException" -> new javax.jms.IllegalStateException(message);
            case "InvalidClientIDException" -> new InvalidClientIDException(message);
            case "InvalidDestinationException" -> new InvalidDestinationException(message);
            case "InvalidSelectorException" -> new InvalidSelectorException(message);
            case "MessageFormatException" -> new MessageFormatException(message);
            case "MessageNotWriteableException" -> new MessageNotWriteableException(message);
            case "TransactionRolledBackException" -> new TransactionRolledBackException(message);
            default -> new JMSException(message);
        };
    }

    static void failInitializer(Throwable cause) {
        throw cause instanceof Error ? cause : new ExceptionInInitializerError(cause);
    }

    static Throwable noCase() { return new Error("no case of the switch gave a value"); }

    // Ends a try with a resource.
    static void close(AutoCloseable resource, Throwable thrown) {
        try {
            if (resource != null) resource.close();
        } catch (Throwable second) {
            if (thrown == null) throw second;
            thrown.addSuppressed(second);
        }
    }

    static void require(boolean holds, String otherwise) { if (!holds) throw new IllegalArgumentException(otherwise); }
    static long after(long millis) { return millis > 1L << 60 ? -1 : now() + Math.max(millis, 0); }
    static long after(long amount, TimeUnit unit) { return after(unit.toMillis(amount)); }
}

// Threads that wait for something to change. Each looks again when it is woken.
class Gate {
    Thread first, last;

    // False, at once, if the deadline has come.
    boolean await(long deadline) {
        Thread.checkInterrupt(null);
        boolean waited = pause(deadline);
        Thread.checkInterrupt(null);
        return waited;
    }

    boolean pause(long deadline) {
        if (deadline >= 0 && Vm.now() >= deadline) return false;
        Thread me = Thread.currentThread();
        if (first == null) first = me; else last.nextWaiter = me;
        last = me;
        Vm.park(deadline);
        Thread before = null;
        for (Thread each = first; each != null; before = each, each = each.nextWaiter) {
            if (each == me) unlink(before, me);
        }
        return true;
    }

    void unlink(Thread before, Thread thread) {
        if (before == null) first = thread.nextWaiter; else before.nextWaiter = thread.nextWaiter;
        if (last == thread) last = before;
        thread.nextWaiter = null;
    }

    void wakeOne() {
        if (first == null) return;
        Vm.unpark(first, false);
        unlink(null, first);
    }

    void wakeAll() { while (first != null) wakeOne(); }
}

// A reentrant lock. Those of objects are listed only while they are in use.
class Monitor {
    static Monitor all;
    Monitor next;
    Object object;
    Thread owner;
    int holds, users;
    Gate entry = new Gate(), notified = new Gate();

    static void enter(Object object) {
        Monitor monitor = find(Objects.requireNonNull(object));
        if (monitor == null) {
            monitor = new Monitor();
            monitor.object = object;
            monitor.next = all;
            all = monitor;
        }
        monitor.users++;
        monitor.acquire(-1);
    }

    static void exit(Object object) {
        Monitor monitor = held(object);
        monitor.release();
        if (--monitor.users > 0) return;
        if (all == monitor) all = monitor.next;
        for (Monitor each = all; each != null; each = each.next) if (each.next == monitor) each.next = monitor.next;
    }

    static Monitor find(Object object) {
        Monitor each = all;
        while (each != null && each.object != object) each = each.next;
        return each;
    }

    static Monitor held(Object object) {
        Monitor monitor = find(object);
        return (monitor == null ? new Monitor() : monitor).checkHeld();
    }

    Monitor checkHeld() {
        if (owner != Thread.currentThread()) throw new IllegalMonitorStateException("current thread is not owner");
        return this;
    }

    boolean acquire(long deadline) {
        Thread me = Thread.currentThread();
        while (owner != null && owner != me) if (!entry.pause(deadline)) return false;
        owner = me;
        holds++;
        return true;
    }

    void release() {
        if (--checkHeld().holds > 0) return;
        owner = null;
        entry.wakeAll();
    }

    void awaitAt(Gate gate, long deadline) {
        int held = checkHeld().holds;
        holds = 1;
        release();
        try {
            gate.await(deadline);
        } finally {
            acquire(-1);
            holds = held;
        }
    }
}
