package java.util;

interface Map<K, V> {
    interface Entry<K, V> {
        K getKey();
        V getValue();
        V setValue(V value);
        static <K, V> Comparator<Entry<K, V>> comparingByKey() { return Comparator.comparing(Entry::getKey); }
        static <K, V> Comparator<Entry<K, V>> comparingByValue() { return Comparator.comparing(Entry::getValue); }
    }

    int size();
    V get(Object key);
    V put(K key, V value);
    V remove(Object key);
    boolean containsKey(Object key);
    Set<Entry<K, V>> entrySet();
    Set<K> keySet();
    Collection<V> values();
    default boolean isEmpty() { return size() == 0; }
    default void clear() { keySet().clear(); }
    default boolean containsValue(Object value) { return values().contains(value); }
    default V getOrDefault(Object key, V otherwise) { return containsKey(key) ? get(key) : otherwise; }
    default void putAll(Map<K, V> other) { other.forEach(this::put); }
    default V putIfAbsent(K key, V value) { return get(key) == null ? put(key, value) : get(key); }
    default V replace(K key, V value) { return containsKey(key) ? put(key, value) : null; }
    default void forEach(BiConsumer<K, V> action) { for (var each : entrySet()) action.accept(each.getKey(), each.getValue()); }
    default V computeIfAbsent(K key, Function<K, V> make) { return get(key) != null ? get(key) : compute(key, (k, v) -> make.apply(k)); }
    default V computeIfPresent(K key, BiFunction<K, V, V> change) { return get(key) == null ? null : compute(key, change); }
    default V merge(K key, V value, BiFunction<V, V, V> join) { return compute(key, (k, old) -> old == null ? value : join.apply(old, value)); }
    V compute(K key, BiFunction<K, V, V> change);
    static <K, V> Entry<K, V> entry(K key, V value) { return new AbstractMap.SimpleEntry<>(key, value); }
    static <K, V> Map<K, V> of() { return new ReadOnlyMap<>(new HashMap<>()); }
    static <K, V> Map<K, V> of(K key, V value, Object... more) {
        Map<K, V> map = new LinkedHashMap<>();
        map.put(key, value);
        for (int i = 0; i < more.length; i += 2) map.put((K) more[i], (V) more[i + 1]);
        return new ReadOnlyMap<>(map);
    }
}

abstract class AbstractMap<K, V> implements Map<K, V>, Serializable {
    static class SimpleEntry<K, V> implements Entry<K, V>, Serializable {
        K key;
        V value;
        // For hash maps.
        int hash, age;
        SimpleEntry<K, V> next;

        SimpleEntry(K key, V value) { this.key = key; this.value = value; }
        K getKey() { return key; }
        V getValue() { return value; }
        V setValue(V value) { V old = this.value; this.value = value; return old; }
        boolean equals(Object other) { return other instanceof Entry that && Objects.equals(key, that.getKey()) && Objects.equals(value, that.getValue()); }
        int hashCode() { return Objects.hashCode(key) ^ Objects.hashCode(value); }
        String toString() { return key + "=" + value; }
    }

    private class View<T> extends AbstractCollection<T> {
        Function<Entry<K, V>, T> part;
        View(Function<Entry<K, V>, T> part) { this.part = part; }
        int size() { return AbstractMap.this.size(); }

        Iterator<T> iterator() {
            Iterator<Entry<K, V>> all = new Snapshot<Entry<K, V>>($entries(), () -> isConcurrent ? 0 : changes, it -> AbstractMap.this.remove(it.getKey()));
            return new Iterator<T>() {
                boolean hasNext() { return all.hasNext(); }
                T next() { return part.apply(all.next()); }
                void remove() { all.remove(); }
            };
        }
    }

    private class SetView<T> extends View<T> implements Set<T> {
        SetView(Function<Entry<K, V>, T> part) { super(part); }
    }

    int changes;
    boolean isConcurrent;

