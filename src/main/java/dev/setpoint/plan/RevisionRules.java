package dev.setpoint.plan;

import static dev.setpoint.plan.Violation.quoted;

import dev.setpoint.control.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** How a plan may differ from the one before it. */
final class RevisionRules {
    private final Draft draft;
    private final List<Violation> found = new ArrayList<>();

    private RevisionRules(Draft draft) {
        this.draft = draft;
    }

    static List<Violation> violations(Draft draft) {
        RevisionRules rules = new RevisionRules(draft);
        rules.newIds();
        draft.plan().constraints().forEach(rules::compensated);
        rules.replaces();
        return rules.found;
    }

    private void newIds() {
        Outline earlier = new Outline(draft.earlier());
        for (Subgoal unit : draft.plan().units()) {
            if (earlier.unit(unit.id()).isPresent()) {
                found.add(Violation.of(
                        "reused-id", unit, "has the id of a unit that was planned before. Give it a new one."));
            }
        }
    }

    private void compensated(Plan.Constraint now) {
        draft.earlier().constraints().stream()
                .filter(before -> before.id().equals(now.id()))
                .reduce((older, newer) -> newer)
                .filter(before ->
                        now.strength() < before.strength() && now.compensation().isBlank())
                .ifPresent(before -> found.add(new Violation(
                        "softened",
                        "",
                        "Constraint " + quoted(now.id()) + " went from strength " + before.strength() + " to "
                                + now.strength() + ". Say in `compensation` what makes up for that, or restore it.")));
    }

    private void replaces() {
        List<String> known = draft.earlier().units().stream()
                .flatMap(unit -> IntStream.range(0, unit.criteria().size()).mapToObj(unit::criterionId))
                .toList();
        for (String id : draft.plan().replaces()) {
            if (!known.contains(id)) {
                found.add(new Violation(
                        "replaces",
                        "",
                        "`replaces` has " + quoted(id)
                                + (known.isEmpty()
                                        ? ", but there is no earlier plan. Leave it empty."
                                        : ", but no earlier criterion has that id. Use an id such as "
                                                + Words.some(known) + ", or remove it.")));
            }
        }
    }
}
