package dev.setpoint.workflow;

import dev.setpoint.judge.Proof;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.sensor.syntax.SourceChange;
import dev.setpoint.sensor.syntax.TestEdit;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Locked tests of criteria that the user has since contradicted, in files that hold other criteria's tests too.
 *
 * @param files those that QA may change
 * @param claims the only tests in them that it may change
 */
record Superseded(List<String> files, List<Proof.Claim> claims, List<Proof.Claim> kept) {
    static final Superseded NONE = new Superseded(List.of(), List.of(), List.of());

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
                        .toList(),
                touched.stream()
                        .flatMap(proof -> proof.claims().stream())
                        .filter(claim -> !revision.criteria().contains(claim.id()))
                        .toList());
    }

    /** Whether an edit goes beyond the contradicted tests. A file that can't be parsed is left to {@link #lost} and the reviewer. */
    boolean forbids(TestEdit edit) {
        return !edit.test().isEmpty()
                && (claims.stream().noneMatch(claim -> claim.shownBy(edit.test()))
                        || kept.stream().anyMatch(claim -> claim.shownBy(edit.test())));
    }

    /** The tests that are to stay, and that these files no longer hold. */
    Stream<String> lost(List<SourceChange> sources) {
        return kept.stream()
                .flatMap(claim -> claim.tests().stream())
                .filter(name -> sources.stream()
                        .anyMatch(file -> Proof.Claim.spells(String.valueOf(file.before()), name)
                                && !Proof.Claim.spells(Objects.toString(file.after(), ""), name)));
    }

    List<String> bounds() {
        return claims.stream()
                .map(claim -> "The user has contradicted \"" + claim.text()
                        + "\". As an exception, change or delete its tests (" + String.join(", ", claim.tests())
                        + ") in " + String.join(", ", files) + ", and leave the others there as they are.")
                .toList();
    }
}
