package dev.setpoint.cli;

import dev.setpoint.agent.Cast;
import dev.setpoint.control.Reason;
import dev.setpoint.journal.Event;
import dev.setpoint.service.Runs;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "In host mode, show the step that your agent is to take.")
final class NextCommand implements Subcommand {
    @Mixin
    RunName name = new RunName();

    @Override
    public int run(Console console) throws IOException {
        RunState run = name.inHand(console);
        if (!run.settings().text(Setting.AGENT).equals(Cast.HOST)) {
            throw Reason.USAGE.halt("Run " + run.folder().id()
                    + " has an agent of its own. Start one for yours with `setpoint run GOAL --agent host`.");
        }
        if (run.ended().isEmpty()) {
            run = new Runs(console.host(), console).resume(run, Event.Replied.Verb.RESUME, "", Settings.none());
        }
        int exitCode = Summary.ofEnded(run, console);
        return run.hostTurn().isPresent() ? 0 : exitCode;
    }
}
