package dev.setpoint.brief;

import java.util.List;

/**
 * What the role that uses the running app is told. Nothing that the executor said of its work is in it.
 *
 * @param changed the files that the work changed
 * @param measured what the checks and the audit found
 */
public record EvaluatorBrief(Packet packet, List<String> criteria, List<String> changed, List<String> measured) {
    public String render() {
        return packet.close(packet.open("app-reviewer")
                .say("The browser", Template.resource("browser/usage.txt"))
                .list("The contract", criteria)
                .quote("Files that changed", String.join("\n", changed), 4000)
                .quote("What was measured", String.join("\n", measured), 8000));
    }
}
