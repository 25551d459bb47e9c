import java.util.*;

public class Records {
    record Order(int id, String item, double price) implements Comparable<Order> {
        Order { if (id < 0) throw new IllegalArgumentException("id " + id); item = item.trim(); }
        Order(int id) { this(id, "none", 0); }
        public int compareTo(Order other) { return other.id - id; }
    }

    public static void main(String[] args) throws Exception {
        Order order = new Order(1, " tea ", 2.5);
        Lab.show(order, order.item(), order.equals(new Order(1, "tea", 2.5)), order.hashCode(), new TreeSet<>(List.of(order, new Order(2))));
        Lab.attempt(() -> new Order(-1));
    }
}
