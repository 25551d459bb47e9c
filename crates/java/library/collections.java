package java.util;

interface Iterator<E> {
    boolean hasNext();
    E next();
    default void remove() { throw new UnsupportedOperationException("remove"); }
    default void forEachRemaining(Consumer<E> action) { while (hasNext()) action.accept(next()); }
}

interface Enumeration<E> {
    boolean hasMoreElements();
    E nextElement();
}

interface Collection<E> extends Iterable<E> {
    int size();
    default boolean add(E item) { throw new UnsupportedOperationException(); }
    default boolean isEmpty() { return size() == 0; }
    default void clear() { removeIf(it -> true); }
    default boolean removeAll(Collection<Object> others) { return removeIf(others::contains); }
    default boolean retainAll(Collection<Object> others) { return removeIf(it -> !others.contains(it)); }
    default Object[] toArray() { return toArray(new Object[0]); }
    default <T> T[] toArray(IntFunction<T[]> make) { return toArray(make.apply(0)); }
    default Stream<E> stream() { return new Stream<>(action -> { for (E each : this) if (!action.test(each)) return; }); }

    default boolean contains(Object item) {
        for (E each : this) if (Objects.equals(item, each)) return true;
        return false;
    }

    default boolean containsAll(Collection<Object> others) {
        for (Object each : others) if (!contains(each)) return false;
        return true;
    }

    default boolean addAll(Collection<E> others) {
        boolean changed = false;
        for (Object each : others.toArray()) changed |= add((E) each);
        return changed;
    }

    default boolean remove(Object item) {
        for (Iterator<E> it = iterator(); it.hasNext(); ) if (Objects.equals(item, it.next())) { it.remove(); return true; }
        return false;
    }

    default boolean removeIf(Predicate<E> test) {
        int before = size();
        for (Iterator<E> it = iterator(); it.hasNext(); ) if (test.test(it.next())) it.remove();
        return size() != before;
    }

    default <T> T[] toArray(T[] array) {
        if (array.length < size()) array = Arrays.copyOf(array, size());
        int at = 0;
        for (E each : this) array[at++] = (T) each;
        return array;
    }
}

interface Set<E> extends Collection<E> {
    static <T> Set<T> of(T... items) { return new ReadOnlySet<>(new LinkedHashSet<>(Arrays.asList(items))); }
}

interface List<E> extends Collection<E> {
    E get(int index);
    E set(int index, E item);
    void add(int index, E item);
    E remove(int index);
    static <T> List<T> of(T... items) { return copyOf(Arrays.asList(items)); }
    static <T> List<T> copyOf(Collection<T> items) { return new ArrayList<T>(items).restrict(Sequence.FROZEN); }
    default void replaceAll(UnaryOperator<E> change) { for (int i = 0; i < size(); i++) set(i, change.apply(get(i))); }

    default int indexOf(Object item) {
        for (int i = 0; i < size(); i++) if (Objects.equals(item, get(i))) return i;
        return -1;
    }

    // A copy that cannot be changed, where Java's is a view.
    default List<E> subList(int start, int end) {
        List<E> part = new ArrayList<>();
        for (int i = start; i < end; i++) part.add(get(i));
        return ((Sequence<E>) part).restrict(Sequence.COPY);
    }

    default void sort(Comparator<E> order) {
        Object[] sorted = toArray();
        Arrays.sort(sorted, order);
        for (int i = 0; i < sorted.length; i++) set(i, (E) sorted[i]);
    }
}

interface Queue<E> extends Collection<E> {
    boolean offer(E item);
    E poll();
    E peek();
    E remove();
    E element();
}

interface Deque<E> extends Queue<E> {
    void addFirst(E item);
    void addLast(E item);
    boolean offerFirst(E item);
    boolean offerLast(E item);
    void push(E item);
    E pop();
    E getFirst();
    E getLast();
    E peekFirst();
    E peekLast();
    E pollFirst();
    E pollLast();
    E removeFirst();
    E removeLast();
}

abstract class AbstractCollection<E> implements Collection<E> {
    String toString() {
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (E each : this) text.add("" + each);
        return text.toString();
    }

    boolean equals(Object other) {
        if (this instanceof Set) return other instanceof Set that && size() == that.size() && containsAll(that);
        return this == other || this instanceof List && other instanceof List that && Arrays.equals(toArray(), that.toArray());
    }

    int hashCode() {
        int hash = this instanceof Set ? 0 : 1, factor = this instanceof Set ? 1 : 31;
        for (E each : this) hash = hash * factor + Objects.hashCode(each);
        return hash;
    }
}

// Every list and queue: part of an array, so that both ends are cheap to take from.
private class Sequence<E> extends AbstractCollection<E> implements Serializable {
    static final int FIXED_SIZE = 1, FROZEN = 2, COPY = 3;
    Object[] items = {};
    int start, size, changes, restriction;
    // Its iterators go over a copy, and never fail.
    boolean isConcurrent;