    abstract SimpleEntry<K, V> $find(Object key);
    // `first` puts it ahead of those that share its bucket, as HashMap.compute does.
    abstract void $insert(SimpleEntry<K, V> entry, boolean first);
    abstract void $delete(SimpleEntry<K, V> entry);
    abstract Object[] $entries();
    boolean containsKey(Object key) { return $find(key) != null; }
    V get(Object key) { var entry = $find(key); return entry == null ? null : entry.value; }
    V put(K key, V value) { return put(key, value, false); }
    Set<Entry<K, V>> entrySet() { return new SetView<Entry<K, V>>(it -> it); }
    Set<K> keySet() { return new SetView<K>(it -> it.getKey()); }
    Collection<V> values() { return new View<V>(it -> it.getValue()); }
    boolean equals(Object other) { return other instanceof Map that && entrySet().equals(that.entrySet()); }
    int hashCode() { return entrySet().hashCode(); }
    String toString() { String all = entrySet().toString(); return "{" + all.substring(1, all.length() - 1) + "}"; }

    private V put(K key, V value, boolean first) {
        if (isConcurrent && (key == null || value == null)) throw new NullPointerException();
        var entry = $find(key);
        if (entry != null) return entry.setValue(value);
        changes++;
        $insert(new SimpleEntry<>(key, value), first && !isConcurrent);
        return null;
    }

    V remove(Object key) {
        var entry = $find(key);
        if (entry == null) return null;
        changes++;
        $delete(entry);
        return entry.value;
    }

    V compute(K key, BiFunction<K, V, V> change) {
        synchronized (isConcurrent ? this : new Object()) {
            V value = change.apply(key, get(key));
            if (value == null) remove(key); else put(key, value, true);
            return value;
        }
    }
}

private class ReadOnlyMap<K, V> extends AbstractMap<K, V> {
    AbstractMap<K, V> inner;
    ReadOnlyMap(Map<K, V> map) { inner = (AbstractMap<K, V>) map; }
    int size() { return inner.size(); }
    V put(K key, V value) { throw new UnsupportedOperationException(); }
    V compute(K key, BiFunction<K, V, V> change) { return put(key, null); }
    SimpleEntry<K, V> $find(Object key) { return inner.$find(key); }
    void $insert(SimpleEntry<K, V> entry, boolean first) { put(null, null); }
    void $delete(SimpleEntry<K, V> entry) { put(null, null); }
    Object[] $entries() { return inner.$entries(); }
}

// It has Java's buckets, and so Java's order.
class HashMap<K, V> extends AbstractMap<K, V> {
    SimpleEntry<K, V>[] table = new SimpleEntry[16];
    int size;

    HashMap() {}
    HashMap(int capacity) { reserve(capacity); }
    HashMap(Map<K, V> other) { reserve((int) (other.size() / 0.75f + 1)); putAll(other); }
    private void reserve(int capacity) { int length = 1; while (length < capacity) length *= 2; table = new SimpleEntry[length]; }
    private int hash(Object key) { int hash = Objects.hashCode(key); return hash ^ hash >>> 16; }
    int size() { return size; }

    SimpleEntry<K, V> $find(Object key) {
        int hash = hash(key);
        var entry = table[hash & table.length - 1];
        while (entry != null && !(entry.hash == hash && Objects.equals(key, entry.key))) entry = entry.next;
        return entry;
    }

    void $insert(SimpleEntry<K, V> entry, boolean first) {
        entry.hash = hash(entry.key);
        entry.age = changes;
        if (first) grow();
        link(entry, first);
        size++;
        if (!first) grow();
    }

    private void grow() {
        if (size <= table.length * 3 / 4) return;
        Object[] all = inBucketOrder();
        table = new SimpleEntry[table.length * 2];
        for (Object each : all) link((SimpleEntry<K, V>) each, false);
    }

    private void link(SimpleEntry<K, V> entry, boolean first) {
        int bucket = entry.hash & table.length - 1;
        var last = table[bucket];
        entry.next = first ? last : null;
        if (first || last == null) { table[bucket] = entry; return; }
        while (last.next != null) last = last.next;
        last.next = entry;
    }

    void $delete(SimpleEntry<K, V> entry) {
        int bucket = entry.hash & table.length - 1;
        if (table[bucket] == entry) table[bucket] = entry.next;
        for (var each = table[bucket]; each != null; each = each.next) if (each.next == entry) each.next = entry.next;
        size--;
    }

