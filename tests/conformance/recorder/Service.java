import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Answers one case after another, so that a caller with many pays for one JVM. Started by `record --serve`.
 *
 * A case on standard input ends with the line ".". Its answer is its text with the results of one run, then
 * ". lag MS" or, if the run could not finish, ". stuck REASON". After that the JVM exits, as threads may be left over.
 */
public final class Service {
    private static final long BLOCKED_MS = 8_000;

    public static void main(String[] args) throws Exception {
        PrintStream out = new PrintStream(System.out, false, StandardCharsets.UTF_8);
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Run.warmUp();
        // ActiveMQ prints the stack traces of some exceptions that cases provoke on purpose.
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        System.setOut(System.err);
        List<String> source = new ArrayList<>();
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            if (!line.equals(".")) {
                source.add(line);
            } else if (answer(source, out)) {
                source.clear();
            } else {
                break;
            }
        }
        Runtime.getRuntime().halt(0);
    }

    private static boolean answer(List<String> source, PrintStream out) {
        Run run = new Run(BLOCKED_MS);
        String reason = null;
        try {
            run.execute(source, true);
        } catch (Exception e) {
            reason = String.valueOf(e.getMessage()).replace('\n', ' ');
        }
        run.text.forEach(out::println);
        out.println(reason == null ? ". lag " + run.lagMs : ". stuck " + reason);
        out.flush();
        return reason == null;
    }
}
