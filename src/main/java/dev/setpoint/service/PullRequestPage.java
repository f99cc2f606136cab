package dev.setpoint.service;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Words;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Assessment.Evidence;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A pull request's title and body: the goal, each criterion with its basis and evidence, and what nobody can vouch for. */
final class PullRequestPage {
    private static final String BEGIN = "<!-- setpoint -->";
    private static final String END = "<!-- /setpoint -->";
    private static final int LONGEST_GOAL = 6000;

    /** GitHub takes 65,536 characters, and people add their own. */
    private static final int LONGEST_BODY = 50_000;

    private final RunState run;
    private final Proposal proposal;
    private final Secrets secrets;
    private final Assessment recorded;

    /** What is known of the pushed tree, then what was decided on the run's own. */
    private final Grounds grounds;

    PullRequestPage(RunState run, Proposal proposal, Secrets secrets) {
        this.run = run;
        this.proposal = proposal;
        this.secrets = secrets;
        this.recorded = run.best().orElseThrow();
        List<Evidence> evidence = new ArrayList<>();
        Grounds own = Grounds.of(run);
        proposal.again().ifPresent(again -> evidence.addAll(again.evidence()));
        recorded.evidence().stream()
                .filter(row -> proposal.again().isEmpty() || !(own.measured(row) || evidence.contains(row)))
                .forEach(evidence::add);
        this.grounds = new Grounds(run, evidence);
    }

    String title() {
        return Markdown.inert(Words.line(goal().lines().findFirst().orElse(""), 120));
    }

    /** {@code old} is the body as it stands, of which only Setpoint's part is replaced. {@code others} are the user's own commits. */
    String body(String old, List<String> others) {
        StringBuilder page = new StringBuilder(Markdown.block(Words.head(goal(), LONGEST_GOAL)) + "\n\n");
        IssueGoal.source(run.request().goal()).ifPresent(url -> page.append("Closes " + url + "\n\n"));
        page.append(standing() + "\n");
        section(page, "Later instructions", run.steers().stream());
        section(page, "Commits from before the run, which it did not judge", others.stream());
        section(page, "Not enforced", Hosting.unenforced(run).stream());
        section(page, "Switched off", run.settings().switchedOff().stream().map(Words::label));
        section(page, "Approvals", rows(grounds.approvals()));
        section(page, "Not measured", rows(grounds.notMeasured()));
        section(page, "Warnings that no reviewer saw", unreviewed());
        page.append("\n### Criteria\n\n| criterion | basis | evidence |\n|---|---|---|\n");
        grounds.criteria().forEach(ground -> page.append(line(ground)));

        String text = page.length() <= LONGEST_BODY
                ? page.toString()
                : page.substring(0, page.lastIndexOf("\n", LONGEST_BODY) + 1)
                        + "\nThe rest is too long for this page; `setpoint status` shows it.\n";
        String ours = BEGIN + "\n" + text + "\n" + END;
        int from = old.indexOf(BEGIN);
        int to = old.lastIndexOf(END);
        return from >= 0 && to > from
                ? old.substring(0, from) + ours + old.substring(to + END.length())
                : (old.isBlank() ? "" : old + "\n\n") + ours;
    }

    private String goal() {
        return secrets.redact(run.request().goal());
    }

    private String standing() {
        return "Setpoint run `" + run.folder().id() + "` converged. "
                + (proposal.again().isEmpty()
                        ? "The evidence is for the exact tree of " + proposal.commit() + "."
                        : "The tree of " + proposal.commit()
                                + " is not the one that it worked on, since uncommitted work is left out or later commits are"
                                + " taken in, so every check was run on it again. A verdict belongs to the tree that it judged.");
    }

    private String line(Grounds.Ground ground) {
        Evidence row = ground.row();
        String basis =
                ground.basis() + (grounds.measured(row) || proposal.again().isEmpty() ? "" : " on another tree");
        Stream<String> otherwise = recorded.evidence().stream()
                .filter(old -> grounds.measured(old)
                        && old.criterion().equals(row.criterion())
                        && !old.result().equals(row.result()))
                .map(old -> "On the run's own tree: " + old.result());
        return "| " + plain(ground.criterion()) + " | " + plain(basis) + " | "
                + Stream.of(Stream.of(Words.label(row.status()) + ": " + row.result()), ground.details(), otherwise)
                        .flatMap(lines -> lines)
                        .map(this::plain)
                        .collect(joining("<br>"))
                + " |\n";
    }

    private Stream<String> unreviewed() {
        return proposal.again().stream()
                .flatMap(again -> again.suspicions().stream())
                .filter(remark -> recorded.suspicions().stream()
                        .noneMatch(seen ->
                                seen.kind().equals(remark.kind()) && seen.file().equals(remark.file())))
                .map(remark -> remark.file() + ": " + remark.message());
    }

    private static Stream<String> rows(List<Evidence> evidence) {
        return evidence.stream().map(row -> row.criterion() + ": " + row.result());
    }

    private void section(StringBuilder page, String heading, Stream<String> items) {
        List<String> all = items.toList();
        if (!all.isEmpty()) {
            page.append("\n### " + heading + "\n\n");
            all.stream().limit(20).forEach(item -> page.append("- " + plain(item) + "\n"));
            page.append(all.size() > 20 ? "- and " + (all.size() - 20) + " more\n" : "");
        }
    }

    /** A key is taken out first, as escaping or cutting would disguise it. */
    private String plain(String text) {
        return Markdown.plain(secrets.redact(text));
    }
}