    private List<E> restrict(int level) { restriction = level; return (List<E>) this; }
    private E nonEmpty(E item) { if (size == 0) throw new NoSuchElementException(); return item; }

    private void allow(int level) {
        if (restriction == COPY) Vm.unsupported("Changing a List.subList");
        if (restriction >= level) throw new UnsupportedOperationException();
    }

    private int place(int index, int count) {
        if (index >= 0 && index < count) return start + index;
        throw new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + size);
    }

    int size() { return size; }
    E get(int index) { return (E) items[place(index, size)]; }
    E set(int index, E item) { allow(FROZEN); E old = get(index); items[start + index] = item; return old; }
    boolean add(E item) { add(size, item); return true; }
    void clear() { while (size > 0) remove(size - 1); }
    boolean offer(E item) { return add(item); }
    boolean offerFirst(E item) { addFirst(item); return true; }
    boolean offerLast(E item) { return add(item); }
    void addFirst(E item) { add(0, item); }
    void addLast(E item) { add(item); }
    E peek() { return size == 0 ? null : get(0); }
    E peekFirst() { return peek(); }
    E peekLast() { return size == 0 ? null : get(size - 1); }
    E poll() { return size == 0 ? null : remove(0); }
    E pollFirst() { return poll(); }
    E pollLast() { return size == 0 ? null : remove(size - 1); }
    E element() { return nonEmpty(peek()); }
    E getFirst() { return element(); }
    E getLast() { return nonEmpty(peekLast()); }
    E remove() { element(); return poll(); }
    E removeFirst() { return remove(); }
    E removeLast() { element(); return pollLast(); }

    void add(int index, E item) {
        allow(FIXED_SIZE);
        if (index < 0 || index > size) throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + size);
        if (start + size == items.length) {
            items = Arrays.copyOfRange(items, start, start + size * 2 + 4);
            start = 0;
        }
        if (index < size) System.arraycopy(items, start + index, items, start + index + 1, size - index);
        items[start + index] = item;
        size++;
        changes++;
    }

    E remove(int index) {
        allow(FIXED_SIZE);
        E old = get(index);
        if (index > 0) System.arraycopy(items, start + index + 1, items, start + index, size - index - 1);
        items[index == 0 ? start++ : start + size - 1] = null;
        size--;
        changes++;
        return old;
    }

    Iterator<E> iterator() {
        if (isConcurrent) return new Snapshot<E>(Arrays.copyOfRange(items, start, start + size), () -> 0, this::removeSame);
        return new Iterator<E>() {
            int at, expected = changes;
            boolean hasNext() { return at != size; }
            void remove() { Sequence.this.remove(--at); expected = changes; }

            E next() {
                if (expected != changes) throw new ConcurrentModificationException();
                if (at >= size) throw new NoSuchElementException();
                return get(at++);
            }
        };
    }

    private void removeSame(E item) { for (int i = 0; i < size; i++) if (get(i) == item) { remove(i); return; } }
}

private class Snapshot<E> implements Iterator<E> {
    Object[] items;
    IntSupplier changes;
    Consumer<E> remover;
    int at, expected;

    Snapshot(Object[] items, IntSupplier changes, Consumer<E> remover) {
        this.items = items;
        this.changes = changes;
        this.remover = remover;
        expected = changes.getAsInt();
    }

    boolean hasNext() { return at < items.length; }
    void remove() { remover.accept((E) items[at - 1]); expected = changes.getAsInt(); }

    E next() {
        if (expected != changes.getAsInt()) throw new ConcurrentModificationException();
        if (!hasNext()) throw new NoSuchElementException();
        return (E) items[at++];
    }
}

class ArrayList<E> extends Sequence<E> implements List<E> {
    ArrayList() {}
    ArrayList(int capacity) {}
    ArrayList(Collection<E> items) { addAll(items); }
}

class Vector<E> extends ArrayList<E> {
    Vector() {}
    Vector(Collection<E> items) { addAll(items); }
    void addElement(E item) { add(item); }
    E elementAt(int index) { return get(index); }
    Enumeration<E> elements() { return Collections.enumeration(this); }
}

class Stack<E> extends Vector<E> {
    E push(E item) { add(item); return item; }
    E pop() { peek(); return pollLast(); }
    E peek() { if (size == 0) throw new EmptyStackException(); return peekLast(); }
    boolean empty() { return size == 0; }
}

class ArrayDeque<E> extends Sequence<E> implements Deque<E> {
    ArrayDeque() {}
    ArrayDeque(int capacity) {}
    ArrayDeque(Collection<E> items) { addAll(items); }
    void push(E item) { addFirst(item); }
    E pop() { return remove(); }
}

class LinkedList<E> extends ArrayDeque<E> implements List<E> {
    LinkedList() {}
    LinkedList(Collection<E> items) { addAll(items); }
}

