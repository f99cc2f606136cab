package dev.setpoint.workspace;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A program to run in a workspace.
 *
 * @param folder where it starts, relative to the workspace's root
 * @param input all of its standard input
 * @param errors takes standard error; null to merge that into {@code output}
 * @param readable host paths that it needs to read besides the usual toolchains
 * @param abandon polled while it runs; true ends it early
 */
public record Job(
        List<String> command,
        String folder,
        Map<String, String> environment,
        String input,
        Output output,
        @Nullable Output errors,
        List<Path> readable,
        Duration timeout,
        BooleanSupplier abandon) {

    /** How a job ended. {@code code} means something only if it exited by itself. */
    public record Exit(int code, boolean timedOut, boolean abandoned) {
        public boolean clean() {
            return code == 0 && !timedOut && !abandoned;
        }
    }

    /** A shell command with no input, whose two output streams go to one place. */
    public static Job shell(
            String command,
            String folder,
            Map<String, String> environment,
            Output output,
            List<Path> readable,
            Duration timeout,
            BooleanSupplier abandon) {
        return new Job(
                List.of("/bin/sh", "-c", command), folder, environment, "", output, null, readable, timeout, abandon);
    }
}
