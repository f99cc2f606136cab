package dev.setpoint.plan;

import static dev.setpoint.plan.Violation.quoted;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Whether each unit can be left to an agent of its own: the five tests of a split, and grounds of independence. */
final class SplitRules {
    private final Draft draft;
    private final List<Violation> found = new ArrayList<>();

    private SplitRules(Draft draft) {
        this.draft = draft;
    }

    static List<Violation> violations(Draft draft) {
        SplitRules rules = new SplitRules(draft);
        Plan.Split split = draft.plan().split();
        rules.reason("more-reliable", "moreReliable", split.moreReliable(), "more reliable than one agent");
        rules.reason("worth-coordination", "worthCoordination", split.worthCoordination(), "worth their coordination");
        for (Subgoal leaf : draft.graph().leaves()) {
            rules.declaredWrites(leaf);
            rules.nothingForbidden(leaf);
            rules.verifiable(leaf);
            leaf.reads().stream().filter(read -> !draft.exists(read)).forEach(read -> rules.provided(leaf, read));
            if (draft.graph().leaves().size() > 1) {
                rules.independence(leaf);
            }
        }
        return rules.found;
    }

    /** What {@code leaf} reads or writes although its workspace goes without it. */
    static List<String> forbiddenButUsed(Subgoal leaf) {
        Predicate<String> forbidden = Glob.anyOf(leaf.forbidden());
        return Stream.concat(leaf.reads().stream(), leaf.writes().stream())
                .map(written -> Locator.of(written).path())
                .filter(forbidden)
                .distinct()
                .toList();
    }

    private void reason(String rule, String field, String reason, String test) {
        int count = draft.graph().leaves().size();
        if (count > 1 && reason.isBlank()) {
            found.add(new Violation(
                    rule,
                    "",
                    "The work is split in " + count + ", but `split." + field + "` is empty. Say why these units are "
                            + test + ", or plan a single unit."));
        }
    }

    private void declaredWrites(Subgoal leaf) {
        if (leaf.writes().isEmpty()) {
            found.add(Violation.of(
                    "no-writes", leaf, "declares no `writes`. List the product files that it will create or change."));
        }
    }

    private void nothingForbidden(Subgoal leaf) {
        for (String path : forbiddenButUsed(leaf)) {
            found.add(
                    Violation.of(
                            "context-forbidden",
                            leaf,
                            "reads or writes " + quoted(path)
                                    + ", which its `forbidden` list removes from its workspace. Take it out of one of the lists."));
        }
    }

    private void verifiable(Subgoal leaf) {
        for (int i = 0; i < leaf.criteria().size(); i++) {
            if (leaf.criteria().get(i).text().isBlank()) {
                found.add(Violation.of(
                        "output-verifiable",
                        leaf,
                        "has no text for its criterion " + leaf.criterionId(i)
                                + ". State what can be observed when it is done."));
            }
        }
    }

    /** A file that doesn't exist yet must come from a unit that lands first. */
    private void provided(Subgoal leaf, String read) {
        String path = Locator.of(read).path();
        Predicate<Subgoal> writesIt = unit ->
                !unit.id().equals(leaf.id()) && Glob.anyOf(unit.writes()).test(path);
        if (draft.graph().before(leaf).stream().noneMatch(writesIt)) {
            found.add(draft.graph().leaves().stream()
                    .filter(writesIt)
                    .findFirst()
                    .map(writer -> Violation.of(
                            "dependencies-explicit",
                            leaf,
                            "reads " + quoted(path) + ", which doesn't exist until " + quoted(writer.id())
                                    + " writes it. Add " + quoted(writer.id()) + " to its `needs`."))
                    .orElseGet(() -> Violation.of(
                            "context-available",
                            leaf,
                            "reads " + quoted(path) + ", which is not a file in the repository, and no other unit "
                                    + "writes it. Correct the path, or take it out of `reads`.")));
        }
    }

    private void independence(Subgoal leaf) {
        switch (leaf.independence()) {
            case NONE ->
                found.add(Violation.of(
                        "independence",
                        leaf,
                        "gives no grounds for being a unit of its own. Set `independence` to source_class, time_window, "
                                + "fresh_context or another_model, or merge it with another unit."));
            case SOURCE_CLASS -> sourceClass(leaf);
            case TIME_WINDOW -> timeWindow(leaf);
            case FRESH_CONTEXT -> freshContext(leaf);
            case ANOTHER_MODEL -> anotherModel(leaf);
        }
    }

    private void sourceClass(Subgoal leaf) {
        draft.outline().leaves(draft.outline().level(leaf)).stream()
                .filter(other -> !other.id().equals(leaf.id()))
                .flatMap(
                        other -> Overlap.first(leaf.writes(), other.writes()).stream()
                                .map(
                                        pair -> Violation.of(
                                                "source-class",
                                                leaf,
                                                "claims source_class, but its " + quoted(pair.mine()) + " may overlap "
                                                        + quoted(pair.theirs()) + ", which " + quoted(other.id())
                                                        + " writes. Narrow the `writes` (a name with no slash matches in every folder; "
                                                        + "./name only at the root), or order the two with `needs` and claim time_window.")))
                .findFirst()
                .ifPresent(found::add);
    }

    private void timeWindow(Subgoal leaf) {
        if (draft.outline().inherited(leaf, Subgoal::needs).isEmpty()
                && draft.graph().needs(leaf.id()).isEmpty()
                && !draft.isNeeded(leaf)) {
            found.add(Violation.of(
                    "time-window",
                    leaf,
                    "claims time_window, but it needs no unit and none needs it. Add the dependency to `needs`, "
                            + "or give other grounds."));
        }
    }

    private void freshContext(Subgoal leaf) {
        if (leaf.forbidden().isEmpty()) {
            found.add(Violation.of(
                    "fresh-context",
                    leaf,
                    "claims fresh_context, but its `forbidden` list is empty. List the files that it must not see, "
                            + "or give other grounds."));
        }
    }

    private void anotherModel(Subgoal leaf) {
        Function<Subgoal, String> model = draft.context().staff().model();
        draft.outline().leaves(draft.outline().level(leaf)).stream()
                .filter(other ->
                        !other.id().equals(leaf.id()) && model.apply(other).equals(model.apply(leaf)))
                .findFirst()
                .ifPresent(other -> found.add(Violation.of(
                        "another-model",
                        leaf,
                        "claims another_model, but it would start on the same model as " + quoted(other.id())
                                + ". Give other grounds.")));
    }
}
