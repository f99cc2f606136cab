package dev.setpoint.cli;

import dev.setpoint.service.Order;
import dev.setpoint.service.Runs;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Make the working tree's build, types, lint and tests pass; any fixes become a branch.")
final class QaCommand implements Subcommand {
    @Option(
            names = "--check",
            paramLabel = "CMD",
            description = "Only this must pass, and nothing else may get worse. Repeatable.")
    List<String> checks = new ArrayList<>();

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public int run(Console console) throws IOException {
        Settings flags = options.settings().with(Setting.WORKFLOW, ":qa").with(Setting.CHECKS, checks);
        return Summary.ofEnded(
                new Runs(console.host(), console).start(Order.of("make the failing checks pass"), flags), console);
    }
}
