import java.util.*;

public class AnonymousClasses {
    static abstract class Task {
        String label;
        Task(String label) { this.label = label; prepare(); }
        abstract void prepare();
    }
    String field = "field";
    Runnable nested(String parameter) {
        return new Runnable() {
            int runs;
            public void run() {
                new Object() { void tell() { Lab.show(field, parameter, ++runs, getClass().getName()); } }.tell();
            }
        };
    }

    public static void main(String[] args) throws Exception {
        String name = "captured";
        Task task = new Task("given") { void prepare() { Lab.show(name, label); } };
        Runnable runnable = new AnonymousClasses().nested("parameter");
        runnable.run();
        runnable.run();
        Thread thread = new Thread("worker") { public void run() { Lab.show(name, getName()); } };
        thread.start();
        thread.join();
        Lab.show(new ArrayList<String>() {{ add(name); }});
    }
}
