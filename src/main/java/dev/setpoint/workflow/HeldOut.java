package dev.setpoint.workflow;

import static java.util.Objects.requireNonNull;

import dev.setpoint.control.Finding;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Proof;
import java.util.List;
import java.util.stream.Stream;

/** Keeps held-out tests out of what an executor learns: of their failures it hears only the criterion. */
record HeldOut(Proof proof) {
    Assessment masked(Assessment assessment) {
        return proof.heldOut().isEmpty()
                ? assessment
                : assessment.finding(assessment.findings().stream()
                        .flatMap(this::masked)
                        .distinct()
                        .toList());
    }

    private Stream<Finding> masked(Finding finding) {
        List<Proof.Claim> hidden =
                proof.claims().stream().filter(Proof.Claim::heldOut).toList();
        String text = String.join("\n", finding.subject(), finding.file(), finding.message(), finding.detail());
        List<Proof.Claim> byCheck = hidden.stream()
                .filter(claim -> requireNonNull(claim.check()).criterion().equals(finding.criterion()))
                .toList();
        List<Proof.Claim> byName = hidden.stream()
                .filter(claim -> claim.shownBy(finding.subject()))
                .filter(claim -> byCheck.contains(claim)
                        || proof.claims().stream()
                                .noneMatch(open -> !open.heldOut() && open.shownBy(finding.subject())))
                .toList();
        boolean quotes =
                proof.heldOut().stream().anyMatch(file -> text.contains(file.substring(file.lastIndexOf('/') + 1)));
        List<Proof.Claim> failing =
                !byName.isEmpty() ? byName : !byCheck.isEmpty() ? byCheck : quotes ? hidden : List.of();
        return failing.isEmpty()
                ? Stream.of(finding)
                : failing.stream()
                        .map(claim -> Finding.of(
                                Finding.Kind.FAILING,
                                "criterion " + claim.id(),
                                "a held-out test of it fails; you can't see that test, so meet the criterion in general",
                                claim.text()));
    }
}
