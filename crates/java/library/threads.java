package java.lang;

class Thread implements Runnable {
    // The machine reads the first two fields.
    String name;
    boolean daemon, started, alive, interrupted;
    int id = ++made, priority = 5;
    Runnable target;
    UncaughtExceptionHandler handler;
    Gate ended = new Gate();
    Thread nextWaiter;
    static int made, unnamed;
    static UncaughtExceptionHandler defaultHandler;
    public static final int MIN_PRIORITY = 1, NORM_PRIORITY = 5, MAX_PRIORITY = 10;

    interface UncaughtExceptionHandler { void uncaughtException(Thread thread, Throwable thrown); }

    Thread() { this((Runnable) null); }
    Thread(Runnable target) { this(target, "Thread-" + unnamed++); }
    Thread(String name) { this(null, name); }

    Thread(Runnable target, String name) {
        this.target = target;
        this.name = name;
        daemon = Vm.current() != null && Vm.current().daemon;
    }

    // The bottom of every thread's stack. The main thread has no object yet.
    private static void enter(Thread thread) {
        boolean isMain = thread == null;
        if (isMain) Vm.become(thread = new Thread("main"));
        thread.started = thread.alive = true;
        try {
            if (isMain) Vm.main(); else thread.run();
        } catch (Throwable thrown) {
            if (isMain) Runtime.status = 1;
            thread.report(thrown);
        }
        thread.alive = false;
        thread.ended.wakeAll();
    }

    private void report(Throwable thrown) {
        try {
            UncaughtExceptionHandler chosen = handler == null ? defaultHandler : handler;
            if (chosen != null) chosen.uncaughtException(this, thrown);
            else System.err.print(thrown.describe("", "Exception in thread \"" + name + "\" ", new String[0]));
        } catch (Throwable second) {
            System.err.println("Exception: " + second.getClass().getName() + " thrown from the UncaughtExceptionHandler");
        }
    }

    static Thread currentThread() {
        if (Vm.current() == null) Vm.become(new Thread("DestroyJavaVM"));
        return Vm.current();
    }

    static void sleep(long millis) {
        Vm.require(millis >= 0, "timeout value is negative");
        long deadline = Vm.after(millis);
        checkInterrupt("sleep interrupted");
        do Vm.park(deadline); while (!currentThread().interrupted && (deadline < 0 || Vm.now() < deadline));
        checkInterrupt("sleep interrupted");
    }

    static boolean interrupted() {
        boolean was = currentThread().interrupted;
        currentThread().interrupted = false;
        return was;
    }

    void start() {
        if (started) throw new IllegalThreadStateException();
        started = alive = true;
        Vm.spawn(this);
    }

    void join(long millis) {
        long deadline = millis == 0 ? -1 : Vm.after(millis);
        while (alive && ended.await(deadline)) {}
    }

    void setDaemon(boolean daemon) {
        if (alive) throw new IllegalThreadStateException();
        this.daemon = daemon;
    }

    private static void checkInterrupt(String message) { if (interrupted()) throw new InterruptedException(message); }
    static void yield() { Vm.park(Vm.now()); }
    static void onSpinWait() {}
    static void setDefaultUncaughtExceptionHandler(UncaughtExceptionHandler handler) { defaultHandler = handler; }
    void setUncaughtExceptionHandler(UncaughtExceptionHandler handler) { this.handler = handler; }
    void run() { if (target != null) target.run(); }
    void join() { join(0); }
    void interrupt() { interrupted = true; Vm.unpark(this, true); }
    boolean isInterrupted() { return interrupted; }
    boolean isAlive() { return alive; }
    boolean isDaemon() { return daemon; }
    String getName() { return name; }
    void setName(String name) { this.name = name; }
    long getId() { return id; }
    long threadId() { return id; }
    int getPriority() { return priority; }
    void setPriority(int priority) { this.priority = priority; }
    String toString() { return "Thread[" + name + "," + priority + ",main]"; }
}
