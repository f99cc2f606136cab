package dev.setpoint.brief;

import dev.setpoint.control.Words;
import java.util.List;

/**
 * What a read-only reviewer is told: the source, the work and the measurements. Nothing that the work's author said of it
 * is in it, but for the bare claim in a dispute.
 *
 * @param role names the template
 * @param criteria what it is to judge
 * @param suspicions what code found by pattern
 * @param evidence what was measured
 * @param dispute the executor's objection to the tests; empty if there is none
 */
public record ReviewBrief(
        String role,
        Packet packet,
        List<String> criteria,
        List<String> suspicions,
        String diff,
        String evidence,
        String dispute) {
    public static final String CODE = "code-reviewer";
    public static final String TESTS = "test-reviewer";

    private static final int MOST_DIFF = 60_000;
    private static final int MOST_SUSPICIONS = 200;
    private static final int FEWEST_SUSPICIONS = 30;

    public String render() {
        return packet.close(packet.open(role)
                .list("Criteria", criteria)
                .shrinking("Why a review was called", this::suspected)
                .say(
                        "A dispute",
                        dispute.isEmpty()
                                ? ""
                                : "It is claimed that a test is wrong. Check the claim against the goal: reject the tests if it holds, and approve them if not.\n\n"
                                        + Sheet.quoted(Words.head(dispute, 1500)))
                .shrinking(
                        role.equals(TESTS) ? "The tests" : "The change",
                        share -> Patch.within(diff, (int) (MOST_DIFF * share)))
                .quote("What was measured", evidence, 6000));
    }

    private String suspected(double share) {
        int most = Math.max(FEWEST_SUSPICIONS, (int) (MOST_SUSPICIONS * share));
        return suspicions.isEmpty()
                ? ""
                : "These were found by pattern, and are often innocent. Look at each in the code.\n\n"
                        + Sheet.bullets(suspicions.stream().limit(most).toList())
                        + (suspicions.size() > most
                                ? "\n- and " + (suspicions.size() - most)
                                        + " more of these kinds; look through the whole change for them"
                                : "");
    }
}
