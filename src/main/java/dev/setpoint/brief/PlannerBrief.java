package dev.setpoint.brief;

import dev.setpoint.control.Finding;
import java.util.List;

/**
 * What the planner is told.
 *
 * @param task the depth, the limits, and what this plan is to add to an earlier one
 * @param standing the earlier plan's units and criteria, with how far each got
 * @param draft the plan that is being sent back; empty if there is none
 */
public record PlannerBrief(
        Packet packet, List<String> task, List<String> standing, String draft, List<Finding> findings) {
    public String render() {
        return packet.close(packet.open("planner")
                .list("This plan", task)
                .quote("Where the work stands", String.join("\n", standing), 30_000)
                .say("Why your last answer came back", Feedback.plain(findings))
                .quote("Your last answer, to correct and give whole", draft, 60_000));
    }
}
