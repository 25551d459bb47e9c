import java.util.*;

public class FluentBuilder {
    static class Request {
        private final String to;
        private final int tries;
        private Request(Builder builder) { to = builder.to; tries = builder.tries; }
        static class Builder {
            private String to = "nowhere";
            private int tries;
            Builder to(String to) { this.to = to; return this; }
            Builder tries(int tries) { this.tries = tries; return this; }
            Request build() { return new Request(this); }
        }
    }
    enum Registry { INSTANCE; private final Map<String, Runnable> actions = new HashMap<>(); }

    public static void main(String[] args) throws Exception {
        Request request = new Request.Builder().to("q").tries(2).build();
        Registry.INSTANCE.actions.put("go", () -> Lab.show(request.to, request.tries));
        Registry.INSTANCE.actions.getOrDefault("go", () -> Lab.show("none")).run();
        Runnable chosen = args.length > 1 ? () -> Lab.show("many") : () -> Lab.show("few");
        chosen.run();
        Thread thread = new Thread(args.length > 1 ? chosen : () -> Lab.show("never"));
        thread.start();
        thread.join();
    }
}
