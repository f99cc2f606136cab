package dev.setpoint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.setpoint.agent.Replay;
import dev.setpoint.brief.Tokens;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.Json;
import dev.setpoint.service.Archive;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Show a run's steps and control signals.")
final class LogCommand implements Subcommand {
    @Mixin
    RunName name = new RunName();

    @Option(names = "--briefs", description = "Show exactly what each role was told instead.")
    boolean briefs;

    @Option(names = "--recording", description = "Print the run's turns as a file for --agent replay:FILE instead.")
    boolean recording;

    @Override
    public int run(Console console) throws IOException {
        RunState run = name.find(console);
        if (recording) {
            Replay.Recording turns = recording(run, new Archive(console.host()).store(run));
            console.pass((console.json() ? Json.text(turns) + "\n" : Json.indented(turns)).getBytes(UTF_8));
        } else if (briefs) {
            for (Note.Turn turn : run.turns().values()) {
                String brief = new String(run.folder().load(turn.brief()), UTF_8);
                int tokens = Tokens.count(brief);
                console.say(console.style()
                                .bold("═ " + turn.role() + " of " + turn.unit() + ", attempt " + turn.attempt() + ", "
                                        + Words.count(tokens, "token"))
                        + "\n" + Style.safe(brief));
                console.emit(
                        "brief",
                        Map.of(
                                "role",
                                turn.role(),
                                "unit",
                                turn.unit(),
                                "tokens",
                                tokens,
                                "attempt",
                                turn.attempt(),
                                "brief",
                                brief));
            }
        } else {
            for (Event event : Journal.read(run.folder())) {
                if (event instanceof Event.Ended ended) {
                    console.say(Summary.headline(ended.stop(), console.style()));
                    console.emit(
                            "ended",
                            Summary.result(ended.stop())
                                    .put("run", run.folder().id())
                                    .retain("outcome", "reason", "message", "run"));
                } else if (event instanceof Event.Began began && !console.json()) {
                    console.say(console.style().dim("· " + Words.line(Style.safe(began.label()), 300)));
                } else {
                    console.show(run.folder(), event);
                }
            }
        }
        return 0;
    }

    private static Replay.Recording recording(RunState run, Store store) throws IOException {
        List<Replay.Take> takes = new ArrayList<>();
        for (Note.Turn turn : run.turns().values()) {
            byte[] patch = store.diff(
                    turn.from().tree(),
                    turn.tree().isEmpty() ? turn.from().tree() : turn.tree(),
                    List.of("--patch", "--binary"),
                    List.of());
            takes.add(new Replay.Take(
                    turn.role(), turn.unit(), turn.attempt(), turn.answer().text(), new String(patch, UTF_8)));
        }
        return new Replay.Recording(takes);
    }
}
