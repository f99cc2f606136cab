package dev.setpoint.workspace;

import java.util.ArrayList;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.nio.file.Path;
import java.lang.management.ManagementFactory;

/** Starts Setpoint again, in a process that outlives this one and hears none of its terminal's signals. */
public final class Twin {
    private Twin() {}

    /** {@code properties} are set for its JVM. All that it prints goes to {@code output}. */
    public static Process start(Host host, Path folder, Map<String, String> properties, List<String> arguments, Path output)
            throws IOException {
        List<String> line = new ArrayList<>(Child.ownGroup(host));
        line.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        line.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        properties.forEach((name, value) -> line.add("-D" + name + "=" + value));
        line.addAll(List.of("-jar", Path.of(System.getProperty("java.class.path")).toAbsolutePath().toString()));
        line.addAll(arguments);
        return new ProcessBuilder(line)
                .directory(folder.toFile())
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
    }
}
