package dev.setpoint.cli;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.service.Archive;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Bring a run's changes into your files: all or nothing, leaving the index alone.")
final class ApplyCommand implements Subcommand {
    @Mixin
    RunName name = new RunName();

    @Option(names = "--unverified", description = "Take the best attempt of a run that did not converge.")
    boolean unverified;

    @Override
    public int run(Console console) throws IOException {
        RunState run = name.find(console);
        String state = Summary.state(run);
        if (!state.equals("converged") && !unverified) {
            throw Reason.USAGE.halt("Run " + run.folder().id() + " is " + state
                    + ", so its work is not verified. Resume it, or take its best attempt with --unverified.");
        }
        List<String> written = new Archive(console.host()).apply(run);
        console.tell(
                written.isEmpty()
                        ? "Your files already have all of this run's changes."
                        : "Applied to " + run.request().checkout() + ": " + Words.some(written)
                                + ". Nothing was staged or committed.");
        console.emit("applied", Map.of("run", run.folder().id(), "files", written));
        return 0;
    }
}
