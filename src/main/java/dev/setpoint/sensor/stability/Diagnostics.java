package dev.setpoint.sensor.stability;

import dev.setpoint.control.Words;
import dev.setpoint.sensor.report.LintFinding;
import dev.setpoint.sensor.report.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what compilers and linters print for people, so that a project's own command needs no special flags. */
final class Diagnostics {
    private static final int LONGEST_LINE = 2000;
    /** {@code a.go:1:2: text}, tsc's {@code a.ts(1,2): text} and Maven's {@code [ERROR] A.java:[1,2] text}. */
    private static final Pattern PLACED = Pattern.compile(
            "(?:\\[\\w+] |vet: )?(\\S[^:]*?\\.\\w+)(?::\\[?|\\()(\\d+)(?:[:,]\\d+){0,3}[])]?(?::| -)? +(\\S.*)");
    /** Under the message, as rustc and ruff have it. */
    private static final Pattern ARROW = Pattern.compile(" *--> (.+?):(?:cell \\d+:)?(\\d+):\\d+");
    /** Under the file's name, as ESLint has it. */
    private static final Pattern LISTED =
            Pattern.compile(" +(\\d+):\\d+ +(?:error|warning) +(.*?)(?: {2,}([\\w@/-]+))? *");

    private static final Pattern ASIDE = Pattern.compile("(note|help|info)\\b.*");
    private static final Pattern SEVERITY = Pattern.compile("^(error|warning):? |\\[\\*] ");
    private static final Pattern GAVE_UP =
            Pattern.compile("(?m)errors prevented further checking|^vet: |^error: could not compile|: error TS1\\d{3}:"
                    + "|^panic: |^Traceback \\(most recent|INTERNAL ERROR|^Oops! Something went wrong");

    private Diagnostics() {}

    static Report.Lint read(String output) {
        List<LintFinding> findings = new ArrayList<>();
        String heading = "";
        for (String line :
                output.lines().map(line -> Words.head(line, LONGEST_LINE)).toList()) {
            Matcher placed = PLACED.matcher(line);
            Matcher arrow = ARROW.matcher(line);
            Matcher listed = LISTED.matcher(line);
            if (placed.matches()) {
                add(findings, "", placed.group(1), placed.group(2), placed.group(3));
            } else if (arrow.matches()) {
                add(findings, "", arrow.group(1), arrow.group(2), heading);
                heading = "";
            } else if (listed.matches()) {
                add(
                        findings,
                        listed.group(3) == null ? "" : listed.group(3),
                        heading,
                        listed.group(1),
                        listed.group(2));
            } else if (!line.isBlank() && !line.startsWith(" ")) {
                heading = line;
            }
        }
        return new Report.Lint("text", findings, !GAVE_UP.matcher(output).find());
    }

    private static void add(List<LintFinding> findings, String rule, String file, String line, String message) {
        if (!message.isEmpty() && !ASIDE.matcher(message).matches() && line.length() < 9) {
            findings.add(new LintFinding(
                    rule,
                    file,
                    Integer.parseInt(line),
                    SEVERITY.matcher(message).replaceAll("")));
        }
    }
}
