public class InitializationOrder {
    static int note(String text) { System.out.println(text); return 1; }
    static class Base {
        static final int CONSTANT = 5;
        static int counter = note("base static");
        int field = note("base field");
        Base() { note("base constructor sees " + describe()); }
        int describe() { return -1; }
    }
    static class Derived extends Base {
        static { note("derived static"); }
        int value = 7;
        { note("derived block " + value); }
        Derived() { this(0); note("derived()"); }
        Derived(int value) { note("derived(int)"); }
        int describe() { return value; }
    }

    public static void main(String[] args) throws Exception {
        Lab.show(Base.CONSTANT);
        new Derived();
        new Derived(1);
    }
}
