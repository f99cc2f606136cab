package dev.setpoint.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How many units a plan may have, and how much one of them may hold. */
final class SizeRules {
    private static final int MOST_AT_THE_TOP = 6;

    private static final String SPLIT = "Split it: add units that name it as their `parent`";

    private final Draft draft;
    private final Rules.Limits limits;
    private final List<Violation> found = new ArrayList<>();

    private SizeRules(Draft draft) {
        this.draft = draft;
        this.limits = draft.context().limits();
    }

    static List<Violation> violations(Draft draft) {
        SizeRules rules = new SizeRules(draft);
        rules.topLevel();
        rules.quickIsOneUnit();
        rules.fullIsSplit();
        draft.plan().units().forEach(rules::group);
        for (Subgoal leaf : draft.graph().leaves()) {
            rules.constraints(leaf);
            rules.budget("topics", leaf, leaf.topics(), rules.limits.topics());
            rules.budget("steps", leaf, leaf.steps(), rules.limits.steps());
            rules.variety(leaf);
            rules.capacity(leaf);
        }
        return rules.found;
    }

    private void topLevel() {
        int count = draft.outline().top().size();
        if (count > MOST_AT_THE_TOP) {
            found.add(new Violation(
                    "top-level-count",
                    "",
                    "The plan has " + count + " top-level units; the limit is " + MOST_AT_THE_TOP
                            + ". Merge some, or group them under a common `parent`."));
        }
    }

    private void quickIsOneUnit() {
        int count = draft.plan().units().size();
        if (!draft.isFull() && count > 1) {
            found.add(new Violation(
                    "quick-count",
                    "",
                    "The plan has " + count + " units, but a quick plan has exactly 1. Merge them."));
        }
    }

    private void fullIsSplit() {
        Plan plan = draft.plan();
        if (draft.isFull()
                && draft.isFirst()
                && plan.units().size() == 1
                && !plan.split().moreReliable().isBlank()
                && !plan.split().worthCoordination().isBlank()) {
            found.add(new Violation(
                    "full-count",
                    "",
                    "The plan has 1 unit, yet `split` gives both reasons to split it. Make 2 to " + MOST_AT_THE_TOP
                            + " units, or leave empty the reason that doesn't hold."));
        }
    }

    private void group(Subgoal unit) {
        int count = draft.outline().children(unit).size();
        if (count == 1 || count > limits.units()) {
            found.add(Violation.of(
                    "group-count",
                    unit,
                    "is the parent of " + Words.count(count, "unit") + "; a group has 2 to " + limits.units() + ". "
                            + (count == 1
                                    ? "Add another, or merge the two."
                                    : "Merge some, or nest them one level deeper.")));
        }
    }

    private void constraints(Subgoal leaf) {
        Set<String> ids = draft.outline().constraints(leaf);
        if (ids.size() > limits.constraints()) {
            found.add(Violation.of(
                    "constraints",
                    leaf,
                    "is bound by " + Words.count(ids.size(), "constraint") + " (" + String.join(", ", ids)
                            + "), counting its ancestors' and those that no unit names; the limit is "
                            + limits.constraints() + ". " + SPLIT
                            + ", and name each constraint only where it applies."));
        }
    }

    private void budget(String field, Subgoal leaf, List<String> items, int limit) {
        if (items.size() > limit) {
            found.add(Violation.of(
                    field, leaf, "has " + items.size() + " " + field + "; the limit is " + limit + ". " + SPLIT + "."));
        }
    }

    private void variety(Subgoal leaf) {
        Subgoal.Demand demand = leaf.demand();
        if (demand.variety() > limits.variety()) {
            found.add(Violation.of(
                    "variety",
                    leaf,
                    "has a demand of " + demand.variety() + " (sources " + demand.sources() + " × items "
                            + demand.items() + " × decisions " + demand.decisions() + "); the limit is "
                            + limits.variety() + ". " + SPLIT + "."));
        }
    }

    private void capacity(Subgoal leaf) {
        Map<String, Long> byFile = new HashMap<>();
        for (String read : leaf.reads()) {
            Locator locator = Locator.of(read);
            long bytes = draft.context().sizes().getOrDefault(locator.path(), 0L);
            long whole = new Locator(locator.path(), 0).tokens(bytes);
            byFile.merge(locator.path(), locator.tokens(bytes), (some, more) -> Math.min(whole, some + more));
        }
        long tokens = byFile.values().stream().mapToLong(Long::longValue).sum();
        long brief = briefTokens(leaf);
        // With nothing to read, no split would help, and the brief shrinks instead.
        if (tokens > 0 && tokens + brief > limits.usable()) {
            found.add(Violation.of(
                    "capacity",
                    leaf,
                    "must read about " + tokens + " tokens besides a brief of " + brief + "; the limit for both is "
                            + limits.usable()
                            + ", which is 20% of the model's window. " + SPLIT
                            + ", or narrow `reads` to the lines that matter (path:first-last)."));
        }
    }

    private long briefTokens(Subgoal leaf) {
        String words = Handoff.of(draft.context().source(), draft.plan(), leaf).source()
                + leaf.goal()
                + leaf.criteria().stream().map(Criterion::text).collect(joining());
        return ((long) words.getBytes(UTF_8).length + draft.context().staff().briefing()) / Locator.BYTES_A_TOKEN;
    }
}
