package dev.setpoint.brief;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Words;
import java.util.List;

/** The optional parts of a brief. Each renders as nothing when it has nothing to say. */
final class Section {
    private static final int MOST_INSTRUCTIONS = 16_000;

    private Section() {}

    static String of(String title, String body) {
        return body.isBlank() ? "" : "\n## " + title + "\n\n" + body.stripTrailing() + "\n";
    }

    static String bullets(List<String> items) {
        return items.stream()
                .map(item -> "- " + item.strip().replace("\n", "\n  "))
                .collect(joining("\n"));
    }

    /** Indented, so that no line of someone else's text can pass for a heading or an answer keyword. */
    static String quoted(String text) {
        return text.strip().lines().map(line -> ("    " + line).stripTrailing()).collect(joining("\n"));
    }

    static String instructions(String text) {
        return of("The project's own instructions", quoted(Words.head(text, MOST_INSTRUCTIONS)));
    }
}
