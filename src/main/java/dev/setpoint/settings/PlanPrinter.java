package dev.setpoint.settings;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.setpoint.control.Words;
import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Criterion.Basis;
import dev.setpoint.plan.Plan;
import dev.setpoint.plan.Subgoal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints a plan as TOML for a person to edit: what matters comes first, and what is empty is left out. */
final class PlanPrinter {
    private static final int WIDTH = 100;
    /** What can't stand in a string as it is, or would look like damage or like nothing. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Cf}\\p{Zl}\\p{Zp}\\uFFFD]");

    private final StringBuilder out = new StringBuilder();

    private PlanPrinter() {}

    static String print(Plan plan) {
        PlanPrinter printer = new PlanPrinter();
        printer.plan(plan);
        return printer.out.toString();
    }

    private void plan(Plan plan) {
        out.append("""
                # The plan. Change, add or remove anything, then run `setpoint resume`.
                #
                # A unit is finished when its criteria are met:
                #   tests    QA writes acceptance tests for each
                #   check    a command that must pass
                #   judged   a reviewer decides
                #   criteria any of these in full, with basis = "test", "check" or "review"
                # `writes` are the files it may change, and `needs` the units that come before it.
                # To skip a unit, add `done = true`.
                """);
        out.append(plan.goal().isEmpty() ? "" : "\n");
        text("goal", plan.goal());
        Set<String> groups = plan.units().stream().map(Subgoal::parent).collect(toSet());
        plan.units().forEach(unit -> unit(unit, groups.contains(unit.id())));
        out.append(
                plan.requirements().isEmpty()
                        ? ""
                        : "\n# What was asked for. A unit names those that it meets in `covers`.\n");
        for (Plan.Requirement requirement : plan.requirements()) {
            traced("requirement", requirement.id(), requirement.text(), requirement.quote(), requirement.evidence());
        }
        out.append(
                plan.constraints().isEmpty()
                        ? ""
                        : "\n# What the work must respect, with a strength from 1 to 5. A unit names its own in `constraints`.\n");
        for (Plan.Constraint constraint : plan.constraints()) {
            traced("constraint", constraint.id(), constraint.text(), constraint.quote(), constraint.evidence());
            line("strength", constraint.strength());
            text("compensation", constraint.compensation());
        }
        section("\n# The planner's own notes.\n[planning]\n", () -> {
            texts("system", plan.system());
            text("more_reliable", plan.split().moreReliable());
            text("worth_coordination", plan.split().worthCoordination());
            texts("replaces", plan.replaces());
        });
    }

    private void unit(Subgoal unit, boolean group) {
        out.append("\n[[unit]]\n");
        line("id", quoted(unit.id()));
        text("parent", unit.parent());
        line("goal", quoted(unit.goal()));
        criteria(unit, group);
        texts("writes", unit.writes());
        texts("needs", unit.needs());
        text(
                "priority",
                unit.priority() == Subgoal.Priority.P1 ? "" : unit.priority().name());
        section("# For its executor:\n", () -> {
            texts("steps", unit.steps());
            texts("reads", unit.reads());
            texts("forbidden", unit.forbidden());
            texts("preconditions", unit.preconditions());
            list(
                    "risks",
                    unit.risks().stream()
                            .map(risk -> inline(
                                    pair("risk", risk.risk()),
                                    pair("prevention", risk.prevention()),
                                    risk.high() ? "high = true" : "",
                                    pair("checkpoint", risk.checkpoint())))
                            .toList());
        });
        section("# Bookkeeping:\n", () -> {
            texts("covers", unit.covers());
            texts("constraints", unit.constraints());
            texts("topics", unit.topics());
            Subgoal.Demand demand = unit.demand();
            if (!demand.equals(Subgoal.Demand.SLIGHT)) {
                line(
                        "demand",
                        inline(
                                "sources = " + demand.sources(),
                                "items = " + demand.items(),
                                "decisions = " + demand.decisions()));
            }
            text(
                    "independence",
                    unit.independence() == Subgoal.Independence.NONE ? "" : Words.label(unit.independence()));
            if (unit.discovers()) {
                line("discovers", true);
            }
        });
    }

    /** In the short forms, where those say the same in the same order. On a group they would mean a last child. */
    private void criteria(Subgoal unit, boolean group) {
        Map<Basis, List<Criterion>> byBasis = unit.criteria().stream()
                .collect(Collectors.groupingBy(Criterion::basis, LinkedHashMap::new, Collectors.toList()));
        if (group
                || !byBasis.values().stream().flatMap(List::stream).toList().equals(unit.criteria())
                || !unit.criteria().stream()
                        .allMatch(one -> one.basis() == Basis.CHECK
                                ? one.text().equals(unit.goal())
                                : one.check().isEmpty())) {
            list(
                    "criteria",
                    unit.criteria().stream()
                            .map(one -> inline(
                                    "text = " + quoted(one.text()),
                                    pair("basis", Words.label(one.basis())),
                                    pair("check", one.check())))
                            .toList());
            return;
        }
        byBasis.forEach((basis, criteria) -> texts(
                switch (basis) {
                    case TEST -> "tests";
                    case CHECK -> "check";
                    case REVIEW -> "judged";
                },
                criteria.stream()
                        .map(basis == Basis.CHECK ? Criterion::check : Criterion::text)
                        .toList()));
    }

    private void traced(String heading, String id, String text, String quote, String evidence) {
        out.append("\n[[").append(heading).append("]]\n");
        line("id", quoted(id));
        line("text", quoted(text));
        text("quote", quote);
        text("evidence", evidence);
    }

    /** Prints the heading only if the body prints something. */
    private void section(String heading, Runnable body) {
        int start = out.length();
        body.run();
        out.insert(start, out.length() > start ? heading : "");
    }

    private void text(String key, String text) {
        if (!text.isEmpty()) {
            line(key, quoted(text));
        }
    }

    private void texts(String key, List<String> texts) {
        list(key, texts.stream().map(PlanPrinter::quoted).toList());
    }

    private void list(String key, List<String> values) {
        String oneLine = "[" + String.join(", ", values) + "]";
        if (!values.isEmpty()) {
            boolean fits = key.length() + oneLine.length() < WIDTH
                    && (values.size() == 1 || values.stream().noneMatch(value -> value.contains(" ")));
            line(key, fits ? oneLine : values.stream().collect(joining(",\n  ", "[\n  ", ",\n]")));
        }
    }

    private void line(String key, Object value) {
        out.append(key).append(" = ").append(value).append('\n');
    }

    private static String inline(String... pairs) {
        return Stream.of(pairs).filter(pair -> !pair.isEmpty()).collect(joining(", ", "{ ", " }"));
    }

    private static String pair(String key, String text) {
        return text.isEmpty() ? "" : key + " = " + quoted(text);
    }

    private static String quoted(String text) {
        String escaped = text.replace("\\", "\\\\").replace("\"", "\\\"");
        if (!escaped.equals(text)
                && !text.contains("'")
                && !UNPRINTABLE.matcher(text).find()) {
            return "'" + text + "'";
        }
        return '"'
                + UNPRINTABLE
                        .matcher(escaped.replace("\n", "\\n").replace("\t", "\\t"))
                        .replaceAll(one ->
                                Matcher.quoteReplacement(escape(one.group().codePointAt(0))))
                + '"';
    }

    private static String escape(int character) {
        return String.format(Locale.ROOT, Character.isBmpCodePoint(character) ? "\\u%04X" : "\\U%08X", character);
    }
}
