package dev.setpoint.workspace;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Processes that the user asks for outside any workspace, and so outside the sandbox. */
public final class Outside {

    private static final File NOTHING = new File("/dev/null");

    private Outside() {}

    /** Runs a job that has no input in {@code folder}, and ends whatever it leaves running. */
    public static Job.Exit run(Host host, Path folder, Job job) throws IOException {
        return Child.run(host, job.command(), folder, NOTHING.toPath(), job);
    }

    /** Starts this very build of Setpoint again, with no terminal, so that it outlives this process and its shell. */
    public static Process detach(Host host, List<String> arguments, Path output, String... jvmOptions)
            throws IOException {
        List<String> line = new ArrayList<>(Child.leadingAGroup(host));
        line.addAll(List.of(
                "nohup", Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        line.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        line.addAll(List.of(jvmOptions));
        line.addAll(List.of("-Dsetpoint.columns=0", "-jar", System.getProperty("java.class.path")));
        line.addAll(arguments);
        return new ProcessBuilder(line)
                .directory(host.folder().toFile())
                .redirectInput(NOTHING)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
    }
}
