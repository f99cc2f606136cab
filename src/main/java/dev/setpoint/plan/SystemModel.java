package dev.setpoint.plan;

import dev.setpoint.control.Words;
import java.util.List;
import java.util.stream.Stream;

/** What is known about a project, in at most {@link #MOST_LINES} lines of the form {@code Label: text}. */
public record SystemModel(int version, List<String> lines) {
    public static final int MOST_LINES = 15;

    public SystemModel {
        lines = lines.stream().distinct().limit(MOST_LINES).toList();
    }

    /** The next version. Where there is no room for all that was learned, the latest stays. */
    public SystemModel learning(String label, List<String> facts) {
        List<String> more = facts.stream()
                .map(fact -> label + ": " + Words.line(fact, 200))
                .filter(line -> !lines.contains(line))
                .limit(MOST_LINES / 3)
                .toList();
        return more.isEmpty()
                ? this
                : new SystemModel(
                        version + 1,
                        Stream.concat(lines.stream().limit(MOST_LINES - more.size()), more.stream())
                                .toList());
    }
}
