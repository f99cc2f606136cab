package dev.setpoint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.setpoint.agent.Replay;
import dev.setpoint.brief.Tokens;
import dev.setpoint.control.Outcome;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.Json;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.journal.Tail;
import dev.setpoint.service.Archive;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Show a run's steps and control signals.")
final class LogCommand implements Subcommand {
    private static final long POLL_NANOS = 100_000_000;

    @Mixin
    RunName name = new RunName();

    @Option(names = "--briefs", description = "Show exactly what each role was told instead.")
    boolean briefs;

    @Option(names = "--recording", description = "Print the run's turns as a file for --agent replay:FILE instead.")
    boolean recording;

    @Option(
            names = {"-f", "--follow"},
            description = "Keep showing the run until it stops, and exit as it does. Ctrl-C leaves it running.")
    boolean follow;

    @Override
    public int run(Console console) throws IOException {
        if (follow && (briefs || recording)) {
            throw Reason.USAGE.halt(
                    "--follow shows steps and signals. Leave out either it, or --briefs and --recording.");
        }
        RunState run = name.find(console);
        if (follow) {
            return follow(run.folder(), console);
        }
        if (recording) {
            Replay.Recording turns = recording(run, new Archive(console.host()).store(run));
            console.pass((console.json() ? Json.text(turns) + "\n" : Json.indented(turns)).getBytes(UTF_8));
        } else if (briefs) {
            for (Note.Turn turn : run.turns().values()) {
                String brief = new String(run.folder().load(turn.brief()), UTF_8);
                int tokens = Tokens.count(brief);
                console.say(console.style()
                                .bold("═ "
                                        + console.style()
                                                .words(turn.role() + " of " + turn.unit() + ", attempt "
                                                        + turn.attempt() + ", " + Words.count(tokens, "token")))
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
            Journal.read(run.folder()).forEach(event -> recount(run.folder(), event, console));
        }
        return 0;
    }

    private static void recount(RunFolder run, Event event, Console console) {
        if (event instanceof Event.Ended ended) {
            console.say(Summary.headline(ended.stop(), console.style()));
            console.emit(
                    "ended",
                    Summary.result(ended.stop()).put("run", run.id()).retain("outcome", "reason", "message", "run"));
        } else {
            console.recount(run, event);
        }
    }

    private static int follow(RunFolder run, Console console) throws IOException {
        Tail tail = new Tail(run);
        List<Event> events = new ArrayList<>();
        // Asked before each read, so that the last read has everything.
        boolean running = run.running();
        tail.read(events::add);
        // The summary gives the last ending.
        events.subList(0, events.size() - (events.getLast() instanceof Event.Ended ? 1 : 0))
                .forEach(event -> recount(run, event, console));
        console.watch(run, events);
        while (running) {
            if (console.interrupted()) {
                console.done();
                console.tell("Run " + run.id() + " goes on in the background.");
                return Outcome.CANCELLED.exitCode();
            }
            LockSupport.parkNanos(POLL_NANOS);
            running = run.running();
            tail.read(event -> {
                events.add(event);
                console.show(run, event);
            });
        }
        return Summary.ofFollowed(new RunState(run, events), console);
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
