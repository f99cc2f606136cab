package dev.setpoint.brief;

import dev.setpoint.control.Finding;
import java.util.List;

/**
 * What each side is told while a feature's contract is negotiated.
 *
 * @param planned the plan's criteria, which stand whatever is agreed
 * @param proposed what the executor last proposed to add
 */
public record ContractBrief(Packet packet, List<String> planned, List<String> proposed) {
    public String proposing(List<Finding> objections) {
        return packet.close(packet.open("contract")
                .list("Criteria", planned)
                .list("Your last proposal, to correct and give whole", proposed)
                .say("What the evaluator has against it", Feedback.plain(objections)));
    }

    public String reviewing() {
        return packet.close(packet.open("contract-review")
                .list("Criteria", planned)
                .list("What the executor proposes to add", proposed.isEmpty() ? List.of("Nothing.") : proposed));
    }
}
