package dev.setpoint.workspace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a process so that it cannot outlive Setpoint, and nothing that it starts outlives it. */
final class Child {
    /**
     * The command leads a process group, in which a watchdog reads a pipe from this JVM. When the pipe closes, because
     * we close it or because the JVM died in any way, the watchdog kills the group.
     */
    private static final String WATCHED =
            "exec 3<&0; (read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec \"$@\" <\"$0\" 3<&-";
    /** Without setsid, as on macOS, job control makes the group. */
    private static final String GROUPED = "set -m; \"$@\" <&0 & set +m; wait $!";

    private static final long POLL_MILLIS = 50;
    private static final long DRAIN_MILLIS = 2000;

    private Child() {}

    /** The calling thread waits for the process, which matters: bubblewrap dies with the thread that started it. */
    static Job.Exit run(Host host, List<String> command, Path folder, Path input, Job job) throws IOException {
        List<String> line = new ArrayList<>(leadingAGroup(host));
        line.addAll(List.of("/bin/sh", "-c", WATCHED, input.toString()));
        line.addAll(command);
        Output errors = job.errors();
        ProcessBuilder builder =
                new ProcessBuilder(line).directory(folder.toFile()).redirectErrorStream(errors == null);
        builder.environment().clear();
        builder.environment().putAll(job.environment());
        Process process = builder.start();
        Thread out = job.output().drain(process.getInputStream());
        Thread err = errors == null ? out : errors.drain(process.getErrorStream());
        long deadline = System.nanoTime() + job.timeout().toNanos();
        boolean timedOut = false;
        boolean abandoned = false;
        try {
            while (!timedOut && !abandoned && !process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                abandoned = job.abandon().getAsBoolean();
                timedOut = !abandoned && System.nanoTime() - deadline >= 0;
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            abandoned = true;
        } finally {
            // Agents put their commands in groups of their own, which the watchdog would miss.
            List<ProcessHandle> descendants =
                    process.isAlive() ? process.descendants().toList() : List.of();
            process.getOutputStream().close();
            descendants.stream().filter(child -> !isWatchdog(child)).forEach(ProcessHandle::destroyForcibly);
            process.toHandle().destroyForcibly();
        }
        return new Job.Exit(await(process, out, err), timedOut, abandoned);
    }

    /** What to put before a command so that it leads a process group. */
    static List<String> leadingAGroup(Host host) {
        return host.which("setsid")
                .map(setsid -> List.of(setsid.toString()))
                .orElse(List.of("/bin/bash", "-c", GROUPED, "bash"));
    }

    private static boolean isWatchdog(ProcessHandle process) {
        return process.info()
                .arguments()
                .map(arguments -> List.of(arguments).contains(WATCHED))
                .orElse(false);
    }

    /** The exit code, once the process has ended and its output is read. */
    static int await(Process process, Thread... readers) throws IOException {
        try {
            int code = process.waitFor();
            for (Thread reader : readers) {
                reader.join(DRAIN_MILLIS);
            }
            return code;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }

    interface Piping {
        void run() throws IOException;
    }

    static Thread inBackground(Piping piping) {
        Thread thread = new Thread(() -> {
            try {
                piping.run();
            } catch (IOException closed) {
                // The other end is gone, and its exit code says why.
            }
        });
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
