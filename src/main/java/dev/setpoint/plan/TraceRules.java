package dev.setpoint.plan;

import static dev.setpoint.plan.Violation.quoted;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every unit leads back to a requirement, and every requirement to the user's words or to a file. */
final class TraceRules {
    private static final int STRONGEST = 5;

    private final Draft draft;
    private final Plan plan;
    private final Quotable source;
    private final List<Violation> found = new ArrayList<>();

    private TraceRules(Draft draft) {
        this.draft = draft;
        this.plan = draft.plan();
        this.source = Quotable.of(draft.context().source());
    }

    static List<Violation> violations(Draft draft) {
        TraceRules rules = new TraceRules(draft);
        Plan plan = draft.plan();
        rules.someRequirement();
        rules.distinct("requirement", requirementIds(plan));
        rules.distinct("constraint", constraintIds(plan));
        plan.requirements().forEach(rules::traced);
        plan.constraints().forEach(rules::corroborated);
        plan.constraints().forEach(rules::strength);
        rules.covered();
        rules.known("requirement", "covers", Subgoal::covers, TraceRules::requirementIds);
        rules.known("constraint", "constraints", Subgoal::constraints, TraceRules::constraintIds);
        draft.graph().leaves().forEach(rules::purpose);
        return rules.found;
    }

    private static Stream<String> requirementIds(Plan plan) {
        return plan.requirements().stream().map(Plan.Requirement::id);
    }

    private static Stream<String> constraintIds(Plan plan) {
        return plan.constraints().stream().map(Plan.Constraint::id);
    }

    private void someRequirement() {
        if (draft.isFirst() && plan.requirements().isEmpty()) {
            found.add(new Violation(
                    "no-requirements",
                    "",
                    "The plan has no requirements. List what the goal asks for, each with the words that ask for it."));
        }
    }

    private void distinct(String noun, Stream<String> ids) {
        Violation.repeated(ids)
                .forEach((id, count) -> found.add(new Violation(
                        "repeated-" + noun,
                        "",
                        count + " " + noun + "s have the id " + quoted(id) + ". Give each its own.")));
    }

    private void traced(Plan.Requirement requirement) {
        if (!source.holds(requirement.quote())
                && !draft.exists(requirement.evidence())
                && !draft.earlier().requirements().contains(requirement)) {
            found.add(untraced("Requirement", requirement.id(), requirement.quote(), requirement.evidence()));
        }
    }

    /** A constraint with no evidence at all passes here: the handoff finds it, and it binds nobody. */
    private void corroborated(Plan.Constraint constraint) {
        if (!source.holds(constraint.quote())
                && !constraint.evidence().isBlank()
                && !draft.exists(constraint.evidence())) {
            found.add(untraced("Constraint", constraint.id(), constraint.quote(), constraint.evidence()));
        }
    }

    private static Violation untraced(String noun, String id, String quote, String evidence) {
        return new Violation(
                "untraced-" + noun.toLowerCase(Locale.ROOT),
                "",
                noun + " " + quoted(id) + " can't be traced: its quote " + quoted(quote)
                        + " is not in the goal, and its evidence " + quoted(evidence)
                        + " is not a file in the repository. Copy the goal's exact words, name a file, or remove it.");
    }

    private void strength(Plan.Constraint constraint) {
        if (constraint.strength() < 1 || constraint.strength() > STRONGEST) {
            found.add(new Violation(
                    "strength",
                    "",
                    "Constraint " + quoted(constraint.id()) + " has the strength " + constraint.strength()
                            + ". Use 1 to " + STRONGEST + "."));
        }
    }

    private void covered() {
        Set<String> covered =
                plan.units().stream().flatMap(unit -> unit.covers().stream()).collect(toSet());
        Stream.concat(requirementIds(plan), draft.context().open().stream().sorted())
                .distinct()
                .filter(id -> !covered.contains(id))
                .forEach(id -> found.add(new Violation(
                        "uncovered",
                        "",
                        "No unit covers the requirement " + quoted(id)
                                + ". Add it to the `covers` of the unit that meets it, or add such a unit.")));
    }

    private void known(
            String noun, String field, Function<Subgoal, List<String>> named, Function<Plan, Stream<String>> defined) {
        List<String> known =
                Stream.of(draft.earlier(), plan).flatMap(defined).distinct().toList();
        for (Subgoal unit : plan.units()) {
            named.apply(unit).stream()
                    .filter(id -> !known.contains(id))
                    .forEach(id -> found.add(Violation.of(
                            "unknown-" + noun,
                            unit,
                            "has " + quoted(id) + " in `" + field + "`, but no " + noun + " has that id. "
                                    + (known.isEmpty() ? "Define it" : "Use one of " + String.join(", ", known))
                                    + ", or remove it.")));
        }
    }

    private void purpose(Subgoal leaf) {
        if (draft.outline().inherited(leaf, Subgoal::covers).isEmpty() && !(leaf.discovers() && draft.isNeeded(leaf))) {
            found.add(Violation.of(
                    "covers-nothing",
                    leaf,
                    "covers no requirement. Name in `covers` what it serves, or remove it. "
                            + "Only a unit that `discovers` something for another that needs it may cover none."));
        }
    }
}
