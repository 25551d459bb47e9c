package java.util.function;

interface Supplier<T> { T get(); }
interface BooleanSupplier { boolean getAsBoolean(); }
interface IntSupplier { int getAsInt(); }
interface BiConsumer<T, U> { void accept(T first, U second); }
interface IntConsumer { void accept(int value); }
interface BiFunction<T, U, R> { R apply(T first, U second); }
interface IntFunction<R> { R apply(int value); }
interface ToIntFunction<T> { int applyAsInt(T value); }
interface ToLongFunction<T> { long applyAsLong(T value); }
interface ToDoubleFunction<T> { double applyAsDouble(T value); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface IntUnaryOperator { int applyAsInt(int value); }
interface IntBinaryOperator { int applyAsInt(int left, int right); }
interface BiPredicate<T, U> { boolean test(T first, U second); }
interface IntPredicate { boolean test(int value); }

interface Consumer<T> {
    void accept(T value);
    default Consumer<T> andThen(Consumer<T> next) { return it -> { accept(it); next.accept(it); }; }
}

interface Function<T, R> {
    R apply(T value);
    default <V> Function<T, V> andThen(Function<R, V> next) { return it -> next.apply(apply(it)); }
    default <V> Function<V, R> compose(Function<V, T> first) { return first.andThen(this); }
    static <T> Function<T, T> identity() { return it -> it; }
}

interface Predicate<T> {
    boolean test(T value);
    default Predicate<T> negate() { return it -> !test(it); }
    default Predicate<T> and(Predicate<T> other) { return it -> test(it) && other.test(it); }
    default Predicate<T> or(Predicate<T> other) { return it -> test(it) || other.test(it); }
}

package java.util;

interface Comparator<T> {
    int compare(T first, T second);
    default Comparator<T> reversed() { return (a, b) -> compare(b, a); }
    default Comparator<T> thenComparing(Comparator<T> next) { return (a, b) -> { int order = compare(a, b); return order != 0 ? order : next.compare(a, b); }; }
    default <U> Comparator<T> thenComparing(Function<T, U> key) { return thenComparing(comparing(key)); }
    static <T> Comparator<T> naturalOrder() { return (a, b) -> ((Comparable) a).compareTo(b); }
    static <T> Comparator<T> reverseOrder() { return naturalOrder().reversed(); }
    static <T, U> Comparator<T> comparing(Function<T, U> key) { return comparing(key, naturalOrder()); }
    static <T, U> Comparator<T> comparing(Function<T, U> key, Comparator<U> order) { return (a, b) -> order.compare(key.apply(a), key.apply(b)); }
    static <T> Comparator<T> comparingInt(ToIntFunction<T> key) { return comparing(key::applyAsInt); }
    static <T> Comparator<T> comparingLong(ToLongFunction<T> key) { return comparing(key::applyAsLong); }
    static <T> Comparator<T> comparingDouble(ToDoubleFunction<T> key) { return comparing(key::applyAsDouble); }
}

@java.util.Optional @java.util.OptionalInt @java.util.OptionalDouble
final class Optional<T> {
    T value;

    private Optional(T value) { this.value = value; }
    static <T> Optional<T> empty() { return new Optional<>(null); }
    static <T> Optional<T> of(T value) { return new Optional<>(Objects.requireNonNull(value)); }
    static <T> Optional<T> ofNullable(T value) { return new Optional<>(value); }
    boolean isPresent() { return value != null; }
    boolean isEmpty() { return value == null; }
    T get() { return orElseThrow(); }
    int getAsInt() { return (Integer) get(); }
    double getAsDouble() { return (Double) get(); }
    T orElse(T other) { return value != null ? value : other; }
    T orElseGet(Supplier<T> other) { return value != null ? value : other.get(); }
    T orElseThrow() { return orElseThrow(() -> new NoSuchElementException("No value present")); }
    T orElseThrow(Supplier<Throwable> failure) { if (value == null) throw failure.get(); return value; }
    void ifPresent(Consumer<T> action) { if (value != null) action.accept(value); }
    void ifPresentOrElse(Consumer<T> action, Runnable other) { if (value != null) action.accept(value); else other.run(); }
    Optional<T> filter(Predicate<T> test) { return value != null && test.test(value) ? this : empty(); }
    <U> Optional<U> map(Function<T, U> change) { return new Optional<>(value == null ? null : change.apply(value)); }
    boolean equals(Object other) { return other instanceof Optional that && Objects.equals(value, that.value); }
    String toString() { return value == null ? "Optional.empty" : "Optional[" + value + "]"; }
}
