package dev.setpoint.cli;

import dev.setpoint.control.Reason;
import dev.setpoint.service.Runs;
import dev.setpoint.settings.Setting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Take a goal with a failing check to a verified branch.")
final class RunCommand implements Subcommand {
    @Parameters(paramLabel = "GOAL", description = "What to achieve, in quotes.")
    String goal = "";

    @Option(
            names = "--check",
            paramLabel = "CMD",
            description = "A command that must pass. Repeatable. Default: the project's tests.")
    List<String> checks = new ArrayList<>();

    @Option(names = "--workflow", paramLabel = "NAME", description = "correct, which is the default.")
    String workflow = "correct";

    @Option(names = "--fresh", description = "Start anew, even if an unfinished run has this goal.")
    boolean fresh;

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public int run(Console console) throws IOException {
        if (!workflow.equals("correct")) {
            throw Reason.USAGE.halt(
                    "There is no workflow called \"" + workflow + "\". Use correct, or leave --workflow out.");
        }
        return Summary.ofEnded(
                new Runs(console.host(), console).start(goal, options.settings().with(Setting.CHECKS, checks), fresh),
                console);
    }
}
