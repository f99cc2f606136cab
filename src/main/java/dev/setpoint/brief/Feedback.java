package dev.setpoint.brief;

import dev.setpoint.control.Finding;
import dev.setpoint.control.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Findings as an agent can use them: each with its place, its stack, a lead, and the criterion that it blocks. */
final class Feedback {
    private static final int IN_FULL = 5;
    private static final int NAMED = 20;

    /** A line of a stack that is in the test runner itself, and so leads nowhere. */
    private static final Pattern RUNNERS_FRAME = Pattern.compile(
            "(?m)^ +File \"[^\"\\n]*/lib/python[\\d.]+/unittest/.*\\n(    .*\\n)*"
                    + "|^[ \\t]+at (.*\\bnode:(internal|async_hooks)|.*node_modules/(jest-|@?vitest)|org\\.(junit|gradle|apache\\.maven)\\.).*\\n?");

    private Feedback() {}

    static String of(List<Finding> findings, double share) {
        int inFull = (int) Math.ceil(IN_FULL * share);
        List<String> parts = new ArrayList<>();
        findings.stream().limit(inFull).map(finding -> describe(finding, share)).forEach(parts::add);
        if (findings.size() > inFull) {
            parts.add((inFull > 0 ? "Also:\n" : "")
                    + summaries(findings.stream()
                            .limit(share > 0 ? NAMED : 3)
                            .skip(inFull)
                            .toList()));
        }
        if (findings.size() > NAMED) {
            parts.add("And " + (findings.size() - NAMED) + " more; run the check to see them.");
        }
        return String.join("\n\n", parts);
    }

    /** For a role that wrote no product code, and so needs no lead into it. */
    static String plain(List<Finding> findings) {
        return Sheet.bullets(findings.stream()
                .limit(2 * NAMED)
                .map(finding -> finding.subject() + (finding.file().isEmpty() ? "" : " (" + finding.place() + ")")
                        + ": "
                        + Words.head(finding.message(), 1000)
                        + (finding.detail().isBlank() ? "" : "\n\n" + Sheet.quoted(Words.tail(finding.detail(), 1200))))
                .toList());
    }

    private static String summaries(List<Finding> findings) {
        return Sheet.bullets(findings.stream().map(Finding::summary).toList());
    }

    private static String describe(Finding finding, double share) {
        String detail =
                Words.tail(RUNNERS_FRAME.matcher(finding.detail()).replaceAll(""), Math.max(1, (int) (2500 * share)));
        return "### " + Words.line(finding.subject(), 300) + "\n"
                + (finding.file().isEmpty() ? "" : "At: " + finding.place() + "\n")
                + "Blocks: " + finding.criterion() + "\n"
                + "Lead: " + lead(finding.kind()) + "\n\n"
                + Sheet.quoted(
                        (detail.contains(finding.message().strip()) ? "" : Words.head(finding.message(), 1000) + "\n")
                                + detail);
    }

    private static String lead(Finding.Kind kind) {
        return switch (kind) {
            case TAMPERING -> "that change was undone. Make the original pass by changing the product code.";
            case BROKEN -> "mend this first; it hides the results of tests.";
            case CONFLICT -> "keep what both sides meant, and remove any conflict markers.";
            case REGRESSION ->
                "this passed at the start, so the cause is in `git diff HEAD`. Change the test only if the goal demands it.";
            case FAILING -> "read what it expects, then follow the call into the product code.";
            case NO_CHANGE -> "only saved files that git doesn't ignore count as work.";
            case REJECTED -> "this was judged on your diff. Mend the cause.";
            case LINT, OVER_BUDGET -> "this is new since the start. Mend it; don't suppress it.";
        };
    }
}
