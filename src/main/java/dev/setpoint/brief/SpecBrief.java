package dev.setpoint.brief;

import dev.setpoint.control.Finding;
import java.util.List;

/**
 * What the interviewer, the analyst or the architect is told.
 *
 * @param role names the template
 * @param task what is particular to this turn
 * @param document the specification so far; empty if there is none
 * @param draft the answer that is being sent back; empty if there is none
 */
public record SpecBrief(
        String role, Packet packet, List<String> task, String document, String draft, List<Finding> findings) {
    public static final String INTERVIEWER = "interviewer";
    public static final String ANALYST = "analyst";
    public static final String ARCHITECT = "architect";

    public String render() {
        return packet.close(packet.open(role)
                .list(role.equals(INTERVIEWER) ? "The interview so far" : "This turn", task)
                .say("The specification so far", Sheet.quoted(document))
                .say("Why your last answer came back", Feedback.plain(findings))
                .quote("Your last answer, to correct and give whole", draft, 30_000));
    }
}
