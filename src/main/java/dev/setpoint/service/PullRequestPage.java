package dev.setpoint.service;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.setpoint.control.Words;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Assessment.Evidence;
import dev.setpoint.judge.Proof;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.stability.Aspect;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Secrets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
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
    private final Map<String, Check> checks = new HashMap<>();

    /** What is known of the pushed tree, then what was decided on the run's own. */
    private final List<Evidence> evidence = new ArrayList<>();

    PullRequestPage(RunState run, Proposal proposal, Secrets secrets) {
        this.run = run;
        this.proposal = proposal;
        this.secrets = secrets;
        this.recorded = run.best().orElseThrow();
        run.terms().origins().keySet().forEach(check -> checks.put(check.criterion(), check));
        proposal.again().ifPresent(again -> evidence.addAll(again.evidence()));
        recorded.evidence().stream()
                .filter(row -> proposal.again().isEmpty() || !(measured(row) || evidence.contains(row)))
                .forEach(evidence::add);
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
        section(page, "Approvals", rows(PullRequestPage::approval));
        section(page, "Not measured", rows(row -> row.status() == Evidence.Status.NOT_RUN));
        section(page, "Warnings that no reviewer saw", unreviewed());
        page.append("\n### Criteria\n\n| criterion | basis | evidence |\n|---|---|---|\n");
        criteria().forEach(page::append);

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

    private Stream<String> criteria() {
        Stream<String> claims = run.terms().proof().claims().stream()
                .flatMap(claim -> evidence.stream()
                        .filter(row -> claim.check() != null && claim.check().equals(checks.get(row.criterion())))
                        .map(row -> line(
                                claim.text(),
                                "measured by " + requireNonNull(claim.check()).name()
                                        + (claim.heldOut() ? ", held out from the executor" : ""),
                                row,
                                claim.tests().stream().map(test -> "Locked test: " + test))));
        Set<Check> claimed =
                run.terms().proof().claims().stream().map(Proof.Claim::check).collect(toSet());
        return Stream.concat(
                claims,
                evidence.stream()
                        .filter(row -> row.status() != Evidence.Status.NOT_RUN && !approval(row))
                        .filter(row ->
                                !checks.containsKey(row.criterion()) || !claimed.contains(checks.get(row.criterion())))
                        .map(row -> line(row.criterion(), basis(row), row, Stream.empty())));
    }

    private String basis(Evidence row) {
        return measured(row)
                ? "measured"
                : (row.result().contains("self-attested") ? "self-attested" : "judged")
                        + (proposal.again().isEmpty() ? "" : " on another tree");
    }

    private String line(String criterion, String basis, Evidence row, Stream<String> more) {
        Stream<String> otherwise = recorded.evidence().stream()
                .filter(old -> measured(old)
                        && old.criterion().equals(row.criterion())
                        && !old.result().equals(row.result()))
                .map(old -> "On the run's own tree: " + old.result());
        return "| " + plain(criterion) + " | " + plain(basis) + " | "
                + Stream.of(
                                Stream.of(Words.label(row.status()) + ": " + row.result()),
                                more,
                                row.notes().stream().filter(note -> !note.startsWith("Shows ")),
                                otherwise)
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

    private Stream<String> rows(Predicate<Evidence> which) {
        return evidence.stream().filter(which).map(row -> row.criterion() + ": " + row.result());
    }

    private void section(StringBuilder page, String heading, Stream<String> items) {
        List<String> all = items.toList();
        if (!all.isEmpty()) {
            page.append("\n### " + heading + "\n\n");
            all.stream().limit(20).forEach(item -> page.append("- " + plain(item) + "\n"));
            page.append(all.size() > 20 ? "- and " + (all.size() - 20) + " more\n" : "");
        }
    }

    private boolean measured(Evidence row) {
        return checks.containsKey(row.criterion()) || Aspect.of(row.criterion()).isPresent();
    }

    private static boolean approval(Evidence row) {
        return row.result().startsWith("approved by ") || row.result().startsWith("allowed in advance");
    }

    /** A key is taken out first, as escaping or cutting would disguise it. */
    private String plain(String text) {
        return Markdown.plain(secrets.redact(text));
    }
}
