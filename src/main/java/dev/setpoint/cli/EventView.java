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
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Shows a journal's events, the same way as they happen and afterwards. */
final class EventView {
    private static final int GREENS_BEFORE_ONE_LINE = 3;

    private final Console console;
    private int greens;

    EventView(Console console) {
        this.console = console;
    }

    void show(RunFolder run, Event event) {
        Style style = console.style();
        if (event instanceof Event.Opened opened) {
            String goal = opened.request().path("goal").asText();
            console.say(style.bold("Run " + run.id()) + ": " + Words.line(Style.safe(goal), 200));
            console.emit("started", Map.of("run", run.id(), "goal", goal));
        } else if (event instanceof Event.Resumed) {
            console.say(style.bold("Run " + run.id()) + " is taken up again.");
            console.emit("resumed", Map.of("run", run.id()));
        } else if (event instanceof Event.Began began) {
            console.working(began.label());
            console.emit("step", Map.of("step", began.key(), "label", began.label()));
        } else if (event instanceof Event.Finished || event instanceof Event.Ended) {
            console.done();
        } else if (event instanceof Event.Replied reply) {
            console.say(style.row(
                    Words.label(reply.verb()),
                    (reply.text().isEmpty() ? "" : reply.text() + " ") + "(" + reply.by() + ")"));
            console.emit("reply", reply);
        } else if (event instanceof Event.Noted noted) {
            Note.in(event).ifPresent(note -> show(noted.key(), note));
        }
    }

    private void show(String key, Note note) {
        if (note instanceof Note.Notice notice) {
            console.say(String.join(
                    "\n", Style.wrap(Style.safe(notice.text()), console.style().width())));
            console.emit("notice", notice);
        } else if (note instanceof Note.Control control) {
            console.say(console.json() ? "" : render(control.signal()));
            console.emit("signal", ((ObjectNode) Json.tree(control.signal())).put("measured", control.measured()));
        } else if (note instanceof Note.Report report) {
            String phase = Character.toUpperCase(report.phase().charAt(0))
                    + report.phase().substring(1);
            console.say(
                    console.json()
                            ? ""
                            : console.style()
                                    .box(
                                            report.band(),
                                            phase + " · " + report.title(),
                                            report.rows().stream()
                                                    .map(row -> Map.entry(row.label(), row.text()))
                                                    .toList()));
            console.emit("report", report);
        } else if (note instanceof Note.Placed placed) {
            console.say(console.style().dim("  " + Style.safe(placed.step() + " is on " + placed.worker())));
            console.emit("placed", placed);
        } else if (note instanceof Note.Candidate candidate) {
            StabilityView.show(candidate.assessment(), console);
        } else if (note instanceof Note.Staged stage) {
            console.say(console.style().bold("Stage: " + Style.safe(stage.position())));
            console.emit("stage", stage);
        } else if (note instanceof Note.Turn turn && !turn.tree().isEmpty()) {
            console.done();
            if (turn.answer().ending() == Answer.Ending.DONE
                    && !turn.answer().text().isBlank()
                    && turn.role().equals(Assignment.EXECUTOR)) {
                console.say(console.style()
                        .dim("  " + turn.role() + " says: "
                                + Words.line(Style.safe(turn.answer().text()), 300)));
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

    private String render(Signal signal) {
        Deviation deviation = signal.deviation();
        Band band = deviation.band();
        String delta = String.format(Locale.ROOT, "%.2f %s", deviation.delta(), Words.label(deviation.category()));
        greens = band == Band.GREEN ? greens + 1 : 0;
        if (greens > GREENS_BEFORE_ONE_LINE) {
            return console.style().in(band, "═ " + signal.step() + " GREEN Δ " + delta) + " · "
                    + Words.line(Style.safe(signal.expected() + ": " + signal.observed()), 200);
        }
        Map<String, String> rows = new LinkedHashMap<>();
        rows.put("Expected", signal.expected());
        rows.put("Observed", signal.observed());
        rows.put("Δ", delta + " · " + band);
        rows.put("Correction", signal.correction());
        rows.put("Learned", signal.learned().isEmpty() ? "nothing new" : signal.learned());
        return console.style().box(band, "Control signal " + signal.step() + " · " + signal.phase(), rows);
    }
}
