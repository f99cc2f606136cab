package dev.setpoint.workflow;

import dev.setpoint.agent.Seat;
import dev.setpoint.workspace.View;
import java.util.List;

/**
 * Who takes a turn, on what, and what they see.
 *
 * @param browses whether the app is started for the turn, which must use it
 */
record Call(String key, String role, String unit, int attempt, View view, Remit remit, Seat seat, boolean browses) {
    /** A turn on the tier that suits its role. */
    static Call of(String key, String role, String unit, int attempt, View view, Remit remit) {
        return new Call(key, role, unit, attempt, view, remit, Seat.of(role), false);
    }

    /** Another role's turn on the same thing. */
    Call as(String otherKey, String otherRole) {
        return of(otherKey, otherRole, unit, attempt, view, remit);
    }

    Call under(String other) {
        return new Call(other, role, unit, attempt, view, remit, seat, browses);
    }

    Call in(Seat other) {
        return new Call(key, role, unit, attempt, view, remit, other, browses);
    }

    Call browsing() {
        return new Call(key, role, unit, attempt, view, remit, seat, true);
    }

    Call bound(List<String> writes, List<String> locked) {
        return new Call(
                key,
                role,
                unit,
                attempt,
                view,
                new Remit(remit.phase(), remit.expected(), writes, locked),
                seat,
                browses);
    }
}
