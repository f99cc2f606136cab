package dev.setpoint.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Assignment;
import dev.setpoint.control.Deviation;
import dev.setpoint.control.Deviation.Band;
import dev.setpoint.control.Signal;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Json;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.workflow.Note;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Shows a journal's events, the same way as they happen and afterwards. */
final class EventView {
    private static final int GREENS_BEFORE_ONE_LINE = 3;

    /** The rows of a report that hold nothing but somebody else's words. */
    private static final Set<String> QUOTED = Set.of("Goal", "Task", "File", "Replaces");

    private final Console console;
    private int greens;

    EventView(Console console) {
        this.console = console;
    }

    /** A step's line. */
    static String step(String label, Style style) {
        return "· " + style.words(Words.line(label, 300));
    }

    void show(RunFolder run, Event event) {
        Style style = console.style();
        if (event instanceof Event.Opened opened) {
            String goal = opened.request().path("goal").asText();
            console.say(style.after(
                    style.words("Run") + " " + run.id(), style::bold, ": " + Words.line(Style.safe(goal), 200)));
            console.emit("started", Map.of("run", run.id(), "goal", goal));
        } else if (event instanceof Event.Resumed) {
            console.say(style.bold(style.flow(style.words("Run " + run.id() + " is taken up again."), 0)));
            console.emit("resumed", Map.of("run", run.id()));
        } else if (event instanceof Event.Began began) {

            console.emit("step", Map.of("step", began.key(), "label", began.label()));

        } else if (event instanceof Event.Replied reply) {
            console.say(style.quote(
                    style.words(Words.label(reply.verb())),
                    (reply.text().isEmpty() ? "" : reply.text() + " ") + "(" + style.words(reply.by()) + ")"));
            console.emit("reply", reply);
        } else if (event instanceof Event.Noted noted) {
            Note.in(event).ifPresent(note -> show(noted.key(), note));
        }
    }

    private void show(String key, Note note) {
        Style style = console.style();
        if (note instanceof Note.Notice notice) {
            console.say(String.join("\n", Columns.wrap(style.words(notice.text()), style.width())));
            console.emit("notice", notice);
        } else if (note instanceof Note.Control control) {
            console.say(console.json() ? "" : render(control.signal()));
            console.emit("signal", ((ObjectNode) Json.tree(control.signal())).put("measured", control.measured()));
        } else if (note instanceof Note.Report report) {
            console.say(console.json() ? "" : render(report));
            console.emit("report", report);
        } else if (note instanceof Note.Placed placed) {
            console.say(style.dim("  " + style.words(placed.step() + " is on the worker " + placed.worker())));
            console.emit("placed", placed);
        } else if (note instanceof Note.Candidate candidate) {
            StabilityView.show(candidate.assessment(), console);
        } else if (note instanceof Note.Staged stage) {
            console.say(style.heading(style.words("Stage: " + stage.position())));
            console.emit("stage", stage);
        } else if (note instanceof Note.Turn turn && !turn.tree().isEmpty()) {

            if (turn.answer().ending() == Answer.Ending.DONE
                    && !turn.answer().text().isBlank()
                    && turn.role().equals(Assignment.EXECUTOR)) {
                String who = turn.role() + (key.startsWith("unit:") ? " of " + turn.unit() : "");
                console.say(style.dim(style.flow(
                        "  " + style.words(who + " says:") + " "
                                + Words.line(Style.safe(turn.answer().text()), 300),
                        0)));
            }
            console.emit(
                    "turn",
                    Map.of(
                            "step",
                            key.replaceFirst("#.*", ""),
                            "role",
                            turn.role(),
                            "unit",
                            turn.unit(),
                            "attempt",
                            turn.attempt(),
                            "tree",
                            turn.tree(),
                            "answer",
                            turn.answer()));
        }
    }

    private String render(Note.Report report) {
        Style style = console.style();
        String phase =
                Character.toUpperCase(report.phase().charAt(0)) + report.phase().substring(1);
        return style.box(
                report.band(),
                style.words(phase) + " · " + style.words(report.title()),
                report.rows().stream()
                        .map(row -> Map.entry(
                                row.label(), QUOTED.contains(row.label()) ? row.text() : style.words(row.text())))
                        .toList());
    }

    private String render(Signal signal) {
        Style style = console.style();
        Deviation deviation = signal.deviation();
        Band band = deviation.band();
        String colour = style.words(Words.label(band)).toUpperCase(Locale.ROOT);
        String delta = String.format(
                Locale.ROOT, "%.2f %s", deviation.delta(), style.words(Words.label(deviation.category())));
        String expected = style.words(signal.expected());
        String observed = style.words(signal.observed());
        greens = band == Band.GREEN ? greens + 1 : 0;
        if (greens > GREENS_BEFORE_ONE_LINE) {
            String lead = "═ " + Style.safe(signal.step()) + " " + colour + " Δ " + delta;
            String seen = ": " + Words.line(observed, 160);
            int room = Math.max(30, 2 * style.width() - Columns.of(lead + seen) - 20);
            return style.after(
                    lead, text -> style.in(band, text), " · " + Columns.cut(Words.line(expected, 400), room) + seen);
        }
        return style.box(
                band,
                style.words("Control signal " + signal.step() + " · " + signal.phase()),
                List.of(
                        Map.entry("Expected", expected),
                        Map.entry("Observed", observed),
                        Map.entry("Δ", delta + " · " + colour),
                        Map.entry("Correction", style.words(signal.correction())),
                        Map.entry(
                                "Learned",
                                style.words(signal.learned().isEmpty() ? "nothing new" : signal.learned()))));
    }
}
