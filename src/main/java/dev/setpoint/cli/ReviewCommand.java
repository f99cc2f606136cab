package dev.setpoint.cli;

import dev.setpoint.service.Order;
import dev.setpoint.service.Runs;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Have an architect, a security reviewer and a code reviewer judge the working tree.")
final class ReviewCommand implements Subcommand {
    @Parameters(paramLabel = "GOAL", arity = "0..1", description = "What the change is meant to do, in quotes.")
    String goal = "review the change, which is to do what its code and tests show that it is for";

    @Option(names = "--base", paramLabel = "REV", description = "Review what has changed since it. Default: HEAD.")
    String base = "HEAD";

    @Option(names = "--fix", description = "Have the findings mended and reviewed again; the fixes become a branch.")
    boolean fix;

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public int run(Console console) throws IOException {
        Settings flags = options.settings().with(Setting.WORKFLOW, fix ? ":review-fix" : ":review");
        return Summary.ofEnded(
                new Runs(console.host(), console).start(new Order(goal, "", "", "", base, false, true), flags),
                console);
    }
}
