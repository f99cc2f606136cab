package dev.setpoint.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.setpoint.agent.Assignment;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Journal;
import dev.setpoint.plan.Glob;
import dev.setpoint.workflow.HostTurn;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Secrets;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The file from which a host's hooks learn of the step in hand, without starting Setpoint. It exists only while the host
 * has a step to take. Each line is a name, a tab and a value.
 */
record Beacon(Path file) {
    private static final int MOST_CALLS = 2000;

    static Beacon of(Store store) {
        return new Beacon(
                store.host().state().resolve("host").resolve(store.folder().getFileName()));
    }

    void light(RunState run, HostTurn step) throws IOException {
        Note.Turn turn = step.turn();
        List<String> lines = new ArrayList<>(
                List.of(
                        "root\t" + run.request().checkout(),
                        "run\t" + run.folder().id(),
                        "step\t" + step.key(),
                        "role\t" + turn.role(),
                        "unit\t" + turn.unit(),
                        "phase\t" + step.remit().phase(),
                        "expected\t" + Words.line(step.remit().expected(), 400),
                        "rules\t"
                                + Words.line(
                                        Assignment.rules(new String(run.folder().load(turn.brief()), UTF_8)), 2000),
                        "reviewer-rules\tYou are a fresh reviewer. Read, change nothing, judge only from the brief and the code, and answer in the brief's format."));
        step.remit().locked().stream()
                .filter(path -> !path.contains("\n"))
                .forEach(path -> lines.add("locked\t" + path));
        step.remit().writes().forEach(glob -> lines.add("writes\t" + Words.line(Glob.posix(glob), 2000)));
        if (!Assignment.writes(turn.role())) {
            lines.add("readonly\ttrue");
        }
        String text = String.join("\n", lines) + "\n";
        if (!text.equals(Disk.text(file))) {
            forgetCounters();
            Disk.replace(file, text.getBytes(UTF_8));
        }
    }

    /** The run that it is lit for. */
    Optional<String> run() throws IOException {
        return Disk.text(file)
                .lines()
                .filter(line -> line.startsWith("run\t"))
                .map(line -> line.substring(4))
                .findFirst();
    }

    /** Another run's is left alone. */
    void putOut(RunState run) throws IOException {
        if (belongsTo(run)) {
            Files.deleteIfExists(file);
            forgetCounters();
        }
    }

    /** Journals the tool calls that the hooks saw during {@code step}. */
    void collect(RunState run, HostTurn step, Journal journal, Secrets secrets) throws IOException {
        List<String[]> calls = Disk.text(Path.of(file + ".calls"))
                .lines()
                .filter(line -> belongsTo(run))
                .map(line -> secrets.redact(line).split("\t", 3))
                .filter(call -> call.length == 3)
                .limit(MOST_CALLS)
                .toList();
        for (int i = 0; i < calls.size(); i++) {
            String[] call = calls.get(i);
            step.observed(
                    journal, i + 1, call[2], call[1].isEmpty() ? List.of() : List.of(call[1]), call[0].equals("ok"));
        }
    }

    private boolean belongsTo(RunState run) {
        try {
            return run().equals(Optional.of(run.folder().id()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void forgetCounters() throws IOException {
        for (Path other : Disk.list(requireNonNull(file.getParent()))) {
            if (other.toString().startsWith(file + ".")) {
                Files.deleteIfExists(other);
            }
        }
    }
}
