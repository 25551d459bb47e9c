import java.util.function.*;

public class Shadowing {
    static int x = 1;
    int y = 2;
    static class Message { public String toString() { return "mine"; } }
    static class Base { protected int z = 3; static int shared = 4; int twice() { return z * 2; } }
    static class Child extends Base {
        int z = 5;
        int all(int z) { return z + this.z + super.z + twice() + shared + x; }
        Supplier<Integer> later() { return super::twice; }
    }
    interface Greeter { default String greet() { return "hello"; } }
    static class Polite implements Greeter { public String greet() { return Greeter.super.greet() + ", please"; } }

    public static void main(String[] args) throws Exception {
        int x = Shadowing.x + 10;
        { int inner = x++; Lab.show(inner); }
        { String inner = "again"; Lab.show(inner); }
        Child child = null;
        Lab.show(x, new Message(), new Child().all(100), child.shared, new Child().later().get(), new Polite().greet(), int.class, String[].class.getName());
    }
}
