import java.util.*;

public class Sorting {
    static class Job {
        final String name;
        final int priority;
        Job(String name, int priority) { this.name = name; this.priority = priority; }
        int getPriority() { return priority; }
        public String toString() { return name + priority; }
    }

    public static void main(String[] args) throws Exception {
        List<Job> jobs = new ArrayList<>(List.of(new Job("c", 2), new Job("a", 9), new Job("b", 2), new Job("d", 1)));
        jobs.sort(Comparator.comparing(job -> job.priority));
        Lab.show(jobs);
        jobs.sort(Comparator.comparingInt(Job::getPriority).reversed().thenComparing(job -> job.name));
        Lab.show(jobs);
        Collections.sort(jobs, new Comparator<Job>() { public int compare(Job a, Job b) { return b.name.compareTo(a.name); } });
        Lab.show(jobs);
    }
}
