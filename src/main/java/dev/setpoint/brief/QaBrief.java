package dev.setpoint.brief;

import dev.setpoint.control.Finding;
import java.util.List;

/**
 * What the role that writes acceptance tests is told.
 *
 * @param built whether the unit is built already
 * @param criteria each with its id
 * @param bounds where the product code will be, and which earlier tests may change
 */
public record QaBrief(
        boolean built,
        Packet packet,
        List<String> criteria,
        List<String> bounds,
        boolean holdOut,
        List<Finding> findings) {
    public String render() {
        return packet.close(packet.open(built ? "qa-after" : "qa")
                .list("Criteria to test", criteria)
                .list("Bounds", bounds)
                .say(
                        "Held-out tests",
                        holdOut
                                ? "Also write tests of the same criteria with other inputs, in files of their own that nothing else imports. The builder won't see them. Name them in `tests` too, and give `heldOutFiles` and a `heldOutCheck` that runs just those."
                                : "")
                .say("What is wrong with the tests in the files, or with your last answer", Feedback.plain(findings)));
    }
}
