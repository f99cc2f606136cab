package dev.setpoint.plan;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The record, in YAML, of why a unit is one, what each of its roles sees, and what its handoff kept. */
public final class TaskCard {
    /** What JSON allows in a string, but YAML refuses or takes for a line break. */
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\x7f-\\x9f\\u2028\\u2029\\ufeff\\ufffe\\uffff\\p{Cs}]");

    private final StringBuilder yaml = new StringBuilder();

    private TaskCard() {}

    /**
     * What one role is given.
     *
     * @param packet the path of its distilled package
     * @param first what its brief puts first
     * @param level where its rules go in: {@code system} or {@code prompt}
     */
    public record Role(
            String role,
            List<String> mustRead,
            List<String> mayRead,
            List<String> forbiddenRead,
            String packet,
            String whyDifferent,
            String first,
            String level) {}

    /** The card of a leaf of a plan that {@link Rules} has accepted. */
    public static String yaml(
            Plan plan,
            Subgoal leaf,
            Handoff handoff,
            Rules.Limits limits,
            List<Role> roles,
            List<String> priorEvidence) {
        TaskCard card = new TaskCard();
        card.key(0, "unit_decomposition");
        card.capacity(leaf, handoff, limits);
        card.tests(plan, leaf);
        card.boundary(leaf);
        card.key(0, "context_injection");
        card.roles(roles);
        card.plain(1, "independence_grounds", leaf.independence().name().toLowerCase(Locale.ROOT));
        card.key(0, "entropy_management");
        card.summary(leaf, handoff, priorEvidence);
        card.audit(handoff);
        return card.yaml.toString();
    }

    private void capacity(Subgoal leaf, Handoff handoff, Rules.Limits limits) {
        key(1, "capacity_estimate");
        plain(2, "V_D_est", leaf.demand().variety());
        plain(2, "available_V_R", limits.variety());
        plain(2, "constraints", handoff.constraints().size());
        plain(2, "topics", leaf.topics().size());
        plain(2, "steps", leaf.steps().size());
    }

    private void tests(Plan plan, Subgoal leaf) {
        boolean own = plan.requirements().isEmpty();
        key(1, "decomposable_check");
        test("context_available", SplitRules.forbiddenButUsed(leaf).isEmpty());
        test("output_verifiable", !leaf.criteria().isEmpty());
        // Decided against the tree when the plan was accepted: a plan that fails it has no cards.
        test("dependencies_explicit", true);
        test("more_reliable_than_one_agent", own || !plan.split().moreReliable().isBlank());
        test("worth_the_coordination", own || !plan.split().worthCoordination().isBlank());
    }

    private void boundary(Subgoal leaf) {
        key(1, "unit_boundary");
        text(2, "unit_id", leaf.id());
        plain(2, "child_unit_or_subagent", leaf.discovers() ? "child_unit" : "subagent");
        plain(2, "adds_state", leaf.discovers());
    }

    private void roles(List<Role> roles) {
        line(1, roles.isEmpty() ? "per_role: []" : "per_role:");
        for (Role role : roles) {
            text(2, "- role", role.role());
            list(3, "must_read", role.mustRead());
            list(3, "may_read", role.mayRead());
            list(3, "forbidden_read", role.forbiddenRead());
            text(3, "distilled_pkg_path", role.packet());
            text(3, "why_different_from_other_roles", role.whyDifferent());
            text(3, "put_first", role.first());
            text(3, "level", role.level());
        }
    }

    private void summary(Subgoal leaf, Handoff handoff, List<String> priorEvidence) {
        String goal = handoff.dropped().isEmpty() ? "the goal, whole" : "the goal, shortened";
        key(1, "handoff_summary");
        list(
                2,
                "included_sources",
                Stream.concat(Stream.of(goal), leaf.reads().stream()).toList());
        list(2, "prior_evidence", priorEvidence);
        list(2, "locators", handoff.requirements());
    }

    private void audit(Handoff handoff) {
        key(1, "kraft_budget");
        plain(2, "sum", handoff.kraft());
        plain(2, "flagged", handoff.flagged());
        key(1, "regeneration");
        plain(2, "fell_back_to_source", handoff.fellBack());
        list(2, "restated", handoff.restated());
        list(2, "dropped", handoff.dropped());
        key(1, "equivocation_check");
        list(2, "lost", handoff.lost());
        list(2, "invented", handoff.invented());
    }

    private void test(String key, boolean passed) {
        plain(2, key, passed ? "pass" : "fail");
    }

    private void list(int depth, String key, List<String> items) {
        line(depth, key + (items.isEmpty() ? ": []" : ":"));
        items.forEach(item -> line(depth + 1, "- " + scalar(item)));
    }

    private void text(int depth, String key, String value) {
        plain(depth, key, scalar(value));
    }

    private void plain(int depth, String key, Object value) {
        line(depth, key + ": " + value);
    }

    private void key(int depth, String key) {
        line(depth, key + ":");
    }

    private void line(int depth, String line) {
        yaml.append("  ".repeat(depth)).append(line).append('\n');
    }

    private static String scalar(String text) {
        String json = new String(JsonStringEncoder.getInstance().quoteAsString(text));
        return '"'
                + UNPRINTABLE
                        .matcher(json)
                        .replaceAll(it ->
                                "\\\\u" + HexFormat.of().toHexDigits(it.group().charAt(0)))
                + '"';
    }
}
