package dev.setpoint.report;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Finding;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Event.Replied.Verb;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Assessment.Evidence;
import dev.setpoint.language.Language;
import dev.setpoint.plan.Rubric;
import dev.setpoint.sensor.integrity.Expectation;
import dev.setpoint.service.Archive;
import dev.setpoint.service.Grounds;
import dev.setpoint.service.Hosting;
import dev.setpoint.service.Replies;
import dev.setpoint.workflow.Documents;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Output;
import dev.setpoint.workspace.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a run's report says, in one language. It is made to be passed on, so keys and the home folder's path are taken out. */
public final class Dossier {
    private final RunState run;
    private final Host host;
    private final Language language;
    private final Secrets secrets;
    private final String state;
    private final List<Block> blocks = new ArrayList<>();

    private Dossier(RunState run, Host host, Language language) throws IOException {
        this.run = run;
        this.host = host;
        this.language = language;
        this.secrets = new Secrets(host.environment());
        this.state = RunFolder.state(run.ended(), run.folder().running());
    }

    public static Dossier of(RunState run, Host host, Language language) throws IOException {
        Dossier dossier = new Dossier(run, host, language);
        dossier.write();
        return dossier;
    }

    private void write() throws IOException {
        Grounds grounds = Grounds.of(run);
        List<Grounds.Ground> criteria = grounds.all();
        Optional<Assessment> open = run.best().filter(best -> !state.equals("converged"));
        blocks.add(new Block.Quote(quoted(run.request().goal())));
        blocks.add(new Block.Paragraph(worded(run.ended()
                .map(end -> end.stop().message())
                .orElse("The run has not ended, so nothing here is final."))));
        facts();
        heading("Criteria");
        blocks.add(
                criteria.isEmpty()
                        ? new Block.Paragraph(worded("There are none yet."))
                        : new Block.Criteria(
                                Stream.of("Criterion", "Basis", "Evidence")
                                        .map(this::worded)
                                        .toList(),
                                criteria.stream().map(this::row).toList()));
        if (state.equals("converged")
                && criteria.stream().anyMatch(ground -> ground.row().status() == Evidence.Status.FAILED)) {
            blocks.add(new Block.Paragraph(worded("What is marked ✗ is a warning, which did not block the run.")));
        }
        section(
                "Blocked by",
                open.stream()
                        .flatMap(best -> best.findings().stream())
                        .map(Finding::summary)
                        .map(this::worded));
        section(
                "Unfinished units",
                run.unfinished().stream().map(unit -> quoted(unit.unit()) + ": " + worded(unit.reason())));
        heading("Not measured");
        list(
                Stream.of(
                                grounds.notMeasured().stream().map(this::line),
                                criteria.stream()
                                        .map(Grounds.Ground::row)
                                        .filter(row -> row.status() == Evidence.Status.NOT_RUN)
                                        .map(this::line),
                                run.settings().switchedOff().stream()
                                        .map(piece -> worded(Words.label(piece) + " was switched off")),
                                Hosting.unenforced(run).stream().map(this::worded),
                                gaps().map(this::worded))
                        .flatMap(lines -> lines),
                "Nothing was left out.");
        approvals(grounds);
        section(
                "Answers and later instructions",
                run.replies().stream()
                        .filter(reply ->
                                !reply.text().isEmpty() && (reply.verb() == Verb.ANSWER || reply.verb() == Verb.STEER))
                        .map(reply -> quoted(reply.text()) + " (" + worded(reply.by()) + ")"));
        section("Assumed", Documents.assumptions(run).stream().map(this::quoted));
        section("Reviews", run.reviews().stream().map(this::line));
        section(
                "Warnings",
                run.best().stream()
                        .flatMap(best -> best.suspicions().stream())
                        .map(remark -> quoted(remark.file()) + ": " + worded(remark.message())));
        changes();
    }

    /** What no row of evidence mentions. */
    private Stream<String> gaps() {
        boolean stable = run.best().filter(Assessment::reachedStability).isPresent();
        return Stream.of(
                        stable
                                ? ""
                                : "the result's build, types, lint and coverage: it has not reached the stability stage",
                        run.everUnconfined() ? "the sandbox was off, so nothing confined the agent or the checks" : "")
                .filter(gap -> !gap.isEmpty());
    }

    private void facts() throws IOException {
        List<Map.Entry<String, String>> facts = Stream.of(
                        Map.entry("Run", run.folder().id()),
                        Map.entry("Project", run.request().checkout().replaceFirst(".*/", "")),
                        Map.entry("Started", time(run.opened().at())),
                        Map.entry("Branch", run.branch().name()),
                        Map.entry("Tree", run.work()),
                        Map.entry(
                                "Evidence is for",
                                run.best()
                                        .map(Assessment::tree)
                                        .filter(tree -> !tree.equals(run.work()))
                                        .orElse("")),
                        Map.entry(
                                "Agent", run.agents().stream().map(this::worded).collect(joining(", "))),
                        Map.entry(
                                "Spent", worded((state.equals("running") ? run.spentByNow() : run.spent()).summary())),
                        Map.entry("Setpoint", run.opened().build().replaceFirst("\\+.*", "")))
                .filter(fact -> !fact.getValue().isEmpty())
                .map(fact -> Map.entry(worded(fact.getKey()), quoted(fact.getValue())))
                .toList();
        blocks.add(new Block.Facts(facts));
    }

