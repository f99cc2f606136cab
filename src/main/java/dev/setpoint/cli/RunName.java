package dev.setpoint.cli;

import dev.setpoint.service.Archive;
import dev.setpoint.service.Hosting;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** Which run a command acts on. */
final class RunName {
    @Parameters(arity = "0..1", paramLabel = "RUN", description = "Default: this repository's latest.")
    @Nullable
    String name;

    /** Like {@link #find}, but a run that waits for the host comes before a later one. */
    RunState inHand(Console console) throws IOException {
        return Hosting.current(console.host(), name);
    }

    RunState find(Console console) throws IOException {
        return new Archive(console.host()).find(name);
    }
}
