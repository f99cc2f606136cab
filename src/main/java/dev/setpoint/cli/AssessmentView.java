package dev.setpoint.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Deviation;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Assessment.Evidence;
import dev.setpoint.sensor.integrity.Expectation;
import dev.setpoint.sensor.stability.Aspect;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Shows what is known about a tree: the evidence, what blocks it, and changed expectations, old beside new. */
final class AssessmentView {
    private static final int MOST_SHOWN = 20;

    private AssessmentView() {}

    /** {@code open} is false once everything in it has been decided, and only the evidence still matters. */
    static void show(Assessment assessment, boolean open, Console console) {
        Style style = console.style();
        // Where nothing was there to run, the name says enough. A tool that is missing or broken keeps its row.
        List<Evidence> idle = StabilityView.notRun(assessment).stream()
                .filter(evidence -> evidence.result().matches("no(ne)? [^;]*"))
                .toList();
        section(
                "Evidence",
                assessment.evidence().stream()
                        .filter(evidence -> !idle.contains(evidence))
                        .toList(),
                AssessmentView::describe,
                console);
        if (!idle.isEmpty()) {
            console.say(style.row(
                    "Not run",
                    idle.stream()
                            .flatMap(evidence -> Aspect.of(evidence.criterion()).stream())
                            .map(Words::label)
                            .collect(joining(", "))));
        }
        if (open) {
            section("Blocked by", assessment.findings(), Finding::summary, console);
            section(
                    "Warnings",
                    assessment.suspicions(),
                    remark -> remark.file() + (remark.line() > 0 ? ":" + remark.line() : "") + ": " + remark.message(),
                    console);
            // An approval covers them all, so all are shown.
            for (Expectation expectation : assessment.expectations()) {
                console.say(style.row("Expectation", expectation.summary()));
                if (!expectation.before().isEmpty() || !expectation.after().isEmpty()) {
                    console.say(sideBySide(expectation, style));
                }
            }
        }
    }

    static void addTo(ObjectNode line, Assessment assessment) {
        line.set("evidence", Json.tree(assessment.evidence()));
        line.set("findings", Json.tree(assessment.findings()));
        line.set("expectations", Json.tree(assessment.expectations()));
        line.set("warnings", Json.tree(assessment.suspicions()));
    }

    private static <T> void section(String label, List<T> items, Function<T, String> describe, Console console) {
        if (!items.isEmpty()) {
            console.say(console.style()
                    .row(
                            label,
                            items.stream().limit(MOST_SHOWN).map(describe).collect(joining("\n"))
                                    + (items.size() > MOST_SHOWN
                                            ? "\nand " + (items.size() - MOST_SHOWN) + " more"
                                            : "")));
        }
    }

    private static String describe(Evidence evidence) {
        return line(evidence)
                + evidence.notes().stream().map(note -> "\n    " + note).collect(joining());
    }

    static String line(Evidence evidence) {
        String mark = switch (evidence.status()) {
            case PASSED -> "✓ ";
            case FAILED -> "✗ ";
            case NOT_RUN -> "– ";
        };
        return mark + evidence.criterion() + ": " + evidence.result();
    }

    private static String sideBySide(Expectation expectation, Style style) {
        int room = (style.width() - 5) / 2;
        List<String> old = Columns.wrap(
                style.words("OLD\n") + Style.safe(expectation.before()).stripIndent(), room);
        List<String> now = Columns.wrap(
                style.words("NEW\n")
                        + (expectation.after().isEmpty()
                                ? style.words("(nothing)")
                                : Style.safe(expectation.after()).stripIndent()),
                room);
        return IntStream.range(0, Math.max(old.size(), now.size()))
                .mapToObj(i -> {
                    String left = i < old.size() ? old.get(i) : "";
                    String right = i < now.size() ? now.get(i) : "";
                    return "  "
                            + (now.contains(left)
                                    ? Columns.pad(left, room)
                                    : style.in(Deviation.Band.RED, Columns.pad(left, room)))
                            + " │ " + (old.contains(right) ? right : style.in(Deviation.Band.GREEN, right));
                })
                .collect(joining("\n"));
    }
}
