package dev.setpoint.plan;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a unit's roles are told of the goal, audited for what the plan lost or made up.
 *
 * @param source the user's words, or the part of them that concerns the unit
 * @param fellBack whether a long source is passed whole because a part of it wouldn't be safe
 * @param requirements those that the unit covers, each with where it comes from
 * @param constraints those that bind it, the strongest first
 * @param restated the constraints that a brief says again at its end
 * @param lost the numbers, names and quoted words of the source that appear nowhere in the plan
 * @param invented the constraints that neither the source nor a file backs, which therefore don't bind
 * @param kraft the sum of 2^-strength over {@code constraints}
 * @param dropped what was left out of {@code source}, by kind
 */
public record Handoff(
        String source,
        boolean fellBack,
        List<String> requirements,
        List<Plan.Constraint> constraints,
        List<String> restated,
        List<String> lost,
        List<String> invented,
        double kraft,
        List<String> dropped) {
    private static final int LONGEST_VERBATIM = 2000;
    private static final int STRONG = 4;

    /** A plan with no requirements is the user's own, and is passed on as it is. */
    public static Handoff of(String source, Plan plan, Subgoal leaf) {
        if (plan.requirements().isEmpty() && plan.constraints().isEmpty()) {
            return new Handoff(source, false, List.of(), List.of(), List.of(), List.of(), List.of(), 0, List.of());
        }
        boolean own = plan.requirements().isEmpty();
        Outline outline = new Outline(plan);
        Quotable words = Quotable.of(source);
        Quotable stated = Quotable.of(new Spec(source).stated());

        Set<String> covered = outline.inherited(leaf, Subgoal::covers);
        List<Plan.Requirement> requirements = plan.requirements().stream()
                .filter(it -> covered.contains(it.id()))
                .toList();

        Set<String> bound = outline.constraints(leaf);
        List<Plan.Constraint> claimed = plan.constraints().stream()
                .filter(it -> bound.contains(it.id()))
                .sorted(Comparator.comparingInt(Plan.Constraint::strength).reversed())
                .toList();
        Predicate<Plan.Constraint> backed =
                it -> own || words.holds(it.quote()) || !it.evidence().isBlank();
        List<Plan.Constraint> binding = claimed.stream().filter(backed).toList();

        List<String> lost = own ? List.of() : Literals.lost(source, plan);
        List<String> quotes = Stream.concat(
                        requirements.stream().map(Plan.Requirement::quote),
                        binding.stream().map(Plan.Constraint::quote))
                .toList();
        Optional<Digest> enough = own || source.length() <= LONGEST_VERBATIM
                ? Optional.of(new Digest(source, List.of()))
                : lost.isEmpty() ? Digest.around(source, quotes) : Optional.empty();
        Digest digest = enough.orElseGet(() -> Digest.whole(source));

        return new Handoff(
                digest.text(),
                enough.isEmpty(),
                requirements.stream().map(it -> located(it, words, stated)).toList(),
                binding,
                texts(
                        binding,
                        it -> it.strength() >= STRONG || words.find(it.quote()).size() > 1),
                lost,
                texts(claimed, backed.negate()),
                binding.stream().mapToDouble(it -> Math.pow(2, -it.strength())).sum(),
                digest.dropped());
    }

    /** Whether the constraints are too many for how weakly they are held. */
    public boolean flagged() {
        return kraft > 1;
    }

    private static String located(Plan.Requirement requirement, Quotable words, Quotable stated) {
        boolean assumed = words.holds(requirement.quote()) && !stated.holds(requirement.quote());
        String origin =
                words.holds(requirement.quote()) || requirement.evidence().isBlank()
                        ? (assumed ? "assumed: \"" : "from the goal: \"") + requirement.quote() + "\""
                        : "shown by " + requirement.evidence();
        return requirement.id() + ": " + requirement.text() + " (" + origin + ")";
    }

    private static List<String> texts(List<Plan.Constraint> constraints, Predicate<Plan.Constraint> chosen) {
        return constraints.stream().filter(chosen).map(Plan.Constraint::text).toList();
    }
}
