package dev.setpoint.workflow;

import dev.setpoint.brief.Packet;
import dev.setpoint.brief.ReviewBrief;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Stop;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Judge;
import dev.setpoint.judge.Proof;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Rubric;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Work on the result as a whole: every check, the stability stage, and last of all the person's approvals. */
final class Whole extends Unit {
    Whole(Context context, String id, String phase, Packet packet, Review review, Terms terms) throws IOException {
        super(context, id, phase, id, packet, review, terms, Judge.Scope.WHOLE);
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
    Assessment inspect(String step, int number, Assessment checked) {
        if (checked.reachedStability()) {
            context.steps().note(step + "/stability", new Note.Candidate(step, checked.brief()));
        }
        return checked;
    }

    @Override
    Assessment settle(String step, int number, Assessment reviewed) throws IOException {
        if (reviewed.expectations().isEmpty()) {
            return reviewed;
        }
        keep(step + "/best-reviewed", number, reviewed);
        return new Approval(context, judge(), guidance).of(step, reviewed);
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
