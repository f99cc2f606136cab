package dev.setpoint.plan;

import dev.setpoint.control.Words;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A rule that a plan breaks.
 *
 * @param unit the id of the unit at fault; empty if it is the plan as a whole
 * @param message the values found, the limit and the fix, for a planner or a person to act on
 */
public record Violation(String rule, String unit, String message) {
    static Violation of(String rule, Subgoal unit, String predicate) {
        return new Violation(rule, unit.id(), "Unit " + quoted(unit.id()) + " " + predicate);
    }

    static String quoted(String value) {
        return "\"" + Words.line(value, 100) + "\"";
    }

    /** Each id that {@code ids} holds more than once, with how often, in the order written. */
    static Map<String, Integer> repeated(Stream<String> ids) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        ids.forEach(id -> counts.merge(id, 1, Integer::sum));
        counts.values().removeIf(count -> count == 1);
        return counts;
    }
}
