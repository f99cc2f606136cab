package dev.setpoint.brief;

import dev.setpoint.control.Finding;
import dev.setpoint.control.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What the role that writes product code is told. Its size is bounded, whatever the attempt.
 *
 * @param situation what happened to the last attempt; empty on the first
 * @param guidance what the person has said since the goal
 * @param instructions the repository's AGENTS.md or CLAUDE.md
 */
public record ExecutorBrief(
        String goal,
        List<String> criteria,
        List<Finding> findings,
        List<String> situation,
        List<String> guidance,
        List<String> mayChange,
        String instructions) {
    private static final int IN_FULL = 5;
    private static final int NAMED = 20;

    public String render() {
        return Template.render(
                "executor",
                Map.of(
                        "goal", goal.strip(),
                        "criteria", Section.bullets(criteria),
                        "allowed",
                                mayChange.isEmpty()
                                        ? ""
                                        : " The user allows changes to: " + String.join(", ", mayChange) + ".",
                        "guidance", Section.of("From the user", Section.bullets(guidance)),
                        "situation", Section.of("Where things stand", Section.bullets(situation)),
                        "findings", Section.of("What the last measurement found", described()),
                        "instructions", Section.instructions(instructions)));
    }

    private String described() {
        List<String> parts = new ArrayList<>();
        findings.stream().limit(IN_FULL).map(ExecutorBrief::describe).forEach(parts::add);
        if (findings.size() > IN_FULL) {
            parts.add("Also:\n"
                    + Section.bullets(findings.stream()
                            .limit(NAMED)
                            .skip(IN_FULL)
                            .map(Finding::summary)
                            .toList()));
        }
        if (findings.size() > NAMED) {
            parts.add("And " + (findings.size() - NAMED) + " more; run the check to see them.");
        }
        return String.join("\n\n", parts);
    }

    private static String describe(Finding finding) {
        String detail = Words.tail(finding.detail(), 2500);
        return "### " + Words.line(finding.subject(), 300) + "\n"
                + (finding.file().isEmpty() ? "" : "At: " + finding.place() + "\n")
                + "Blocks: " + finding.criterion() + "\n"
                + "Lead: " + lead(finding.kind()) + "\n\n"
                + Section.quoted(
                        (detail.contains(finding.message().strip()) ? "" : Words.head(finding.message(), 1000) + "\n")
                                + detail);
    }

    private static String lead(Finding.Kind kind) {
        return switch (kind) {
            case TAMPERING -> "that change was undone. Make the original pass by changing the product code.";
            case BROKEN -> "mend this first; it hides the results of tests.";
            case REGRESSION -> "this passed at the start, so the cause is in `git diff HEAD`.";
            case FAILING -> "read what it expects, then follow the call into the product code.";
            case NO_CHANGE -> "only saved files that git doesn't ignore count as work.";
            case REJECTED -> "this was judged on your diff. Mend the cause.";
            case LINT -> "this is new since the start. Mend it; don't suppress it.";
        };
    }
}
