package dev.setpoint.cli;

import dev.setpoint.service.PullRequests;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Push a converged run, without your uncommitted work, and open or update its pull request.")
final class PrCommand implements Subcommand {
    @Mixin
    RunName name = new RunName();

    @Option(
            names = "--base",
            paramLabel = "BRANCH",
            description = "What to merge into, or REMOTE/BRANCH. Default: the branch that you were on.")
    @Nullable
    String base;

    @Option(names = "--remote", paramLabel = "NAME", description = "Where to push. Default: where that branch goes.")
    @Nullable
    String remote;

    @Option(names = "--draft", description = "Open it as a draft.")
    boolean draft;

    @Override
    public int run(Console console) throws IOException {
        RunState run = name.find(console);
        new PullRequests(console.host(), console).open(run, PrOptions.of(base, remote, draft));
        return Summary.ofEnded(run, console);
    }
}
