package dev.setpoint.workflow;

import static java.util.Objects.requireNonNull;

import dev.setpoint.control.Finding;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Proof;
import dev.setpoint.plan.Glob;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Keeps what an executor may not read out of its findings. Of a held-out test it hears only the criterion, and a stack that
 * passes through a forbidden file, whose source it may quote, is left out.
 */
record Unseen(Proof proof, List<String> forbidden) {
    Assessment masked(Assessment assessment) {
        return proof.heldOut().isEmpty() && forbidden.isEmpty()
                ? assessment
                : assessment.finding(assessment.findings().stream()
                        .flatMap(this::masked)
                        .map(this::withoutSource)
                        .distinct()
                        .toList());
    }

    private Finding withoutSource(Finding finding) {
        Predicate<String> hidden =
                Glob.anyOf(forbidden).and(file -> !proof.lockedPaths().contains(file));
        return Stream.of((finding.file() + " " + finding.detail()).split("[\\s:()\"']+"))
                        .anyMatch(hidden)
                ? finding.showing("Its stack passes through a file that you may not read.")
                : finding;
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
        return failing.isEmpty() || finding.criterion().equals(Proof.TESTS_RUN)
                ? Stream.of(finding)
                : failing.stream()
                        .map(claim -> Finding.of(
                                Finding.Kind.FAILING,
                                "criterion " + claim.id(),
                                "a held-out test of it fails; you can't see that test, so meet the criterion in general",
                                claim.text()));
    }
}
