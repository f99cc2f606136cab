package dev.setpoint.brief;

import dev.setpoint.control.Finding;
import java.util.List;

/** What the executor that makes a project in an empty folder is told. */
public record ScaffoldBrief(Packet packet, List<String> given, List<String> units, List<Finding> findings) {
    public String render() {
        return packet.close(packet.open("scaffold")
                .list("The user has settled", given)
                .list("What will be built in it", units)
                .say("What is wrong with the skeleton in the files", Feedback.plain(findings)));
    }
}
