import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.activemq.broker.BrokerService;

/** Runs the corpus's programs one after another in this JVM, and writes each one's NAME.out. */
final class Recorder {
    private static final long PATIENCE_MILLIS = 60_000;

    public static void main(String[] args) throws Exception {
        PrintStream report = System.out;
        List<String> wanted = List.of(args).subList(1, args.length);
        try (Stream<Path> files = Files.find(Path.of(args[0]), 2, (path, it) -> path.toString().endsWith(".java"))) {
            for (Path file : files.sorted().toList()) {
                String name = file.getFileName().toString().replace(".java", "");
                if (!name.equals("Lab") && (wanted.isEmpty() || wanted.contains(name))) {
                    Files.writeString(file.resolveSibling(name + ".out"), record(file, name));
                    report.println("recorded " + name);
                }
            }
        }
        System.exit(0);
    }

    private static String record(Path file, String name) throws Exception {
        Path input = file.resolveSibling(name + ".in");
        System.setIn(new ByteArrayInputStream(Files.exists(input) ? Files.readAllBytes(input) : new byte[0]));
        if (!file.getParent().endsWith("jms")) {
            return run(name, "one", "2");
        }
        BrokerService broker = new BrokerService();
        broker.setUseJmx(false);
        broker.setUseShutdownHook(false);
        broker.setPersistent(false);
        broker.setSchedulerSupport(true);
        broker.setDataDirectoryFile(Files.createTempDirectory("broker").toFile());
        var connector = broker.addConnector("tcp://127.0.0.1:0");
        broker.start();
        try {
            return run(name, "tcp://127.0.0.1:" + connector.getServer().getSocketAddress().getPort());
        } finally {
            broker.stop();
        }
    }

    /** A program must have joined its threads and closed its connections when its main method ends. */
    private static String run(String name, String... arguments) throws Exception {
        StringBuffer transcript = new StringBuffer();
        PrintStream out = lines(transcript, ""), err = lines(transcript, "! ");
        System.setOut(out);
        System.setErr(err);
        Thread main = new Thread(() -> invoke(name, arguments), "main");
        main.start();
        main.join(PATIENCE_MILLIS);
        if (main.isAlive()) {
            transcript.append("! the program did not end\n");
        }
        return transcript.toString().lines().filter(Recorder::isKept).map(it -> it + "\n").collect(Collectors.joining());
    }

    private static void invoke(String name, String[] arguments) {
        try {
            Class.forName(name).getMethod("main", String[].class).invoke(null, (Object) arguments);
        } catch (InvocationTargetException thrown) {
            System.err.print("Exception in thread \"main\" ");
            thrown.getCause().printStackTrace();
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** GlassMQ's stack traces show only the program's own frames. */
    private static boolean isKept(String line) {
        return !line.matches("! \t+(at (java\\.|org\\.apache\\.|Recorder\\.).*|\\.\\.\\. \\d+ more)");
    }

    private static PrintStream lines(StringBuffer transcript, String prefix) {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        OutputStream sink = new OutputStream() {
            @Override
            public void write(int next) {
                line.write(next);
                if (next == '\n') {
                    transcript.append(prefix + line.toString(StandardCharsets.UTF_8));
                    line.reset();
                }
            }
        };
        return new PrintStream(sink, true, StandardCharsets.UTF_8);
    }
}
