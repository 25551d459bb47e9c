import java.util.*;

public class GenericMembers {
    static class Cache<K, V> extends LinkedHashMap<K, List<V>> {
        class Cursor { K key; V first() { return get(key).get(0); } }
        void add(K key, V value) { computeIfAbsent(key, k -> new LinkedList<>()).add(value); }
        Cursor at(K key) { Cursor cursor = new Cursor(); cursor.key = key; return cursor; }
    }
    static class Node<T> implements Iterable<T> {
        T value;
        Node<T> next;
        Node(T value, Node<T> next) { this.value = value; this.next = next; }
        public Iterator<T> iterator() {
            return new Iterator<T>() {
                Node<T> at = Node.this;
                public boolean hasNext() { return at != null; }
                public T next() { T found = at.value; at = at.next; return found; }
            };
        }
    }
    static <T extends Comparable<? super T>> T largest(Collection<? extends T> all) {
        T best = null;
        for (T each : all) if (best == null || each.compareTo(best) > 0) best = each;
        return best;
    }

    public static void main(String[] args) throws Exception {
        Cache<String, Integer> cache = new Cache<>();
        cache.add("a", 4);
        Node<String> list = new Node<>("x", new Node<>("yy", null));
        int total = cache.at("a").first();
        for (String each : list) total += each.length() + list.next.value.length();
        Lab.show(cache, total, largest(cache.get("a")) + 1, cache.entrySet().iterator().next().getValue().get(0) * 2);
    }
}
