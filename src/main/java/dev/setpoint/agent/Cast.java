package dev.setpoint.agent;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who plays which role.
 *
 * @param main null in host mode, where the user's own agent does the work
 * @param others by role, by {@code reviewer} for every role that reviews, and by {@link Seat}
 */
public record Cast(@Nullable Agent main, Map<String, Agent> others) {
    public static final String HOST = "host";
    public static final String REVIEWER = "reviewer";

    public static final List<String> ROLES = List.of(
            "interviewer",
            "analyst",
            "architect",
            "planner",
            "qa",
            "executor",
            REVIEWER,
            "plan-reviewer",
            "test-reviewer",
            "code-reviewer",
            "security-reviewer",
            "architecture-reviewer",
            Assignment.EVALUATOR);
    public static final List<String> TIERS = List.of("low", "standard", "thorough");

    public boolean hosted() {
        return main == null;
    }

    public boolean has(Seat seat) {
        return others.containsKey(Words.label(seat));
    }

    /** Nothing if the turn falls to the host. A role's own agent comes before its tier's, but for the executor, which moves between tiers. */
    public Optional<Agent> of(String role, Seat seat) {
        String group = role.endsWith(REVIEWER) ? REVIEWER : role;
        if (hosted() && !group.equals(REVIEWER)) {
            return Optional.empty();
        }
        Stream<String> names = seat == Seat.SECOND || role.equals(Assignment.EXECUTOR)
                ? Stream.of(Words.label(seat), role)
                : Stream.of(role, group, Words.label(seat));
        return names.map(others::get).filter(Objects::nonNull).findFirst().or(() -> Optional.ofNullable(main));
    }

    /** For a run's first line. */
    public String name() {
        String first = main == null ? "the host (you)" : main.name();
        return first
                + others.entrySet().stream()
                        .map(other ->
                                "; " + other.getKey() + ": " + other.getValue().name())
                        .collect(joining());
    }

    /** Whether every turn's cost will be known. */
    public boolean priced() {
        return main != null && main.priced() && others.values().stream().allMatch(Agent::priced);
    }
}
