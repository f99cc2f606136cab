package dev.setpoint.workflow;

import dev.setpoint.agent.Seat;
import dev.setpoint.plan.Rules;
import dev.setpoint.plan.Subgoal;

/** The model tier that a unit starts on, from what its plan says of it. */
final class Tiers {
    private Tiers() {}

    static Seat of(Subgoal unit, Rules.Limits limits) {
        if (unit.risks().stream().anyMatch(Subgoal.Risk::high)
                || 2 * unit.demand().variety() > limits.variety()) {
            return Seat.THOROUGH;
        }
        boolean prose = !unit.writes().isEmpty()
                && unit.writes().stream().allMatch(path -> path.matches("(?i).*\\.(md|rst|txt|adoc)|(\\./)?docs?/.*"));
        // A plan that the user wrote gives no steps, which says nothing of how few there are.
        boolean slight = unit.demand().variety() == 1
                && unit.steps().size() == 1
                && unit.writes().size() == 1;
        return prose || slight ? Seat.LOW : Seat.STANDARD;
    }
}
