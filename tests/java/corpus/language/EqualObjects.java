import java.util.*;

public class EqualObjects {
    static class Point implements Cloneable {
        int x, y;
        Point(int x, int y) { this.x = x; this.y = y; }
        @Override public boolean equals(Object o) { return o != null && getClass() == o.getClass() && x == ((Point) o).x && y == ((Point) o).y; }
        @Override public int hashCode() { return Objects.hash(x, y); }
        @Override public Point clone() throws CloneNotSupportedException { return (Point) super.clone(); }
    }

    public static void main(String[] args) throws Exception {
        Point point = new Point(1, 2), twin = point.clone();
        Set<Point> set = new HashSet<>(List.of(point, twin));
        twin.x++;
        Lab.show(set.size(), set.contains(new Point(1, 2)), point, point.x, twin.x, Point.class.getName());
    }
}
