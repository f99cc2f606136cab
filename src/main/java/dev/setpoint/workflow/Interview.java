package dev.setpoint.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.setpoint.brief.SpecBrief;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Loop;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.plan.Inquiry;
import dev.setpoint.plan.Inquiry.Challenge;
import dev.setpoint.plan.Spec;
import dev.setpoint.plan.Stage;
import dev.setpoint.plan.Trace;
import dev.setpoint.plan.Understanding;
import dev.setpoint.plan.Understanding.Dimension;
import dev.setpoint.settings.InterviewSettings;
import dev.setpoint.workflow.Note.Report.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The loop in which the person acts, by answering, and the ambiguity score observes. */
public final class Interview extends Steered<Reply<Understanding>> {
    private static final String QUESTION = "/question/hold";
    private static final int SPARE_TURNS = 3;
    private static final Pattern ENOUGH =
            Pattern.compile("(?i)\\W*((that['’]?s|that is|good) )?(enough|let['’]?s go|just build it|够了)\\W*");

    private final Inception inception;
    private final List<String> open;
    private Inquiry inquiry;

    /** The understanding whose weakest dimension is being asked about. */
    private @Nullable Understanding asking;

    /** Why it ends though the goal is not clear; empty until it does. */
    private String cutShort = "";

    /** {@code open} are the questions that the analyst was left with. */
    Interview(Inception inception, String key, List<String> open) throws IOException {
        super(inception.context, key, "interview");
        this.inception = inception;
        this.open = open;
        this.inquiry = new Inquiry(
                InterviewSettings.profile(
                        context.settings(), inception.course.triage.workflow().builds()),
                inception.brownfield(),
                List.of());
    }

    /** Whether a wait is for an interview's question, which has a default and so needs no words. */
    public static boolean asks(Halt.Wait wait) {
        return wait.key().endsWith(QUESTION);
    }

    /** The question that a run has ended on, with its proposed answer. */
    public static Optional<String> question(RunState run) {
        return run.ended().stream()
                .flatMap(end -> end.waits().stream())
                .filter(Interview::asks)
                .map(wait -> wait.stop().message())
                .findFirst();
    }

    Spec run() throws IOException {
        Inquiry.Profile profile = inquiry.profile();
        Understanding seen = requireNonNull(new Loop(profile.cap() + SPARE_TURNS, false, true, false)
                .run(this, Observation.none(new Reply<Understanding>(null, "", List.of(), null)), 0)
                .state()
                .value());
        List<Row> rows = new ArrayList<>(List.of(new Row("Clarity", scores(seen))));
        List<String> facts = new ArrayList<>();
        if (inception.course.triage.workflow().has(Stage.Kind.INTAKE)) {
            facts.add("Snapshot: " + inception.documents.path(Documents.SNAPSHOT));
        }
        if (!cutShort.isEmpty()) {
            String warning = cutShort + " The ambiguity is still above " + Inquiry.figure(profile.threshold())
                    + ", so the result may not be what you meant.";
            rows.add(new Row("Warning", warning));
            facts.add("Warning: " + warning);
        }
        List<String> said = new ArrayList<>(guidance);
        inquiry.rounds().forEach(round -> said.add(round.answer()));
        Spec document = inquiry.document(context.request().goal(), seen, inception.trace(said), facts, guidance);
        inception.report(
                key,
                "Ambiguity " + Inquiry.figure(inquiry.ambiguity(seen)) + " after "
                        + Words.count(inquiry.rounds().size(), "question"),
                document,
                rows);
        return document;
    }

    /** Whether the user said anything. */
    boolean answered() {
        return !guidance.isEmpty()
                || inquiry.rounds().stream().anyMatch(round -> !round.answer().isEmpty());
    }

    @Override
    String expected() {
        return "the ambiguity is at most " + Inquiry.figure(inquiry.profile().threshold());
    }

    @Override
    Observation<Reply<Understanding>> act(
            int number, Observation<Reply<Understanding>> from, Observation<Reply<Understanding>> last)
            throws IOException {
        if (!cutShort.isEmpty()) {
            return counted(last.state(), 1, "", List.of(), null);
        }
        Reply<Understanding> reply = score(number, last);
        Understanding seen = reply.value();
        List<Finding> faults = seen == null ? reply.faults() : faults(seen);
        if (seen == null || !faults.isEmpty()) {
            return counted(
                    new Reply<>(null, reply.text(), faults, null), 0, "no usable scores", faults, reply.trouble());
        }
        String summary = "ambiguity " + Inquiry.figure(inquiry.ambiguity(seen)) + ": " + scores(seen);
        if (!inquiry.clear(seen)) {
            cutShort = inquiry.rounds().size() >= inquiry.profile().cap()
                    ? "The cap of " + Words.count(inquiry.profile().cap(), "question") + " is reached."
                    : someoneAnswers(number) ? "" : "There is no terminal to ask at; with --supervised it would wait.";
        }
        if (inquiry.clear(seen) || !cutShort.isEmpty()) {
            return counted(reply, 1, summary, List.of(), null);
        }
        asking = seen;
        return new Observation<>(
                reply,
                percent(1 - inquiry.profile().threshold()),
                percent(1 - inquiry.ambiguity(seen)),
                summary,
                List.of(Finding.of(
                        Finding.Kind.FAILING,
                        "the ambiguity at question " + round(),
                        "the weakest dimension is " + Words.label(inquiry.weakest(seen)),
                        expected())),
                new Stop(Reason.QUESTION, wording(seen)));
    }

