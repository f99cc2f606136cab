package dev.setpoint.sensor.integrity;

import dev.setpoint.control.Words;
import dev.setpoint.sensor.syntax.TestEdit;

/**
 * A change to what the project expects of itself, which only a person can approve.
 *
 * @param file empty if no one file holds it
 * @param before the old source; empty if the change shows only in the test results
 */
public record Expectation(String subject, String change, String file, int line, String before, String after) {
    private static final int MOST_SHOWN = 3000;

    public Expectation {
        before = Words.head(before, MOST_SHOWN);
        after = Words.head(after, MOST_SHOWN);
    }

    public static Expectation of(TestEdit edit) {
        String change = switch (edit.kind()) {
            case REMOVED -> "was removed";
            case SKIPPED -> "was skipped, or is no longer held to pass";
            case CHANGED -> "checks something else now";
            case SUPPORT -> "changed, and tests rely on it";
        };
        return new Expectation(
                edit.test().isEmpty() ? edit.file() : edit.test(),
                change,
                edit.file(),
                edit.line(),
                edit.before(),
                edit.after());
    }

    public String summary() {
        return subject
                + (file.isEmpty() || subject.startsWith(file) ? "" : " (" + file + (line > 0 ? ":" + line : "") + ")")
                + " " + change;
    }
}
