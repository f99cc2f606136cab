package dev.setpoint.plan;

import dev.setpoint.control.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Sorts what a model states into what the user's words or a file back, and what it only assumes.
 *
 * @param words all that the user has said
 */
public record Trace(String words, Set<String> files) {
    private static final Pattern ORIGIN = Pattern.compile(" \\(you said: “.*”\\)$");

    /** What a model states, with the user's words for it or else the path of a file. */
    public record Statement(String text, String quote, String evidence) {}

    /** A question that the user has not answered, and the answer that holds until they do. */
    public record Open(String question, String proposal) {
        String assumed() {
            return proposal.isBlank() ? "" : question + " → " + proposal;
        }
    }

    /** Those that are backed, each with what backs it. */
    List<String> backed(List<Statement> statements) {
        return statements.stream()
                .flatMap(it -> origin(it).map(origin -> it.text() + origin).stream())
                .toList();
    }

    Stream<String> assumed(String label, List<Statement> statements) {
        return statements.stream()
                .filter(it -> origin(it).isEmpty() && !it.text().isBlank())
                .map(it -> label + it.text());
    }

    /** A line without the quote that backs it, for those who have the user's words anyway. */
    static String bare(String line) {
        return ORIGIN.matcher(line).replaceFirst("");
    }

    private Optional<String> origin(Statement statement) {
        if (Quotable.of(words).holds(statement.quote())) {
            return Optional.of(" (you said: “" + Words.line(statement.quote(), 200) + "”)");
        }
        return Optional.of(" (see " + statement.evidence() + ")")
                .filter(origin ->
                        files.contains(Locator.of(statement.evidence()).path()));
    }
}
