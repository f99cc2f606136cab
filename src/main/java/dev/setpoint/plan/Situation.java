package dev.setpoint.plan;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The snapshot that intake takes of a goal and its project, with no model. */
public record Situation(String goal, Map<String, List<String>> fields) {
    /** {@code named} are the files that the goal names. */
    public static Situation of(String goal, List<Check> checks, SystemModel model, List<String> named, boolean bare) {
        Predicate<String> binds = line -> line.matches("(Constraints|Conventions): .*");
        Predicate<String> enters = line -> line.startsWith("Entry points: ");
        Map<String, List<String>> fields = new LinkedHashMap<>();
        fields.put("Task statement", List.of(goal));
        fields.put(
                "Desired outcome",
                Stream.concat(
                                Stream.of("a branch on which every criterion of the task is met"),
                                checks.stream()
                                        .map(check -> check.name()
                                                + (check.duty() == Check.Duty.TARGET ? " passes" : " is no worse")))
                        .toList());
        fields.put(
                "Known facts",
                model.lines().stream().filter(binds.or(enters).negate()).toList());
        fields.put(
                "Constraints",
                Stream.concat(
                                Passage.split(goal).stream().map(Passage::text).filter(Digest.CONSTRAINT.asPredicate()),
                                model.lines().stream().filter(binds))
                        .toList());
        fields.put(
                "Unknowns",
                Stream.of(
                                Intent.vague(goal) ? "the scope: the goal is short and names nothing concrete" : "",
                                bare ? "the stack: there is no project yet" : "",
                                !bare && named.isEmpty() ? "which files change: the goal names none" : "",
                                checks.isEmpty() ? "how it is tested: no test command was found" : "")
                        .filter(unknown -> !unknown.isEmpty())
                        .toList());
        fields.put(
                "Likely touchpoints",
                named.isEmpty() ? model.lines().stream().filter(enters).toList() : named);
        fields.replaceAll((name, items) -> items.isEmpty() ? List.of("none found") : items);
        return new Situation(goal, fields);
    }

    public Spec document() {
        Spec document = Spec.titled("Snapshot", goal);
        for (Map.Entry<String, List<String>> field : fields.entrySet()) {
            document = document.with(field.getKey(), field.getValue());
        }
        return document;
    }
}
