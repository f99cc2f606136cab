package dev.setpoint.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Outcome;
import dev.setpoint.service.Verification;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Measure a finished run's tree again from scratch, and compare with its record.")
final class VerifyCommand implements Subcommand {
    @Mixin
    RunName name = new RunName();

    @Override
    public int run(Console console) throws IOException {
        RunState run = name.find(console);
        Verification.Judgement judgement = new Verification(console.host(), console, console::working).verify(run);
        ObjectNode line = Summary.result(judgement.stop())
                .put("run", run.folder().id())
                .put(
                        "branch",
                        run.branch().name().isEmpty() ? null : run.branch().name())
                .put("turns", run.spent().turns());
        return CheckCommand.show(judgement, line, judgement.stop().outcome() != Outcome.CONVERGED, console);
    }
}
