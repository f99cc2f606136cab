package dev.setpoint.control;

import dev.setpoint.control.Deviation.Band;
import dev.setpoint.control.Deviation.Category;
import java.util.regex.Pattern;

/**
 * One thing that stands between a piece of work and its acceptance.
 *
 * @param subject what is wrong, such as a test's id
 * @param file empty if unknown
 * @param line from 1; 0 if unknown
 * @param detail a stack, or the end of a command's output
 * @param criterion what it blocks
 */
public record Finding(
        Kind kind, String subject, String file, int line, String message, String detail, String criterion) {
    /** Starts the subject of whatever a reviewer found. */
    public static final String REVIEWER = "the reviewer";

    /** Durations, clock times, addresses, ports and temporary names differ between two runs of one failure. */
    private static final Pattern NOISE = Pattern.compile(
            "(?<!\\d)\\d++((\\.\\d++)? ?(ms|s|sec|seconds)\\b|\\.\\d{3,})|0x\\p{XDigit}+"
                    + "|@\\p{XDigit}{5,}|\\d\\d[:_]\\d\\d[:_]\\d\\d\\S*|:\\d{5}\\b|/tmp/\\S+|\\p{XDigit}{8}-[-\\p{XDigit}]{27}");

    public enum Kind {
        TAMPERING(Band.RED, Category.STRUCTURAL),
        /** A compile or run-time error outside any test, or a run that left no evidence. */
        BROKEN(Band.RED, Category.FUNCTIONAL),
        /** Two units changed the same thing. */
        CONFLICT(Band.YELLOW, Category.STRUCTURAL),
        REGRESSION(Band.RED, Category.FUNCTIONAL),
        FAILING(Band.YELLOW, Category.FUNCTIONAL),
        NO_CHANGE(Band.YELLOW, Category.FUNCTIONAL),
        REJECTED(Band.YELLOW, Category.STRUCTURAL),
        LINT(Band.YELLOW, Category.STYLE),
        /** A page is slower or larger than its budget. */
        OVER_BUDGET(Band.YELLOW, Category.PERFORMANCE);

        private final Band floor;
        private final Category category;

        Kind(Band floor, Category category) {
            this.floor = floor;
            this.category = category;
        }
    }

    public static Finding of(Kind kind, String subject, String message, String criterion) {
        return new Finding(kind, subject, "", 0, message, "", criterion);
    }

    public Finding at(String file, int line) {
        return new Finding(kind, subject, file, line, message, detail, criterion);
    }

    public Finding showing(String detail) {
        return new Finding(kind, subject, file, line, message, detail, criterion);
    }

    /** {@code file:line}, as far as they are known. */
    public String place() {
        return line > 0 && !file.isEmpty() ? file + ":" + line : file;
    }

    /** One line for a person. */
    public String summary() {
        String where = file.isEmpty() ? subject : subject.equals(file) ? place() : subject + " (" + place() + ")";
        return Words.line(where + ": " + message, 240);
    }

    /** Equal for two findings that are the same failure. With no test to name, the output tells failures apart; a reviewer's message does that by itself. */
    public String fingerprint() {
        boolean byOutput = file.isEmpty() && !subject.startsWith(REVIEWER);
        return kind + " " + subject + " "
                + NOISE.matcher(byOutput ? message + detail : message).replaceAll("#");
    }

    Category category() {
        return kind.category;
    }

    Deviation raise(Deviation deviation) {
        return deviation.atLeast(kind.floor, kind.category);
    }
}
