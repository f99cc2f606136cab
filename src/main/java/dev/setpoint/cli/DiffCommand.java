package dev.setpoint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.setpoint.agent.Assignment;
import dev.setpoint.control.Deviation;
import dev.setpoint.control.Reason;
import dev.setpoint.service.Archive;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Show what a run changed, without your own uncommitted work.")
final class DiffCommand implements Subcommand {
    @Mixin
    RunName name = new RunName();

    @Option(
            names = "--attempt",
            paramLabel = "N",
            description = "Show that attempt as the agent left it, not the best one.")
    @Nullable
    Integer attempt;

    @Option(names = "--stat", description = "Show only which files changed, and how much.")
    boolean stat;

    @Override
    public int run(Console console) throws IOException {
        RunState run = name.find(console);
        String tree = attempt == null
                ? run.work()
                : run.turns().values().stream()
                        .filter(turn -> Objects.equals(attempt, turn.attempt())
                                && turn.role().equals(Assignment.EXECUTOR)
                                && !turn.tree().isEmpty())
                        .map(Note.Turn::tree)
                        .reduce((first, second) -> second)
                        .orElseThrow(
                                () -> Reason.USAGE.halt("Run " + run.folder().id() + " has no attempt " + attempt
                                        + "; it made " + run.attempts() + "."));
        byte[] diff = new Archive(console.host())
                .store(run)
                .diff(
                        run.request().start().tree(),
                        tree,
                        stat ? List.of("--stat") : List.of("--patch", "--binary"),
                        List.of());
        if (console.json()) {
            console.emit("diff", Map.of("run", run.folder().id(), "diff", new String(diff, UTF_8)));
        } else {
            console.pass(diff, line -> painted(line, console.style()));
        }
        return 0;
    }

    private static String painted(String line, Style style) {
        if (line.startsWith("diff ") || line.startsWith("+++ ") || line.startsWith("--- ")) {
            return style.bold(line);
        }
        if (line.startsWith("@@")) {
            return style.accent(line);
        }
        return line.startsWith("+")
                ? style.in(Deviation.Band.GREEN, line)
                : line.startsWith("-") ? style.in(Deviation.Band.RED, line) : line;
    }
}
