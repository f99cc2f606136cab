package dev.setpoint.cli;

import dev.setpoint.control.Reason;
import dev.setpoint.service.Order;
import dev.setpoint.service.Runs;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Answer one question at a time until an idea is clear enough to build.")
final class InterviewCommand implements Subcommand {
    @Parameters(paramLabel = "GOAL", description = "The idea, in quotes. It may be vague.")
    String goal = "";

    @Option(names = "--quick", description = "Until the ambiguity is 0.30, in at most 5 questions.")
    boolean quick;

    @Option(names = "--standard", description = "Until 0.20, in at most 12. The default.")
    boolean standard;

    @Option(names = "--deep", description = "Until 0.15, in at most 20.")
    boolean deep;

    @Option(
            names = {"--depth", "--interview-depth"},
            paramLabel = "DEPTH",
            description = "quick, standard or deep.")
    String depth = "";

    @Option(names = "--fresh", description = "Start anew, even if an unfinished interview has this goal.")
    boolean fresh;

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public int run(Console console) throws IOException {
        List<String> depths = Stream.of(quick ? "quick" : "", standard ? "standard" : "", deep ? "deep" : "", depth)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        if (depths.size() > 1) {
            throw Reason.USAGE.halt("Give one depth, not " + String.join(" and ", depths) + ".");
        }
        Settings flags = options.settings()
                .with(Setting.WORKFLOW, ":interview")
                .with(Setting.INTERVIEW_DEPTH, depths.isEmpty() ? null : depths.getFirst());
        return Summary.ofEnded(
                new Runs(console.host(), console).start(new Order(goal, "", "", "", "", false, fresh), flags), console);
    }
}
