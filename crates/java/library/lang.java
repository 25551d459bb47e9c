package java.lang;

class Object {
    boolean equals(Object other) { return this == other; }
    int hashCode() { return System.identityHashCode(this); }
    String toString() { return getClass().getName() + "@" + Integer.toHexString(hashCode()); }
    Class getClass() { return Class.of(Vm.classOf(this)); }
    void wait() { wait(0); }
    void notify() { Monitor.held(this).notified.wakeOne(); }
    void notifyAll() { Monitor.held(this).notified.wakeAll(); }

    void wait(long millis) {
        Monitor monitor = Monitor.held(this);
        monitor.awaitAt(monitor.notified, millis == 0 ? -1 : Vm.after(millis));
    }

    Object clone() {
        if (!(this instanceof Cloneable) && !getClass().isArray()) throw new CloneNotSupportedException(getClass().getName());
        return Vm.copy(this);
    }
}

interface Runnable { void run(); }
interface AutoCloseable { void close(); }
interface Cloneable {}
interface Comparable<T> { int compareTo(T other); }

interface Iterable<T> {
    Iterator<T> iterator();
    default void forEach(Consumer<T> action) { for (T each : this) action.accept(each); }
}

final class Class<T> {
    static Class all;
    Class next;
    int id;

    private static Class of(int id) {
        for (Class each = all; each != null; each = each.next) if (each.id == id) return each;
        Class made = new Class();
        made.id = id;
        made.next = all;
        return all = made;
    }

    String getName() { return Vm.className(id); }
    String getTypeName() { return getName(); }
    String getCanonicalName() { return getName().replace('$', '.'); }
    boolean isArray() { return getName().charAt(0) == '['; }
    boolean isInstance(Object object) { return Vm.isInstance(object, id); }
    String toString() { return (" boolean byte short char int long float double ".contains(" " + getName() + " ") ? "" : "class ") + getName(); }

    String getSimpleName() {
        String name = getCanonicalName();
        name = name.substring(name.lastIndexOf('.') + 1);
        if (!isArray()) return Character.isDigit(name.charAt(0)) ? "" : name;
        int depth = getName().lastIndexOf('[') + 1, letter = "ZBSCIJFD".indexOf(getName().charAt(depth));
        String[] primitives = {"boolean", "byte", "short", "char", "int", "long", "float", "double"};
        return (letter < 0 ? name.replace("[L", "").replace("[", "").replace(";", "") : primitives[letter]) + "[]".repeat(depth);
    }

    T cast(Object object) {
        if (object == null || isInstance(object)) return (T) object;
        throw new ClassCastException("Cannot cast " + object.getClass().getName() + " to " + getName());
    }
}

abstract class Enum<E> implements Comparable<Enum>, Serializable {
    static Enum all;
    Enum next;
    String name;
    int ordinal;

    private static Enum register(Enum constant, String name, int ordinal) {
        constant.name = name;
        constant.ordinal = ordinal;
        constant.next = all;
        return all = constant;
    }

    static <T> T valueOf(Class<T> type, String name) {
        for (Enum each = all; each != null; each = each.next) {
            if (name.equals(each.name) && type.isInstance(each)) return (T) each;
        }
        throw new IllegalArgumentException("No enum constant " + type.getCanonicalName() + "." + name);
    }

    String name() { return name; }
    int ordinal() { return ordinal; }
    int hashCode() { return ordinal; }
    String toString() { return name; }
    int compareTo(Enum other) { return ordinal - other.ordinal; }
}

final class System {
    public static final PrintStream out = new PrintStream(0), err = new PrintStream(1);
    public static final InputStream in = new StandardInput();
    static String[] properties = {"line.separator", "\n", "file.encoding", "UTF-8"};

    static long currentTimeMillis() { return Vm.now(); }
    static long nanoTime() { return Vm.now() * 1000000; }
    static String lineSeparator() { return "\n"; }
    static String getenv(String name) { return null; }
    static String getProperty(String name) { return getProperty(name, null); }
    static void exit(int code) { Runtime.end(code); }
    static void gc() {}
    static native void arraycopy(Object from, int start, Object to, int at, int count);
    static int identityHashCode(Object it) { return it == null ? 0 : (Vm.address(it) + Vm.processNumber()) * -1640531535 >>> 1; }

    static String getProperty(String name, String otherwise) {
        for (int i = properties.length - 2; i >= 0; i -= 2) if (properties[i].equals(name)) return properties[i + 1];
        return otherwise;
    }

    static String setProperty(String name, String value) {
        String old = getProperty(name);
        properties = Arrays.copyOf(properties, properties.length + 2);
        properties[properties.length - 2] = name;
        properties[properties.length - 1] = value;
        return old;
    }
}

class Runtime {
    static Thread[] hooks;
    static int status;

    static Runtime getRuntime() { return new Runtime(); }
    void exit(int code) { end(code); }
    void halt(int code) { Vm.halt(code); }
    int availableProcessors() { return 4; }
    private static void shutDown() { end(status); }

    void addShutdownHook(Thread hook) {
        hooks = hooks == null ? new Thread[1] : Arrays.copyOf(hooks, hooks.length + 1);
        hooks[hooks.length - 1] = hook;
    }

    private static void end(int code) {
        Thread[] due = hooks == null ? new Thread[0] : hooks;
        hooks = null;
        for (Thread hook : due) hook.start();
        for (Thread hook : due) while (hook.isAlive()) hook.ended.pause(-1);
        Vm.halt(code);
    }
}

class ThreadLocal<T> {
    Map<Thread, T> values = new HashMap<>();
    Supplier<T> initial;

    static <S> ThreadLocal<S> withInitial(Supplier<S> initial) {
        ThreadLocal<S> made = new ThreadLocal<>();
        made.initial = initial;
        return made;
    }

    T initialValue() { return initial == null ? null : initial.get(); }
    void set(T value) { values.put(Thread.currentThread(), value); }
    void remove() { values.remove(Thread.currentThread()); }

    T get() {
        if (!values.containsKey(Thread.currentThread())) set(initialValue());
        return values.get(Thread.currentThread());
    }
}