    Object[] $entries() { return inBucketOrder(); }

    private Object[] inBucketOrder() {
        Object[] all = new Object[size];
        int at = 0;
        for (var first : table) for (var each = first; each != null; each = each.next) all[at++] = each;
        return all;
    }
}

class LinkedHashMap<K, V> extends HashMap<K, V> {
    LinkedHashMap() {}
    LinkedHashMap(int capacity) {}
    LinkedHashMap(Map<K, V> other) { putAll(other); }

    Object[] $entries() {
        Object[] all = inBucketOrder();
        Arrays.sort(all, (a, b) -> ((SimpleEntry) a).age - ((SimpleEntry) b).age);
        return all;
    }
}

@java.util.TreeMap @java.util.SortedMap @java.util.NavigableMap
class TreeMap<K, V> extends AbstractMap<K, V> {
    ArrayList<SimpleEntry<K, V>> sorted = new ArrayList<>();
    Comparator<K> order;

    TreeMap() {}
    TreeMap(Comparator<K> order) { this.order = order; }
    TreeMap(Map<K, V> other) { putAll(other); }
    int size() { return sorted.size(); }
    K firstKey() { return sorted.getFirst().key; }
    K lastKey() { return sorted.getLast().key; }
    Entry<K, V> firstEntry() { return sorted.peekFirst(); }
    Entry<K, V> lastEntry() { return sorted.peekLast(); }
    SimpleEntry<K, V> $find(Object key) { int at = search(key); return at < 0 ? null : sorted.get(at); }
    void $insert(SimpleEntry<K, V> entry, boolean first) { sorted.add(~search(entry.key), entry); }
    void $delete(SimpleEntry<K, V> entry) { sorted.remove(search(entry.key)); }
    Object[] $entries() { return sorted.toArray(); }

    private int search(Object key) {
        int low = 0, high = size();
        while (low < high) {
            int middle = (low + high) / 2;
            K other = sorted.get(middle).key;
            int sign = order == null ? ((Comparable) key).compareTo(other) : order.compare((K) key, other);
            if (sign == 0) return middle;
            if (sign > 0) low = middle + 1; else high = middle;
        }
        return ~low;
    }
}

class EnumMap<K, V> extends TreeMap<K, V> { EnumMap(Class<K> type) {} }

class Hashtable<K, V> extends HashMap<K, V> {
    Hashtable() { isConcurrent = true; }
    Hashtable(int capacity) { this(); }
    Enumeration<K> keys() { return Collections.enumeration(keySet()); }
}

class Properties extends Hashtable<Object, Object> {
    Object setProperty(String name, String value) { return put(name, value); }
    String getProperty(String name) { return getProperty(name, null); }
    String getProperty(String name, String otherwise) { return get(name) instanceof String value ? value : otherwise; }
    Set<String> stringPropertyNames() { return (Set) keySet(); }
}

class HashSet<E> extends AbstractCollection<E> implements Set<E>, Serializable {
    Map<E, Object> map = new HashMap<>();

    HashSet() {}
    HashSet(int capacity) { map = new HashMap<>(capacity); }
    HashSet(Collection<E> items) { this(Math.max((int) (items.size() / 0.75f) + 1, 16)); addAll(items); }
    int size() { return map.size(); }
    boolean add(E item) { return map.put(item, "") == null; }
    boolean remove(Object item) { return map.remove(item) != null; }
    boolean contains(Object item) { return map.containsKey(item); }
    Iterator<E> iterator() { return map.keySet().iterator(); }
}

class LinkedHashSet<E> extends HashSet<E> {
    LinkedHashSet() { map = new LinkedHashMap<>(); }
    LinkedHashSet(Collection<E> items) { this(); addAll(items); }
}

@java.util.TreeSet @java.util.SortedSet
class TreeSet<E> extends HashSet<E> {
    TreeSet() { map = new TreeMap<>(); }
    TreeSet(Comparator<E> order) { map = new TreeMap<>(order); }
    TreeSet(Collection<E> items) { this(); addAll(items); }
    E first() { return ((TreeMap<E, Object>) map).firstKey(); }
    E last() { return ((TreeMap<E, Object>) map).lastKey(); }
}
