package dev.setpoint.workflow;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Deviation.Band;
import dev.setpoint.control.Words;
import dev.setpoint.plan.Depth;
import dev.setpoint.plan.Graph;
import dev.setpoint.plan.Handoff;
import dev.setpoint.plan.Plan;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.plan.SystemModel;
import dev.setpoint.workflow.Note.Report;
import dev.setpoint.workflow.Note.Report.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The boxed report that ends each phase. */
final class Reports {
    private static final int MOST_UNITS = 20;

    private Reports() {}

    static Report identification(SystemModel model) {
        return new Report(
                "identification",
                "System model v" + model.version(),
                Band.GREEN,
                model.lines().stream()
                        .map(line -> line.split(": ", 2))
                        .map(parts -> new Row(parts[0], parts[parts.length - 1]))
                        .toList());
    }

    /** Decomposition, and where the depth calls for it feedforward, of the units that {@code plan} brings. */
    static List<Report> ofPlan(Agenda agenda, Plan plan) {
        List<Subgoal> units = new Graph(plan).leaves();
        List<Row> rows = new ArrayList<>(
                List.of(new Row("Goal", Words.line(plan.goal().isBlank() ? agenda.source() : plan.goal(), 300))));
        rows.addAll(some(units, unit -> new Row(unit.id(), describe(unit))));
        if (!plan.replaces().isEmpty()) {
            rows.add(new Row("Replaces", String.join(", ", plan.replaces())));
        }
        Report decomposition = new Report("decomposition", Words.count(units.size(), "unit"), Band.GREEN, rows);
        return agenda.depth() == Depth.QUICK
                        || units.stream().allMatch(unit -> unit.risks().isEmpty())
                ? List.of(decomposition)
                : List.of(decomposition, feedforward(agenda, plan, units));
    }

    private static String describe(Subgoal unit) {
        return unit.priority() + " " + Words.line(unit.goal(), 200)
                + (unit.needs().isEmpty() ? "" : " (after " + Words.some(unit.needs()) + ")")
                + unit.criteria().stream()
                        .map(criterion -> "\n· "
                                + (criterion.text().equals(unit.goal())
                                        ? ""
                                        : Words.line(criterion.text(), 200) + " ← ")
                                + switch (criterion.basis()) {
                                    case TEST -> "new tests";
                                    case CHECK -> "`" + Words.line(criterion.check(), 100) + "`";
                                    case REVIEW -> "judged";
                                })
                        .collect(joining());
    }

    private static Report feedforward(Agenda agenda, Plan plan, List<Subgoal> units) {
        List<Row> rows = some(
                units,
                unit -> new Row(
                        unit.id(),
                        Stream.concat(
                                        unit.preconditions().stream().map(precondition -> "First: " + precondition),
                                        unit.risks().stream()
                                                .map(risk -> (risk.high() ? "High risk: " : "Risk: ") + risk.risk()
                                                        + " → " + risk.prevention()
                                                        + (risk.checkpoint().isBlank()
                                                                ? ""
                                                                : "\nCheckpoint: " + risk.checkpoint())))
                                .collect(joining("\n"))));
        int plain = rows.size();
        Set<String> lost = new LinkedHashSet<>();
        for (Subgoal unit : units) {
            Handoff handoff = Handoff.of(agenda.source(), plan, unit);
            lost.addAll(handoff.lost());
            if (handoff.flagged()) {
                rows.add(new Row(
                        "Flag",
                        String.format(
                                Locale.ROOT,
                                "%s has too many weak constraints to hold them all (Σ 2^-l = %.2f)",
                                unit.id(),
                                handoff.kraft())));
            }
            if (!handoff.invented().isEmpty()) {
                rows.add(new Row(
                        "Not binding",
                        unit.id() + ", since the goal doesn't say so: " + Words.some(handoff.invented())));
            }
        }
        if (!lost.isEmpty() && agenda.plan().equals(plan)) {
            rows.add(new Row("Left out", Words.some(lost) + "; so every role gets the goal whole"));
        }
        return new Report("feedforward", "Risks", rows.size() > plain ? Band.YELLOW : Band.GREEN, rows);
    }

    static Report convergence(
            Plan plan, Function<String, Optional<Standing>> standings, int round, String verdict, boolean converged) {
        List<Subgoal> units = new Graph(plan).leaves();
        Predicate<Subgoal> landed =
                unit -> standings.apply(unit.id()).filter(Standing::landed).isPresent();
        List<Row> rows = some(
                units.stream().sorted(Comparator.comparing(landed::test)).toList(),
                unit -> new Row(
                        unit.id(),
                        standings
                                .apply(unit.id())
                                .map(standing -> String.format(
                                        Locale.ROOT,
                                        "%s Δ %.2f  %s",
                                        standing.landed() ? "✓" : "✗",
                                        standing.delta(),
                                        standing.reason()))
                                .orElse("– not begun")));
        long met = units.stream().filter(landed).count();
        rows.add(new Row("Converged", met + " of " + Words.count(units.size(), "unit") + ", in round " + round));
        List<String> log = units.stream()
                .flatMap(unit -> standings.apply(unit.id()).stream())
                .flatMap(standing -> standing.deviations().stream()
                        .map(deviation -> standing.unit() + ", " + Words.line(deviation, 160)))
                .limit(10)
                .toList();
        rows.add(new Row("Deviations", log.isEmpty() ? "none" : String.join("\n", log)));
        rows.add(new Row("Verdict", verdict));
        return new Report(
                "convergence",
                "Round " + round,
                converged ? Band.GREEN : met == units.size() ? Band.YELLOW : Band.RED,
                rows);
    }

    private static List<Row> some(List<Subgoal> units, Function<Subgoal, Row> row) {
        List<Row> rows = units.stream().limit(MOST_UNITS).map(row).collect(Collectors.toCollection(ArrayList::new));
        if (units.size() > MOST_UNITS) {
            rows.add(new Row("…", "and " + (units.size() - MOST_UNITS) + " more"));
        }
        return rows;
    }
}
