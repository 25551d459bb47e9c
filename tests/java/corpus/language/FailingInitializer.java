public class FailingInitializer {
    static class Settings {
        static int port = Integer.parseInt("none");
    }

    public static void main(String[] args) throws Exception {
        try {
            Lab.show(Settings.port);
        } catch (ExceptionInInitializerError e) {
            Lab.show(e, e.getCause());
        }
    }
}
