public class Inheritance {
    static abstract class Shape {
        String name = "shape";
        abstract double area();
        static String kind() { return "static shape"; }
        private String secret() { return "shape's"; }
        public String toString() { return getClass().getSimpleName() + " " + area() + " " + secret(); }
    }
    static class Square extends Shape {
        String name = "square";
        int side;
        Square(int side) { this.side = side; }
        double area() { return side * side; }
        String secret() { return "square's"; }
    }
    static class Cube extends Square {
        Cube() { super(2); }
        double area() { return 6 * super.area(); }
    }

    public static void main(String[] args) throws Exception {
        Shape shape = new Cube();
        Lab.show(shape, new Square(3), shape.name, ((Square) shape).name, Cube.kind(), shape instanceof Square, shape.getClass().getName());
    }
}
