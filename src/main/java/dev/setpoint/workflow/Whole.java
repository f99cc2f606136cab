package dev.setpoint.workflow;

import dev.setpoint.brief.Packet;
import dev.setpoint.brief.ReviewBrief;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Judge;
import dev.setpoint.judge.Proof;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Piece;
import dev.setpoint.plan.Rubric;
import dev.setpoint.sensor.syntax.Remark;
import dev.setpoint.workspace.Change;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Work on the result as a whole: every check, the stability stage, any reviews, and last of all the person's approvals. */
final class Whole extends Unit {
    private final Scrutiny scrutiny;
    private final List<Proof> bugs = new ArrayList<>();
    private String passed = "";

    /**
     * What is asked besides the checks. A stage leaves to the last one whatever a later change would make void.
     *
     * @param judges whether criteria without a check, and suspicions, get their review
     * @param last whether this is the result, for which the person's approvals are asked
     */
    record Scrutiny(boolean judges, boolean last, @Nullable Panel panel) {
        static Scrutiny of(boolean last) {
            return new Scrutiny(last, last, null);
        }
    }

    Whole(Context context, String id, String phase, Packet packet, Review review, Terms terms, Scrutiny scrutiny)
            throws IOException {
        super(context, id, phase, id, packet, review, terms, Judge.Scope.WHOLE);
        this.scrutiny = scrutiny;
    }

    /** Every change in {@code tree} has had a review, and any further one is to have one too. */
    void reviewAnyChangeTo(String tree) {
        passed = tree;
    }

    /** Where {@code tree}, which is earlier work, stands. */
    Observation<Assessment> takeUp(int attempts, String tree, @Nullable Stop plea) throws IOException {
        Observation<Assessment> seen = observe(key + "/" + attempts, attempts, tree, plea);
        know(seen.findings());
        keep(attempts, seen);
        return seen;
    }

    /** A rubric for the code reviewer buys a review of the result, where nothing else does. */
    @Override
    List<Proof.Claim> judged() {
        return super.judged().isEmpty()
                ? Rubric.binding(ReviewBrief.CODE, context.rubrics()).stream()
                        .map(rubric ->
                                Proof.Claim.judged(rubric.name(), "the change passes the rubric " + rubric.name()))
                        .toList()
                : super.judged();
    }

    @Override
    boolean evaluated() {
        return context.sprints() && scrutiny.last();
    }

    @Override
    void filed(String step, Proof tests, String tree) {
        bugs.add(tests);
        context.steps().note(step, new Note.Held(terms()));
    }

    /** The tests of the bugs that the evaluator found in the result. */
    List<Proof> bugs() {
        return bugs;
    }

    @Override
    Assessment inspect(String step, int number, Assessment checked) throws IOException {
        if (checked.reachedStability()) {
            // The stages that follow one another measure the same tree, and one report of it is enough.
            context.steps().note(checked.tree() + "/stability", new Note.Candidate(checked.brief()));
        }
        List<Remark> since = passed.isEmpty()
                ? List.of()
                : context.store().changes(passed, checked.tree()).stream()
                        .map(change -> new Remark(
                                "changed-since-review", change.path(), 0, "was changed after its unit's review"))
                        .toList();
        return checked.suspecting(since)
                .and(
                        marked(
                                checked.tree(),
                                context.store().changes(reference(), checked.tree()).stream()
                                        .map(Change::path)
                                        .toList()),
                        List.of());
    }

    @Override
    Assessment reviewed(String step, int number, Assessment checked) throws IOException {
        Panel panel = scrutiny.panel();
        if (panel == null) {
            return scrutiny.judges() ? super.reviewed(step, number, checked) : checked;
        }
        keep(step + "/best", number, checked);
        String base = context.request().given().base();
        Call call = call(
                step + "/review",
                ReviewBrief.CODE,
                id,
                Math.max(1, number + 1),
                reviewing(checked.tree(), base.isEmpty() ? reference() : base));
        Assessment judged = panel.on(call, this::packet, terms().proof().judged(), checked);
        return judged.findings().isEmpty()
                        && scrutiny.judges()
                        && !panel.roles().contains(ReviewBrief.CODE)
                ? super.reviewed(step, number, judged)
                : judged;
    }

    @Override
    Assessment settle(String step, int number, Assessment reviewed) throws IOException {
        List<Proof.Claim> unjudged = context.has(Piece.CODE_REVIEW) || context.sprints()
                ? List.of()
                : terms().proof().judged();
        if (!scrutiny.last() || (reviewed.expectations().isEmpty() && unjudged.isEmpty())) {
            return reviewed;
        }
        keep(step + "/best-reviewed", number, reviewed);
        Assessment approved = reviewed.expectations().isEmpty()
                ? reviewed
                : new Approval(context, judge(), guidance).of(step, reviewed);
        if (approved.findings().isEmpty() && !unjudged.isEmpty()) {
            throw Reason.NO_EVIDENCE.halt("Code review is switched off, so nothing shows that this holds: "
                    + Words.line(
                            Words.some(unjudged.stream().map(Proof.Claim::text).toList()), 300));
        }
        return approved;
    }

    @Override
    void keep(String step, int number, Assessment assessment) {
        context.steps().note(step, new Note.Best(number, assessment.brief()));
    }

    @Override
    public void keep(int number, Observation<Assessment> best) {
        keep(key + "/" + number + "/kept", number, best.state());
    }
}