// A binary heap, which decides the order among equals and in toString.
class PriorityQueue<E> extends Sequence<E> implements Queue<E> {
    Comparator<E> order = Comparator.naturalOrder();

    PriorityQueue() {}
    PriorityQueue(Comparator<E> order) { this.order = order; }
    E poll() { return size == 0 ? null : remove(0); }
    boolean add(E item) { super.add(size, item); rise(size - 1, item); return true; }

    private void rise(int at, E item) {
        for (; at > 0 && order.compare(item, get((at - 1) / 2)) < 0; at = (at - 1) / 2) set(at, get((at - 1) / 2));
        set(at, item);
    }

    E remove(int at) {
        E old = get(at), last = super.remove(size - 1);
        if (at == size) return old;
        for (int child; (child = at * 2 + 1) < size; at = child) {
            if (child + 1 < size && order.compare(get(child), get(child + 1)) > 0) child++;
            if (order.compare(last, get(child)) <= 0) break;
            set(at, get(child));
        }
        rise(at, last);
        return old;
    }
}

private class ReadOnly<E> extends AbstractCollection<E> implements Serializable {
    Collection<E> inner;
    int size() { return inner.size(); }
    boolean contains(Object item) { return inner.contains(item); }
    Iterator<E> iterator() { return new Snapshot<E>(inner.toArray(), () -> 0, this::add); }
}

private class ReadOnlySet<E> extends ReadOnly<E> implements Set<E> {
    ReadOnlySet(Set<E> set) { inner = set; }
}

private class ReadOnlyList<E> extends ReadOnly<E> implements List<E> {
    ReadOnlyList(List<E> list) { inner = list; }
    E get(int index) { return ((List<E>) inner).get(index); }
    E set(int index, E item) { throw new UnsupportedOperationException(); }
    void add(int index, E item) { add(item); }
    E remove(int index) { return set(index, null); }
}

class Collections {
    static <T> List<T> emptyList() { return List.of(); }
    static <T> Set<T> emptySet() { return Set.of(); }
    static <K, V> Map<K, V> emptyMap() { return Map.of(); }
    static <T> List<T> singletonList(T item) { return List.of(item); }
    static <T> Set<T> singleton(T item) { return Set.of(item); }
    static <K, V> Map<K, V> singletonMap(K key, V value) { return Map.of(key, value); }
    static <T> List<T> unmodifiableList(List<T> list) { return new ReadOnlyList<>(list); }
    static <T> Set<T> unmodifiableSet(Set<T> set) { return new ReadOnlySet<>(set); }
    static <K, V> Map<K, V> unmodifiableMap(Map<K, V> map) { return new ReadOnlyMap<>(map); }
    static <T> List<T> nCopies(int count, T item) { return Stream.generate(() -> item).limit(count).toList(); }
    static <T> List<T> synchronizedList(List<T> list) { return list; }
    static <T> Set<T> synchronizedSet(Set<T> set) { return set; }
    static <K, V> Map<K, V> synchronizedMap(Map<K, V> map) { return map; }
    static <T> Comparator<T> reverseOrder() { return Comparator.reverseOrder(); }
    static <T> void sort(List<T> list) { list.sort(null); }
    static <T> void sort(List<T> list, Comparator<T> order) { list.sort(order); }
    static <T> T max(Collection<T> items) { return max(items, Comparator.naturalOrder()); }
    static <T> T min(Collection<T> items) { return min(items, Comparator.naturalOrder()); }
    static <T> T max(Collection<T> items, Comparator<T> order) { return items.stream().max(order).get(); }
    static <T> T min(Collection<T> items, Comparator<T> order) { return items.stream().min(order).get(); }
    static <T> boolean addAll(Collection<T> to, T... items) { return to.addAll(Arrays.asList(items)); }
    static int frequency(Collection<Object> items, Object item) { return (int) items.stream().filter(item::equals).count(); }
    static void swap(List<Object> list, int i, int j) { list.set(i, list.set(j, list.get(i))); }
    static void reverse(List<Object> list) { for (int i = 0, j = list.size() - 1; i < j; ) swap(list, i++, j--); }
    static void shuffle(List<Object> list) { shuffle(list, new Random()); }
    static void shuffle(List<Object> list, Random random) { for (int i = list.size(); i > 1; i--) swap(list, i - 1, random.nextInt(i)); }

    static <T> ArrayList<T> list(Enumeration<T> items) {
        ArrayList<T> list = new ArrayList<>();
        while (items.hasMoreElements()) list.add(items.nextElement());
        return list;
    }

    static <T> Enumeration<T> enumeration(Collection<T> items) {
        Iterator<T> it = items.iterator();
        return new Enumeration<T>() {
            boolean hasMoreElements() { return it.hasNext(); }
            T nextElement() { return it.next(); }
        };
    }
}
