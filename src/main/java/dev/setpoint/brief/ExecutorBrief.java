package dev.setpoint.brief;

import dev.setpoint.control.Finding;
import java.util.List;

/**
 * What the role that writes product code is told. Its size is bounded, whatever the attempt.
 *
 * @param bounds what it may read and write, and what else holds for this unit alone
 * @param feedforward what to make sure of first, and what is likeliest to go wrong
 * @param situation what became of earlier attempts
 */
public record ExecutorBrief(
        Packet packet,
        List<String> criteria,
        List<String> bounds,
        List<String> feedforward,
        List<String> situation,
        List<Finding> findings) {
    private static final int MOST_CRITERIA = 30;

    public String render() {
        return packet.close(packet.open("executor")
                .say(
                        "Done means",
                        Sheet.bullets(criteria.stream().limit(MOST_CRITERIA).toList())
                                + (criteria.size() > MOST_CRITERIA
                                        ? "\n- and " + (criteria.size() - MOST_CRITERIA)
                                                + " more, in `$SETPOINT_NOTES/feature_list.json`"
                                        : ""))
                .list("Bounds", bounds)
                .list("Look out for", feedforward)
                .list("Where things stand", situation)
                .shrinking("What the last measurement found", share -> Feedback.of(findings, share)));
    }
}
