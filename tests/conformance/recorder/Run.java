import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One run of one case, on a new broker. */
final class Run {
    /** The text of the case so far, with this run's results filled in. */
    final List<String> text = new ArrayList<>();
    /** The time spent outside `sleep`, all of which the case takes to be none. */
    long lagMs;
    private final long blockedMs;

    /** A call that takes `blockedMs` longer than it should is taken to block for ever. */
    Run(long blockedMs) {
        this.blockedMs = blockedMs;
    }

    /** Loads ActiveMQ's classes, so that the first case does not pay for that while a timer runs. */
    static void warmUp() throws Exception {
        new Run(60_000).execute(List.of("connect c max-redeliveries=0", "start c", "session s c transacted",
                "producer p s queue:q", "consumer a s queue:q selector=\"x = 1\"", "send p \"m\" @x=1", "commit s",
                "receive a", "rollback s", "browse s queue:ActiveMQ.DLQ", "rows queue:q", "stats queue:q", "close c"),
                false);
    }

    /** With `dropMissing`, a line that names something which is not there is left out instead of being an error. */
    void execute(List<String> source, boolean dropMissing) throws Exception {
        try (Server server = new Server(); Interpreter interpreter = new Interpreter(server)) {
            for (String raw : source) {
                try {
                    text.add(raw.isBlank() || raw.startsWith("#") ? raw : answer(new Line(raw), server, interpreter));
                } catch (CaseError | NumberFormatException e) {
                    if (!(dropMissing && e instanceof Missing)) {
                        throw new CaseError("line " + (text.size() + 1) + ": " + e.getMessage() + "\n  " + raw);
                    }
                }
            }
        }
    }

    private String answer(Line line, Server server, Interpreter interpreter) throws InterruptedException {
        long sleepMs = line.op.equals("sleep") ? Long.parseLong(line.arg(0)) : 0;
        boolean brokerWasUp = server.isStarted();
        long start = System.nanoTime();
        FutureTask<String> task = new FutureTask<>(() -> interpreter.execute(line));
        new Thread(task, "case line").start();
        try {
            String result = task.get(sleepMs + blockedMs, TimeUnit.MILLISECONDS);
            return result == null ? line.call : line.call + " => " + result;
        } catch (TimeoutException e) {
            task.cancel(true);
            throw new CaseError("the call blocks");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof CaseError error ? error : new CaseError(e.getCause().toString());
        } finally {
            if (brokerWasUp) {
                lagMs += (System.nanoTime() - start) / 1_000_000 - sleepMs;
            }
        }
    }
}
