package dev.setpoint.sensor.report;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Test Anything Protocol, versions 12 to 14, with subtests and YAML diagnostics. */
final class TapReader {
    private static final int SUBTEST_INDENT = 4;
    private static final int MAX_DEPTH = 100;
    private static final Pattern OPENING = Pattern.compile("TAP version \\d|1\\.\\.\\d|Bail out!|(not )?ok($| \\S)");
    private static final Pattern PLAN = Pattern.compile("1\\.\\.(\\d+)\\s*(#.*)?");

    private final Results results = new Results();

    /** The innermost first; the last is the whole stream. */
    private final Deque<Level> levels = new ArrayDeque<>();

    /** The latest test point, held back until its diagnostics have been read. */
    private @Nullable TapPoint point;

    private TapReader() {
        levels.push(new Level(0));
    }

    /** Only comments and npm's banner may come first: a page that merely quotes TAP is not a report. */
    static boolean recognises(String head) {
        return head.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#") && !line.startsWith(">"))
                .limit(1)
                .anyMatch(line -> OPENING.matcher(line).lookingAt());
    }

    static Report read(Lines lines) throws IOException {
        return new TapReader().stream(lines);
    }

    private Report stream(Lines lines) throws IOException {
        while (lines.next()) {
            var text = lines.line().stripLeading();
            int indent = lines.line().length() - text.length();
            if (text.regionMatches(true, 0, "Bail out!", 0, 9)) {
                results.fault(text, "", 0);
                break;
            } else if (text.equals("---") && point != null && indent > 0) {
                yaml(lines, point, indent);
            } else if (text.startsWith("#")) {
                if (point != null) {
                    point.comment(text.substring(1));
                }
            } else if (indent % SUBTEST_INDENT == 0 && indent / SUBTEST_INDENT < MAX_DEPTH) {
                statement(text, indent / SUBTEST_INDENT, lines.finished());
            }
        }
        flush();
        // Subtests still open never got their parent's result.
        if (levels.size() > 1 || !levels.getLast().fulfilled()) {
            results.markIncomplete();
        }
        return results.report("tap");
    }

    private void statement(String text, int depth, boolean finished) {
        var next = TapPoint.parse(text);
        if (next != null) {
            flush();
            int firstSubtest = enter(depth);
            var level = levels.element();
            level.count++;
            // An unfinished line may have lost its SKIP.
            if (!finished || (next.number() != 0 && next.number() != level.count)) {
                results.markIncomplete();
            }
            point = next.name().isEmpty() ? next.named("test " + level.count) : next;
            results.prefix(firstSubtest, point.name());
            return;
        }
        var plan = PLAN.matcher(text);
        if (plan.matches()) {
            flush();
            enter(depth);
            var level = levels.element();
            // A second plan means that two streams were joined, and neither can be checked.
            if (level.planned >= 0) {
                results.markIncomplete();
            }
            level.planned = Text.number(plan.group(1));
        }
    }

    /** Makes {@code depth} the current level. Returns the index of the first case in the levels that this closed. */
    private int enter(int depth) {
        int first = results.size();
        while (levels.size() > depth + 1) {
            var closed = levels.pop();
            first = closed.firstCase;
            if (closed.planned >= 0 && !closed.fulfilled()) {
                results.markIncomplete();
            }
        }
        while (levels.size() < depth + 1) {
            levels.push(new Level(results.size()));
        }
        return first;
    }

    /** Consumes a YAML block, in which nothing is TAP however much it looks like it. */
    private void yaml(Lines lines, TapPoint about, int indent) throws IOException {
        var margin = " ".repeat(indent);
        while (lines.next()) {
            var line = lines.line();
            if (line.startsWith(margin)) {
                if (line.length() == indent + 3 && line.endsWith("...")) {
                    return;
                }
                about.yaml(line.substring(indent));
            } else if (TapPoint.parse(line.stripLeading()) != null) {
                // The block was never closed, and has swallowed a result.
                results.markIncomplete();
            }
        }
        results.markIncomplete();
    }

    private void flush() {
        if (point != null) {
            point.addTo(results);
        }
        point = null;
    }

    private static final class Level {
        final int firstCase;
        int planned = -1;
        int count;

        Level(int firstCase) {
            this.firstCase = firstCase;
        }

        boolean fulfilled() {
            return planned == count;
        }
    }
}