    private void approvals(Grounds grounds) {
        heading("Approvals");
        int before = blocks.size();

        for (Event.Replied reply : run.replies()) {
            if (reply.verb() == Verb.APPROVE || reply.verb() == Verb.REJECT) {
                // A successor is handed the reply, and not the time at which it was given.
                String when = run.decidedBy(reply).isEmpty() ? "in an earlier run" : time(reply.at());
                blocks.add(new Block.Paragraph(
                        worded((reply.verb() == Verb.APPROVE ? "Approved by " : "Rejected by ") + reply.by()) + " ("
                                + worded(when) + ")" + (reply.text().isEmpty() ? "" : ": " + quoted(reply.text()))));
                run.decidedBy(reply).forEach(this::compare);
            }
        }
        boolean told = run.replies().stream()
                .anyMatch(reply ->
                        reply.verb() == Verb.APPROVE && !run.decidedBy(reply).isEmpty());
        List<String> others = grounds.approvals().stream()
                .filter(row -> !(told && row.result().startsWith("approved by ")))
                .map(this::line)
                .toList();
        if (!others.isEmpty()) {
            blocks.add(new Block.Items(others));
        }
        if (!told && grounds.approvals().stream().anyMatch(row -> row.result().startsWith("approved by "))) {
            run.best().ifPresent(best -> best.expectations().forEach(this::compare));
        }
        if (Replies.meant(run, Verb.APPROVE).isPresent()) {
            blocks.add(new Block.Paragraph(worded("Nobody has approved these changes yet:")));
            run.best().ifPresent(best -> best.expectations().forEach(this::compare));
        }
        if (blocks.size() == before) {
            blocks.add(new Block.Paragraph(worded("None was given.")));
        }
    }

    private void compare(Expectation changed) {
        blocks.add(new Block.Comparison(
                worded(changed.summary()),
                worded("Before the run"),
                quoted(changed.before()),
                worded("As changed"),
                quoted(changed.after())));
    }

    private void changes() throws IOException {
        heading("Changed files");
        if (Files.isDirectory(Path.of(run.request().checkout()))) {
            list(
                    new Archive(host)
                            .changes(run).stream().map(file -> quoted(file.path()) + " (" + file.lines() + ")"),
                    "No file was changed.");
        } else {
            blocks.add(new Block.Paragraph(worded("The repository has moved, so they can't be listed.")));
        }
    }

    private Block.Criteria.Row row(Grounds.Ground ground) {
        Evidence row = ground.row();
        return new Block.Criteria.Row(
                worded(ground.criterion()),
                worded(ground.basis()),
                row.status(),
                worded(row.result()),
                ground.details().map(this::worded).toList());
    }

    private String line(Evidence row) {
        return worded(row.criterion()) + ": " + worded(row.result());
    }

    private String line(Note.Reviewed review) {
        return worded(review.role() + " on " + review.unit() + ", attempt " + review.attempt()) + ": "
                + Stream.of(
                                Stream.of(worded(review.approved() ? "approved" : "rejected")),
                                review.scores().stream()
                                        .map(card -> quoted(card.rubric()) + " " + Rubric.spell(card.total()) + " / "
                                                + Rubric.spell(card.scale())),
                                review.findings().stream().map(this::worded))
                        .flatMap(parts -> parts)
                        .collect(joining("; "));
    }

    private void heading(String text) {
        blocks.add(new Block.Heading(worded(text)));
    }

    private void list(Stream<String> items, String otherwise) {
        List<String> all = items.toList();
        blocks.add(all.isEmpty() ? new Block.Paragraph(worded(otherwise)) : new Block.Items(all));
    }

    /** One with no items is left out. */
    private void section(String heading, Stream<String> items) {
        List<String> all = items.toList();
        if (!all.isEmpty()) {
            heading(heading);
            blocks.add(new Block.Items(all));
        }
    }

    private static String time(long millis) {
        return Instant.ofEpochMilli(millis)
                .truncatedTo(ChronoUnit.SECONDS)
                .toString()
                .replace('T', ' ')
                .replace("Z", " UTC");
    }

    /** Setpoint's own wording, which may quote anybody's text. */
    String worded(String text) {
        return language.translate(quoted(text));
    }

    private String quoted(String text) {
        return Output.printable(secrets.redact(text)).replace(host.home() + "/", "~/");
    }

    String title() {
        return worded("Setpoint report");
    }

    /** An outcome, {@code running} or {@code interrupted}. */
    String state() {
        return state;
    }

    Language language() {
        return language;
    }

    List<Block> blocks() {
        return blocks;
    }
}
