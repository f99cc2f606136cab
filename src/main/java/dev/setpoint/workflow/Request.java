package dev.setpoint.workflow;

import dev.setpoint.control.Budget;
import dev.setpoint.control.Stop;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Plan;
import dev.setpoint.workspace.Start;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run was asked, fixed when it opens.
 *
 * @param checkout the root of the user's working copy
 * @param checks the targets that the user named, then the guards
 * @param plan the one that the user wrote, if any
 * @param planOnly whether it waits once it has a plan
 * @param lessons what earlier runs on the repository learned
 */
public record Request(
        String goal,
        String checkout,
        Start start,
        List<Check> checks,
        @Nullable Plan plan,
        Given given,
        boolean planOnly,
        List<String> lessons,
        Inheritance inherited) {
    public Request toward(String another) {
        return new Request(another, checkout, start, checks, plan, given, planOnly, lessons, inherited);
    }

    /**
     * What the user brought along. Each is empty if they didn't.
     *
     * @param draft a plan that is only to be reviewed
     * @param base the tree against which the start is to be reviewed
     */
    public record Given(String spec, String draft, String base) {
        /** The tree without the work that is to be judged. */
        public String before(Start start) {
            return base.isEmpty() ? start.tree() : base;
        }
    }

    /**
     * What a run takes over from one that it succeeds.
     *
     * @param run the predecessor; empty if there is none
     * @param tree the candidate for the result to go on from; empty if there is none
     * @param plea the question or refusal that no turn has settled yet
     * @param units those that landed first, in the order in which they did
     */
    public record Inheritance(
            String run,
            Budget.Spent spent,
            int attempts,
            String tree,
            List<String> guidance,
            @Nullable Stop plea,
            @Nullable Agenda agenda,
            List<Standing> units) {
        public static final Inheritance NONE =
                new Inheritance("", Budget.Spent.NOTHING, 0, "", List.of(), null, null, List.of());
    }
}
