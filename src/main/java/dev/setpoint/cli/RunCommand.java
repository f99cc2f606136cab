package dev.setpoint.cli;

import dev.setpoint.control.Reason;
import dev.setpoint.service.Order;
import dev.setpoint.service.Runs;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Take a goal to a verified branch.")
final class RunCommand implements Subcommand {
    @Parameters(
            paramLabel = "GOAL",
            description =
                    "What to achieve, in quotes, or an issue's URL. A good goal names the domain, the key features and the constraints.")
    String goal = "";

    @Option(
            names = "--check",
            paramLabel = "CMD",
            description = "A command that must pass. Repeatable. If it fails now, nothing is planned.")
    List<String> checks = new ArrayList<>();

    @Option(
            names = "--workflow",
            paramLabel = "NAME",
            description =
                    "correct, quick, full, gated, sprint, autopilot, team, or your own. Default: one of the first three.")
    @Nullable
    String workflow;

    @Option(names = "--plan", paramLabel = "FILE", description = "Run your own plan: a Markdown checklist, or TOML.")
    String plan = "";

    @Option(
            names = "--plan-only",
            description = "Stop once there is a plan, which you can edit; resume carries it out.")
    boolean planOnly;

    @Option(names = "--held-out", description = "Also have acceptance tests written that the executor can't read.")
    boolean heldOut;

    @Option(
            names = "--context",
            paramLabel = "STRATEGY",
            description = "What an attempt is told of earlier ones: handoff (the default), compaction or reset.")
    @Nullable
    String context;

    @Option(
            names = "--spec",
            paramLabel = "FILE",
            description = "Build from this specification; autopilot then writes none.")
    String spec = "";

    @Option(
            names = "--interview-depth",
            paramLabel = "DEPTH",
            description = "Of autopilot's interview: quick (the default), standard or deep.")
    @Nullable
    String interviewDepth;

    @Option(names = "--fresh", description = "Start anew, even if an unfinished run has this goal.")
    boolean fresh;

    @Mixin
    Detachment detachment = new Detachment();

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public int run(Console console) throws IOException {
        if (workflow != null && workflow.startsWith(":")) {
            throw Reason.USAGE.halt(
                    "There is no workflow called \"" + workflow + "\". `setpoint help run` lists them.");
        }
        Settings flags = options.settings()
                .with(Setting.CHECKS, checks)
                .with(Setting.WORKFLOW, workflow)
                .with(Setting.INTERVIEW_DEPTH, interviewDepth)
                .with(Setting.HELD_OUT, heldOut ? true : null)
                .with(Setting.CONTEXT, context);
        return Summary.ofEnded(
                new Runs(console.host(), console).start(new Order(goal, plan, spec, "", "", planOnly, fresh), flags),
                console);
    }
}
