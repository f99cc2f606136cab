package dev.setpoint.sensor.report;

import dev.setpoint.sensor.report.TestCase.Status;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One {@code ok} or {@code not ok} line of TAP, and the diagnostics that follow it.
 *
 * @param number 0 if the line has none
 * @param reason what follows a SKIP or TODO
 */
record TapPoint(int number, String name, Status status, String reason, StringBuilder diagnostics) {
    private static final Pattern LINE = Pattern.compile("(?s)(not )?ok(?: +(\\d+))?(?: +-)?(?: +|$)");
    private static final Pattern DIRECTIVE = Pattern.compile("(?i)(?:^|\\s)#\\s*(?:(skip\\S*|todo\\b)|time=)");
    private static final Pattern LOCATION =
            Pattern.compile("(?m)^(?:location|at): ['\"]?(?:[^(\\n]*\\()?(.+?):(\\d+):\\d+\\)?['\"]?$");
    private static final Pattern MESSAGE = Pattern.compile("(?m)^(?:message|error): (.*+)((?:\\n .*+|\\n$)*+)");
    private static final String SUITE = "type: 'suite'";

    static @Nullable TapPoint parse(String text) {
        var line = LINE.matcher(text);
        if (!line.lookingAt()) {
            return null;
        }
        var status = line.group(1) == null ? Status.PASSED : Status.FAILED;
        var name = text.substring(line.end());
        var reason = "";
        if (name.indexOf('#') >= 0) {
            var directive = DIRECTIVE.matcher(name);
            if (directive.find()) {
                if (directive.group(1) != null) {
                    status = Status.SKIPPED;
                    reason = name.substring(directive.end());
                }
                name = name.substring(0, directive.start());
            }
        }
        return new TapPoint(
                line.group(2) == null ? 0 : Text.number(line.group(2)),
                name.replace("\\#", "#").replace("\\\\", "\\").strip(),
                status,
                reason,
                new StringBuilder());
    }

    TapPoint named(String name) {
        return new TapPoint(number, name, status, reason, diagnostics);
    }

    void comment(String text) {
        if (status == Status.FAILED && !text.startsWith(" Subtest")) {
            yaml(text.strip());
        }
    }

    void yaml(String line) {
        if ((status == Status.FAILED && Text.hasRoom(diagnostics)) || line.equals(SUITE)) {
            diagnostics.append(line, 0, Math.min(line.length(), Text.MAX_TRACE)).append('\n');
        }
    }

    /** Whether node:test marks this as a {@code describe}. */
    boolean isSuite() {
        return diagnostics.indexOf(SUITE) >= 0;
    }

    void addTo(Results results) {
        if (status != Status.FAILED) {
            results.add(name, status, "", 0, reason, "");
            return;
        }
        var location = LOCATION.matcher(diagnostics);
        boolean located = location.find();
        results.add(
                name,
                status,
                located ? location.group(1) : "",
                located ? Text.number(location.group(2)) : 0,
                message(),
                diagnostics.toString());
    }

    /** The YAML's message, whether on one line or a block; empty if it has none. */
    private String message() {
        var message = MESSAGE.matcher(diagnostics);
        if (!message.find()) {
            return "";
        }
        var first = message.group(1);
        return first.startsWith("|") || first.startsWith(">")
                ? message.group(2).lines().map(String::strip).collect(Collectors.joining("\n"))
                : first.replaceFirst("^(['\"])(.*)\\1$", "$2");
    }
}
