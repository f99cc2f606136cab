package dev.setpoint.workflow;

import dev.setpoint.control.Finding;
import dev.setpoint.control.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Words a deviation as the constraint that would have prevented it. One that recurs is passed on to later work. */
final class Lessons {
    private static final int MOST_PER_ATTEMPT = 3;

    private Lessons() {}

    static List<String> of(List<Finding> findings, List<String> strayed) {
        return Stream.concat(
                        findings.stream().flatMap(finding -> of(finding).stream()),
                        strayed.stream()
                                .map(file -> "Work keeps needing " + named(file) + "; plan for it, or leave it alone."))
                .distinct()
                .limit(MOST_PER_ATTEMPT)
                .toList();
    }

    /** A failing target or an objection is about the goal at hand, and teaches nothing about the project. */
    private static Optional<String> of(Finding finding) {
        String subject = named(finding.subject());
        return switch (finding.kind()) {
            case TAMPERING -> Optional.of("Changes to " + subject + " get undone; change the product code instead.");
            case REGRESSION -> Optional.of(subject + " is easily broken; run it before you stop.");
            case LINT -> Optional.of("The linter enforces " + subject + "; run it before you stop.");
            case OVER_BUDGET -> Optional.of("Changes keep going over " + subject + "; keep pages small and quick.");
            case CONFLICT -> Optional.of("Units collide in " + subject + "; declare it among the writes.");
            case BROKEN ->
                Optional.of("Changes keep breaking " + subject + "; build before you stop.")
                        .filter(lesson -> !finding.file().isEmpty());
            case FAILING, NO_CHANGE, REJECTED -> Optional.empty();
        };
    }

    private static String named(String subject) {
        return "`" + Words.line(subject.replace("`", ""), 120) + "`";
    }
}
