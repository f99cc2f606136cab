package dev.setpoint.sensor.stability;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.setpoint.sensor.report.LintFinding;
import dev.setpoint.sensor.report.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** An analyser's findings on a tree, parted into those that the change brought and those that were there. */
public record Drift(List<LintFinding> fresh, List<LintFinding> old) {
    /** Line numbers, lengths and paths in a message change when code only moves. */
    private static final Pattern INCIDENTAL =
            Pattern.compile("\\b\\d+\\b|[\\w.@-]*(/[\\w.@-]+)+\\.\\w+|import\\(\"[^\"]*\"\\)");

    private static final Pattern UNPARSED = Pattern.compile("^(Parsing error|invalid-syntax|SyntaxError|E999)");

    /**
     * Findings are counted by rule and message, wherever they stand.
     *
     * @param comparable false if the start's findings are not all that it had, so that only written lines can be blamed
     */
    public static Drift between(Report.Lint start, Report.Lint now, boolean comparable, Written written) {
        Set<String> unparsed = start.findings().stream()
                .filter(finding -> UNPARSED.matcher(finding.message()).find())
                .map(LintFinding::file)
                .collect(toSet());
        Map<String, List<LintFinding>> before = start.findings().stream().collect(groupingBy(Drift::identity));
        List<LintFinding> fresh = new ArrayList<>();
        List<LintFinding> old = new ArrayList<>();
        now.findings().stream().distinct().collect(groupingBy(Drift::identity)).forEach((identity, alike) -> {
            List<LintFinding> known =
                    before.getOrDefault(identity, List.of()).stream().distinct().toList();
            Set<String> files = known.stream().map(LintFinding::file).collect(toSet());
            // Among several alike, the likeliest to be new come last.
            List<LintFinding> ranked = alike.stream()
                    .sorted(Comparator.comparing((LintFinding one) -> written.has(one.file(), one.line()))
                            .thenComparing(one -> !files.contains(one.file())))
                    .toList();
            for (int i = 0; i < ranked.size(); i++) {
                LintFinding one = ranked.get(i);
                boolean blamable =
                        (comparable && !unparsed.contains(one.file())) || written.has(one.file(), one.line());
                (i >= known.size() && blamable ? fresh : old).add(one);
            }
        });
        Comparator<LintFinding> byPlace = Comparator.comparing(LintFinding::file)
                .thenComparingInt(LintFinding::line)
                .thenComparing(LintFinding::message);
        return new Drift(
                fresh.stream().sorted(byPlace).toList(),
                old.stream().sorted(byPlace).toList());
    }

    private static String identity(LintFinding finding) {
        return finding.rule() + " " + INCIDENTAL.matcher(finding.message()).replaceAll("#");
    }
}
