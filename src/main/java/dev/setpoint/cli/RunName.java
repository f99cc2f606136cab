package dev.setpoint.cli;

import dev.setpoint.service.Archive;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** Which run a command acts on. */
final class RunName {
    @Parameters(arity = "0..1", paramLabel = "RUN", description = "Default: this repository's latest.")
    @Nullable
    String name;

    RunState find(Console console) throws IOException {
        return new Archive(console.host()).find(name);
    }
}
