package dev.setpoint.workflow;

import dev.setpoint.control.Budget;
import dev.setpoint.control.Stop;
import dev.setpoint.plan.Check;
import dev.setpoint.workspace.Start;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run was asked, fixed when it opens.
 *
 * @param checkout the root of the user's working copy
 * @param checks the targets, then the guards
 */
public record Request(String goal, String checkout, Start start, List<Check> checks, Inheritance inherited) {

    /**
     * What a run takes over from one that it succeeds.
     *
     * @param run the predecessor; empty if there is none
     * @param tree the work to go on from; empty if there is none
     * @param plea the question or refusal that no turn has settled yet
     */
    public record Inheritance(
            String run,
            Budget.Spent spent,
            int attempts,
            String tree,
            List<String> guidance,
            @Nullable Stop plea) {
        public static final Inheritance NONE = new Inheritance("", Budget.Spent.NOTHING, 0, "", List.of(), null);
    }
}
