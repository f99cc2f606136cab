package dev.setpoint.workflow;

import dev.setpoint.brief.Packet;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Stop;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Judge;
import dev.setpoint.judge.Terms;
import java.io.IOException;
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
