public class InnerClasses {
    int count = 10;
    class Counter {
        int count = 1;
        class Deep { int total() { return count + InnerClasses.this.count + bonus(); } }
    }
    class Special extends Counter { int outer() { return InnerClasses.this.count++; } }
    int bonus() { return 100; }

    public static void main(String[] args) throws Exception {
        InnerClasses outer = new InnerClasses();
        Special special = outer.new Special();
        Lab.show(special.outer(), special.new Deep().total(), outer.count);
    }
}
