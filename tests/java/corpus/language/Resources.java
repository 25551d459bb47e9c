import java.io.*;
import java.util.*;

public class Resources {
    static class Door implements AutoCloseable {
        final String name;
        Door(String name) { this.name = name; Lab.show("open", name); }
        public void close() { Lab.show("close", name); if (name.equals("b")) throw new IllegalStateException("stuck"); }
    }

    public static void main(String[] args) throws Exception {
        try (Door a = new Door("a"); Door b = new Door("b"); Door none = null) {
            throw new IOException("inside");
        } catch (IOException e) {
            Lab.show(e, Arrays.toString(e.getSuppressed()));
        } finally {
            Lab.show("finally");
        }
        Door c = new Door("c");
        try (c) {
            return;
        }
    }
}
