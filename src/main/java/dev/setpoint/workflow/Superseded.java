package dev.setpoint.workflow;

import dev.setpoint.judge.Proof;
import dev.setpoint.plan.Subgoal;
import java.util.List;

/**
 * Locked tests of criteria that the user has since contradicted, in files that hold other criteria's tests too.
 *
 * @param files those that QA may change
 * @param claims the only tests in them that it may change
 */
record Superseded(List<String> files, List<Proof.Claim> claims) {
    static final Superseded NONE = new Superseded(List.of(), List.of());

    /** What {@code unit}'s QA has to revise. That falls to the first unit with tests that the latest instruction added. */
    static Superseded by(Subgoal unit, Course course) {
        Agenda.Revision revision = course.agenda().revision();
        if (!revision.unit().equals(unit.id())) {
            return NONE;
        }
        List<Proof> touched = course.proofs().stream()
                .filter(proof -> proof.partlyReplacedBy(revision.criteria()))
                .toList();
        return new Superseded(
                touched.stream()
                        .flatMap(proof -> proof.lockedPaths().stream())
                        .distinct()
                        .toList(),
                touched.stream()
                        .flatMap(proof -> proof.claims().stream())
                        .filter(claim -> revision.criteria().contains(claim.id())
                                && !claim.tests().isEmpty())
                        .toList());
    }

    List<String> bounds() {
        return claims.stream()
                .map(claim -> "The user has contradicted \"" + claim.text()
                        + "\". As an exception, change or delete its tests (" + String.join(", ", claim.tests())
                        + ") in " + String.join(", ", files) + ", and leave the others there as they are.")
                .toList();
    }
}
