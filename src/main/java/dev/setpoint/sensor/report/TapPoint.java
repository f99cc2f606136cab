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
    private static final String SUBTESTS_FAILED = "failureType: 'subtestsFailed'";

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

    void addTo(Results results) {
        boolean failed = status == Status.FAILED;
        var file = "";
        int line = 0;
        var location = LOCATION.matcher(diagnostics);
        if (failed && location.find()) {
            file = location.group(1);
            line = Text.number(location.group(2));
        }
        // A node:test describe block is no test: it passes even when empty. Only a failure of its own is news.
        if (!says(SUITE)) {
            results.add(name, status, file, line, failed ? message() : reason, diagnostics.toString());
        } else if (failed && !(says(SUBTESTS_FAILED) && results.failures() > 0)) {
            results.fault(name + ": " + message(), file, line);
        }
    }

    private boolean says(String line) {
        return diagnostics.indexOf(line + "\n") == 0 || diagnostics.indexOf("\n" + line + "\n") >= 0;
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
