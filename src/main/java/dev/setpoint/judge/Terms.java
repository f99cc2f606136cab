package dev.setpoint.judge;

import dev.setpoint.plan.Check;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * All that a tree is held to.
 *
 * @param start the tree before the work
 * @param checks those that are read at {@code start}: the targets, then the guards
 */
public record Terms(String start, List<Check> checks, Proof proof) {
    public static Terms of(String start, List<Check> checks) {
        return new Terms(start, checks, Proof.NONE);
    }

    /** Every check, the targets first, with the tree on which it is read before the work. */
    public Map<Check, String> origins() {
        Map<Check, String> origins = new LinkedHashMap<>();
        checks.stream().filter(check -> check.duty() == Check.Duty.TARGET).forEach(check -> origins.put(check, start));
        proof.claims().stream()
                .filter(claim -> claim.check() != null)
                .forEach(claim -> origins.put(claim.check(), claim.origin()));
        checks.forEach(check -> origins.putIfAbsent(check, start));
        return origins;
    }

    /** The start with the locked tests: what a tree's test side is compared with. */
    public String reference(Store store) throws IOException {
        return store.edit(start, proof.locked());
    }
}
