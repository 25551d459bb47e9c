public class SlowInitializer {
    static class Shared {
        static String value;
        static {
            Lab.attempt(() -> Thread.sleep(200));
            value = Peer.PREFIX + "ready";
        }
    }
    static class Peer { static final String PREFIX = Shared.value + " then "; }

    public static void main(String[] args) throws Exception {
        Thread first = new Thread(() -> Shared.value.length());
        first.start();
        Thread.sleep(50);
        Lab.show(Shared.value);
        first.join();
    }
}
