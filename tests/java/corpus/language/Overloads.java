import java.util.*;

public class Overloads {
    static String f(int x) { return "int"; }
    static String f(long x) { return "long"; }
    static String f(double x) { return "double"; }
    static String f(Integer x) { return "Integer"; }
    static String f(Object x) { return "Object"; }
    static String f(String x) { return "String"; }
    static String f(int... x) { return "varargs" + x.length; }
    static String g(Object x) { return "Object"; }
    static String g(CharSequence x) { return "CharSequence"; }
    static String g(float x) { return "float"; }

    public static void main(String[] args) throws Exception {
        Object text = "s";
        Lab.show(f('c'), f((byte) 1), f(1L), f(1f), f(Integer.valueOf(1)), f(Long.valueOf(1)), f(text), f("s"), f(), f(1, 2), f(true));
        Lab.show(g(null), g(1L), g("s"), g(1.0), g(new int[0]));
        List<Integer> list = new ArrayList<>(List.of(5, 0, 1));
        list.remove(0);
        list.remove(Integer.valueOf(0));
        Lab.show(list);
    }
}