    private Reply<Understanding> score(int number, Observation<Reply<Understanding>> last) throws IOException {
        List<String> task = new ArrayList<>();
        task.add(
                inquiry.brownfield()
                        ? "There is a project already, so `context` counts."
                        : "There is no project yet, so `context` doesn't count.");
        open.forEach(question -> task.add("The analyst left this open: " + question));
        inquiry.rounds().forEach(round -> task.add("You asked: " + round.said()));
        if (inquiry.challenge() != Challenge.NONE) {
            task.add(inquiry.challenge().instruction);
        }
        Reply<Understanding> before = last.state();
        SpecBrief brief = new SpecBrief(
                SpecBrief.INTERVIEWER,
                inception.packet().guided(guidance),
                task,
                "",
                before.value() == null ? before.text() : "",
                before.faults());
        Call call = call(key + "/" + number, SpecBrief.INTERVIEWER, "interview", number, inception.view());
        return Reply.of(
                context.steps().turn(call, steers -> brief.render()).answer(),
                SpecBrief.INTERVIEWER,
                "clarity",
                Understanding.class);
    }

    private List<Finding> faults(Understanding seen) {
        Trace.Open next = seen.of(inquiry.weakest(seen)).open();
        String fault = inquiry.dimensions().stream()
                        .anyMatch(it -> seen.of(it).score() < 0 || seen.of(it).score() > 1)
                ? "A score is outside 0 to 1."
                : !inquiry.clear(seen)
                                && (next.question().isEmpty() || next.proposal().isEmpty())
                        ? "The weakest dimension, " + Words.label(inquiry.weakest(seen))
                                + ", needs a question and a proposal."
                        : "";
        return fault.isEmpty() ? List.of() : List.of(Reply.fault(fault));
    }

    private boolean someoneAnswers(int number) throws IOException {
        Steps steps = context.steps();
        return steps.step(
                key + "/" + number + "/attended",
                "",
                Boolean.class,
                () -> steps.attended() || steps.cast().hosted() || context.waitsOnRed());
    }

    private String wording(Understanding seen) {
        Dimension weakest = inquiry.weakest(seen);
        Trace.Open next = seen.of(weakest).open();
        return "Question " + round() + " of at most " + inquiry.profile().cap() + ", on the " + Words.label(weakest)
                + (inquiry.challenge() == Challenge.NONE ? "" : " (" + Words.label(inquiry.challenge()) + ")")
                + ": " + next.question() + "\nProposed: " + next.proposal()
                + (round() == inquiry.profile().warning()
                        ? "\nThis is getting long, and the ambiguity is still "
                                + Inquiry.figure(inquiry.ambiguity(seen)) + "."
                        : "")
                + (round() >= Inquiry.EARLIEST_EXIT ? "\nAnswer \"enough\" to go on with assumptions." : "");
    }

    /** An ending that is short of the threshold is no acceptance, and gets a warning instead. */
    @Override
    public void signal(int number, Observation<Reply<Understanding>> seen, String correction) {
        if (asking != null) {
            super.signal(
                    number,
                    new Observation<>(
                            seen.state(), seen.expected(), seen.actual(), seen.summary(), seen.findings(), null),
                    "ask the user");
        } else if (cutShort.isEmpty()) {
            super.signal(number, seen, correction);
        }
    }

    @Override
    public void hold(int number, Stop stop) {
        Understanding seen = asking;
        if (seen == null) {
            super.hold(number, stop);
            return;
        }
        asking = null;
        String answer = context.steps()
                .await(key + "/" + number + QUESTION, stop)
                .text()
                .strip();
        if (ENOUGH.matcher(answer).matches()) {
            if (round() >= Inquiry.EARLIEST_EXIT) {
                cutShort = "You ended the interview early.";
                return;
            }
            inception.notice(
                    key + "/" + number + "/early",
                    "An interview can be ended from question " + Inquiry.EARLIEST_EXIT + " on. The proposal is taken.");
            answer = "";
        }
        Dimension weakest = inquiry.weakest(seen);
        inquiry = inquiry.after(new Inquiry.Round(
                weakest,
                inquiry.challenge(),
                inquiry.ambiguity(seen),
                seen.of(weakest).open(),
                answer));
    }

    private int round() {
        return inquiry.rounds().size() + 1;
    }

    private String scores(Understanding seen) {
        return inquiry.dimensions().stream()
                .map(it -> Words.label(it) + " " + Inquiry.figure(seen.of(it).score()))
                .collect(joining(", "));
    }

    private static int percent(double share) {
        return (int) Math.round(100 * share);
    }
}
