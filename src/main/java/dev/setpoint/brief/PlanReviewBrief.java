package dev.setpoint.brief;

import dev.setpoint.control.Finding;
import java.util.List;

/**
 * What a reviewer of a plan is told.
 *
 * @param critic whether it has the last word, as against the architect, who argues first
 * @param earlier the architect's objections, bare
 */
public record PlanReviewBrief(boolean critic, Packet packet, String plan, List<Finding> earlier) {
    public static final String CRITIC = "plan-reviewer";

    public String render() {
        return packet.close(packet.open(critic ? CRITIC : "plan-architect")
                .say("The plan", Sheet.quoted(plan))
                .say("Objections so far, to check for yourself", Feedback.plain(earlier)));
    }
}
