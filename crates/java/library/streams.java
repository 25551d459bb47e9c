package java.util.stream;

// As lazy as Java's: the source pushes each item down the chain until a stage returns false.
class Stream<T> {
    Consumer<Predicate<T>> source;

    private Stream(Consumer<Predicate<T>> source) { this.source = source; }
    static <T> Stream<T> of(T... items) { return Arrays.asList(items).stream(); }
    static <T> Stream<T> generate(Supplier<T> next) { return new Stream<T>(sink -> { while (sink.test(next.get())) {} }); }
    static <T> Stream<T> iterate(T first, UnaryOperator<T> next) { return new Stream<T>(sink -> { for (T it = first; sink.test(it); ) it = next.apply(it); }); }
    Stream<T> filter(Predicate<T> test) { return new Stream<T>(sink -> source.accept(it -> !test.test(it) || sink.test(it))); }
    <R> Stream<R> map(Function<T, R> change) { return new Stream<R>(sink -> source.accept(it -> sink.test(change.apply(it)))); }
    <R> Stream<R> flatMap(Function<T, Stream<R>> change) { return new Stream<R>(sink -> allMatch(it -> change.apply(it).allMatch(sink))); }
    IntStream mapToInt(ToIntFunction<T> change) { return new IntStream(map(change::applyAsInt)); }
    DoubleStream mapToDouble(ToDoubleFunction<T> change) { return new DoubleStream(map(change::applyAsDouble)); }
    Stream<T> peek(Consumer<T> action) { return map(it -> { action.accept(it); return it; }); }
    Stream<T> distinct() { return filter(new HashSet<T>()::add); }
    Stream<T> skip(long count) { long[] left = {count}; return filter(it -> left[0]-- <= 0); }
    Stream<T> limit(long count) { long[] left = {count}; return new Stream<T>(sink -> { if (count > 0) source.accept(it -> sink.test(it) && --left[0] > 0); }); }
    Stream<T> sorted() { return sorted(null); }
    Stream<T> sorted(Comparator<T> order) { return new Stream<T>(sink -> { List<T> all = list(); all.sort(order); all.stream().source.accept(sink); }); }
    void forEach(Consumer<T> action) { source.accept(it -> { action.accept(it); return true; }); }
    private List<T> list() { List<T> all = new ArrayList<>(); forEach(all::add); return all; }
    List<T> toList() { return List.copyOf(list()); }
    Object[] toArray() { return list().toArray(); }
    <A> A[] toArray(IntFunction<A[]> make) { return list().toArray(make); }
    long count() { return list().size(); }
    <R> R collect(Collector<T, R> collector) { return collector.finish(list()); }
    Optional<T> findFirst() { return Optional.ofNullable(limit(1).list().stream().reduce(null, (a, b) -> b)); }
    Optional<T> findAny() { return findFirst(); }
    boolean anyMatch(Predicate<T> test) { return filter(test).limit(1).count() > 0; }
    boolean allMatch(Predicate<T> test) { return !anyMatch(test.negate()); }
    boolean noneMatch(Predicate<T> test) { return !anyMatch(test); }
    T reduce(T first, BinaryOperator<T> join) { for (T each : list()) first = join.apply(first, each); return first; }
    Optional<T> reduce(BinaryOperator<T> join) { return Optional.ofNullable(reduce(null, (a, b) -> a == null ? b : join.apply(a, b))); }
    Optional<T> max(Comparator<T> order) { return reduce((a, b) -> order.compare(a, b) >= 0 ? a : b); }
    Optional<T> min(Comparator<T> order) { return reduce((a, b) -> order.compare(a, b) <= 0 ? a : b); }
}

class IntStream {
    Stream<Integer> items;

    private IntStream(Stream<Integer> items) { this.items = items; }
    static IntStream range(int start, int end) { return new IntStream(Stream.iterate(start, it -> it + 1).limit((long) end - start)); }
    static IntStream rangeClosed(int start, int end) { return range(start, end + 1); }
    static IntStream of(int... values) { return range(0, values.length).map(at -> values[at]); }
    Stream<Integer> boxed() { return items; }
    IntStream filter(IntPredicate test) { return new IntStream(items.filter(test::test)); }
    IntStream map(IntUnaryOperator change) { return items.mapToInt(change::applyAsInt); }
    <R> Stream<R> mapToObj(IntFunction<R> change) { return items.map(change::apply); }
    void forEach(IntConsumer action) { items.forEach(action::accept); }
    long count() { return items.count(); }
    int sum() { return items.reduce(0, Integer::sum); }
    Optional<Integer> max() { return items.reduce(Integer::max); }
    Optional<Integer> min() { return items.reduce(Integer::min); }
    Optional<Double> average() { return items.mapToDouble(it -> it).average(); }
}

class DoubleStream {
    List<Double> items;

    private DoubleStream(Stream<Double> items) { this.items = items.list(); }
    Optional<Double> max() { return items.stream().reduce(Double::max); }
    Optional<Double> average() { return Optional.ofNullable(items.isEmpty() ? null : sum() / items.size()); }

    // Compensated, as Java's is.
    double sum() {
        double sum = 0, lost = 0;
        for (double each : items) {
            double corrected = each - lost, next = sum + corrected;
            lost = next - sum - corrected;
            sum = next;
        }
        return sum - lost;
    }
}

interface Collector<T, R> { R finish(List<T> items); }

class Collectors {
    static <T> Collector<T, List<T>> toList() { return all -> all; }
    static <T> Collector<T, Set<T>> toSet() { return all -> { Set<T> set = new HashSet<>(); set.addAll(all); return set; }; }
    static <T> Collector<T, Long> counting() { return all -> (long) all.size(); }
    static <T> Collector<T, Integer> summingInt(ToIntFunction<T> part) { return all -> all.stream().mapToInt(part).sum(); }
    static <T> Collector<T, String> joining() { return joining(""); }
    static <T> Collector<T, String> joining(String separator) { return joining(separator, "", ""); }
    static <T> Collector<T, String> joining(String separator, String open, String close) { return all -> open + String.join(separator, (List) all) + close; }
    static <T, K> Collector<T, Map<K, List<T>>> groupingBy(Function<T, K> key) { return groupingBy(key, toList()); }

    static <T, K, R> Collector<T, Map<K, R>> groupingBy(Function<T, K> key, Collector<T, R> then) {
        return all -> {
            Map<K, Object> groups = new HashMap<>();
            for (T each : all) ((List<T>) groups.computeIfAbsent(key.apply(each), it -> new ArrayList<T>())).add(each);
            for (var group : groups.entrySet()) group.setValue(then.finish((List<T>) group.getValue()));
            return (Map) groups;
        };
    }

    static <T, K, V> Collector<T, Map<K, V>> toMap(Function<T, K> key, Function<T, V> value) {
        return all -> {
            Map<K, V> map = new HashMap<>();
            for (T each : all) if (map.put(key.apply(each), value.apply(each)) != null) throw new IllegalStateException("Duplicate key");
            return map;
        };
    }
}
