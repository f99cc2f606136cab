package dev.setpoint.plan;

import static dev.setpoint.plan.Violation.quoted;

import dev.setpoint.control.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.utils.Levenshtein;

/** What a plan needs to be run at all. */
final class StructureRules {
    private static final Pattern ID = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._-]{0,63}");
    private static final Pattern OUTSIDE =
            Pattern.compile("^\\s*$|^[/\\\\]|^~(?:/|$)|^[A-Za-z]:[/\\\\]|(?:^|[/\\\\])\\.\\.(?:[/\\\\]|$)");

    /** A suggestion compares with every id, so a plan that is wrong throughout gets them only at first. */
    private static final int MOST_SUGGESTIONS = 20;

    private final Outline outline;
    private final Set<String> landed;
    private final List<Violation> found = new ArrayList<>();

    private StructureRules(Plan plan, Set<String> landed) {
        this.outline = new Outline(plan);
        this.landed = landed;
    }

    /** {@code landed} holds the ids outside the plan that its units may need. */
    static List<Violation> violations(Plan plan, Set<String> landed) {
        StructureRules rules = new StructureRules(plan, landed);
        rules.someUnit();
        rules.distinctIds();
        for (Subgoal unit : plan.units()) {
            rules.validId(unit);
            rules.knownParent(unit);
            rules.knownNeeds(unit);
            rules.goal(unit);
            rules.criteria(unit);
            rules.checks(unit);
            rules.inside(unit, "writes", unit.writes());
            rules.inside(unit, "reads", unit.reads());
            rules.inside(unit, "forbidden", unit.forbidden());
        }
        new Precedence(rules.outline).cycle().ifPresent(rules.found::add);
        return List.copyOf(rules.found);
    }

    private void someUnit() {
        if (outline.units().isEmpty()) {
            found.add(new Violation("no-units", "", "The plan has no units. Add at least one."));
        }
    }

    private void distinctIds() {
        Violation.repeated(outline.units().stream().map(Subgoal::id))
                .forEach((id, count) -> found.add(new Violation(
                        "repeated-id", id, count + " units have the id " + quoted(id) + ". Give each its own.")));
    }

    private void validId(Subgoal unit) {
        if (!ID.matcher(unit.id()).matches()) {
            found.add(
                    Violation.of(
                            "invalid-id",
                            unit,
                            "has an invalid id. Use 1 to 64 letters, digits, dots, hyphens or underscores, starting with a letter or digit."));
        }
    }

    private void knownParent(Subgoal unit) {
        if (!unit.parent().isEmpty() && outline.parent(unit).isEmpty()) {
            found.add(Violation.of(
                    "unknown-parent",
                    unit,
                    "has the parent " + quoted(unit.parent()) + ", but no unit has that id. "
                            + suggestion(unit, unit.parent(), Set.of())));
        }
    }

    private void knownNeeds(Subgoal unit) {
        for (String need : unit.needs()) {
            if (outline.unit(need).isEmpty() && !landed.contains(need)) {
                found.add(Violation.of(
                        "unknown-dependency",
                        unit,
                        "needs " + quoted(need) + ", but no unit has that id. " + suggestion(unit, need, landed)));
            }
        }
    }

    private String suggestion(Subgoal unit, String unknown, Set<String> alsoKnown) {
        String typed = Words.head(unknown, 100).toLowerCase(Locale.ROOT);
        Function<String, Integer> distance = id -> Levenshtein.distance(id.toLowerCase(Locale.ROOT), typed);
        return Stream.concat(
                        outline.units().stream().map(Subgoal::id),
                        alsoKnown.stream().sorted())
                .takeWhile(id -> found.size() < MOST_SUGGESTIONS)
                .filter(id -> !id.equals(unit.id()))
                .min(Comparator.comparing(distance))
                .filter(id -> distance.apply(id) <= Math.max(typed.length() < 4 ? 1 : 2, typed.length() / 3))
                .map(id -> "Did you mean " + quoted(id) + "?")
                .orElse("Add that unit, or remove the reference.");
    }

    private void goal(Subgoal unit) {
        if (unit.goal().isBlank()) {
            found.add(Violation.of("no-goal", unit, "has no goal. Say in `goal` what it must achieve."));
        }
    }

    private void criteria(Subgoal unit) {
        if (outline.isLeaf(unit) && unit.criteria().isEmpty()) {
            found.add(Violation.of("no-criterion", unit, "has no criterion. Add an end state that can be verified."));
        }
    }

    private void checks(Subgoal unit) {
        for (Criterion criterion : unit.criteria()) {
            if (criterion.basis() == Criterion.Basis.CHECK && criterion.check().isBlank()) {
                found.add(Violation.of(
                        "no-check",
                        unit,
                        "has no command for the criterion " + quoted(criterion.text())
                                + ". Put one in `check`, or choose another basis."));
            }
        }
    }

    private void inside(Subgoal unit, String field, List<String> paths) {
        for (String path : paths) {
            if (Glob.tooComplex(path)) {
                found.add(Violation.of(
                        "complex-pattern", unit, "has " + quoted(path) + " in `" + field + "`. " + Glob.LIMITS));
            } else if (OUTSIDE.matcher(path).find()) {
                found.add(Violation.of(
                        "outside-repository",
                        unit,
                        "has " + quoted(path) + " in `" + field + "`, which is not a path inside the repository. "
                                + "Write it from the repository's root, such as src/app.js or ./app.js."));
            }
        }
    }
}
