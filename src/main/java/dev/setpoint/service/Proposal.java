package dev.setpoint.service;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Proof;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.integrity.Expectation;
import dev.setpoint.workflow.Commits;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Delivery;
import dev.setpoint.workspace.Destination;
import dev.setpoint.workspace.Footing;
import dev.setpoint.workspace.Secrets;
import dev.setpoint.workspace.Start;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A converged run's work as commits that may be pushed: free of the user's uncommitted work, and passing as they are.
 *
 * @param ground the user's commit under them
 * @param again what was measured on their tree; nothing if that is the very tree that the run verified
 */
record Proposal(String commit, String ground, Optional<Assessment> again) {
    static final String NO_COMMIT =
            "A pull request needs a commit to build on, and this repository has none. Make one, and push it.";
    private static final String COMMIT = "Commit what it needs";
    private static final String COMMIT_AND_PUSH = COMMIT + " and push that to the pull request's branch";

    /** Rebuilds and measures one run's work. */
    record Maker(RunState run, Store store, Verification verification) {
        /** For a branch that the remote doesn't have yet. */
        Proposal first() throws IOException {
            Halt refusal = Reason.REMOTE.halt(NO_COMMIT);
            for (Footing footing : Footing.ofUser(store, run.request().start())) {
                try {
                    requireSeparable(footing, footing, COMMIT);
                    String commit = footing.build(steps(), run.opened().at());
                    if (commit.equals(footing.commit())) {
                        throw Reason.USAGE.halt("Run " + run.folder().id()
                                + " changes nothing that is not committed already, so it has no pull request to open.");
                    }
                    return measured(commit, footing.carry(run.work()), footing, footing.commit(), COMMIT);
                } catch (Halt halt) {
                    if (halt.stop().reason() == Reason.CANCELLED) {
                        throw halt;
                    }
                    refusal = halt;
                }
            }
            throw refusal;
        }

        /** What the run has done since {@code earlier}, on top of the remote branch's {@code tip}, whoever made that. */
        Proposal next(PullRequestFolder.Push earlier, String tip, Destination to) throws IOException {
            Start start = run.request().start();
            String merged = to.forkPoint(tip);
            // Where the base branch has been merged in, its changes are not the pull request's.
            String under = Footing.leadsTo(store, earlier.ground(), merged)
                            && !Footing.leadsTo(store, earlier.commit(), merged)
                    ? merged
                    : earlier.ground();
            Footing ground = Footing.of(store, start, under, start.tree());
            Footing footing = Footing.of(store, start, tip, earlier.work());
            requireSeparable(footing, Footing.of(store, start, earlier.ground(), start.tree()), COMMIT_AND_PUSH);
            List<Delivery.Commit> steps = steps();
            int sent = steps.stream().map(Delivery.Commit::tree).toList().lastIndexOf(earlier.work());
            String commit = footing.build(
                    steps.subList(sent < 0 ? Math.max(0, steps.size() - 1) : sent + 1, steps.size()),
                    run.ended().orElseThrow().at());
            return measured(commit, footing.carry(run.work()), ground, earlier.ground(), COMMIT_AND_PUSH);
        }

        private List<Delivery.Commit> steps() throws IOException {
            Secrets secrets = new Secrets(store.host().environment());
            return Commits.of(run, store, true).stream()
                    .map(step -> new Delivery.Commit(step.tree(), Markdown.inert(secrets.redact(step.message()))))
                    .toList();
        }

        /** {@code own} is the footing without what other people have added. */
        private void requireSeparable(Footing footing, Footing own, String remedy) throws IOException {
            List<String> files = footing.entangled(run.work());
            if (files.isEmpty()) {
                return;
            }
            throw Reason.ENTANGLED.halt(
                    footing.equals(own) || !own.entangled(run.work()).isEmpty()
                            ? "Nothing was pushed: the run's work can't be separated from your uncommitted work in "
                                    + Words.some(files) + ". " + thenAgain(remedy)
                            : "Nothing was pushed: someone else's commits on the pull request's branch clash with the run's in "
                                    + Words.some(files) + ". Check that branch out, and start a run on it.");
        }

        private String thenAgain(String remedy) {
            return remedy + ", then run `setpoint pr " + run.folder().id() + "`.";
        }

        /** Holds {@code tree} to the run's terms, as they would be had the run started from {@code ground}. */
        private Proposal measured(String commit, String tree, Footing ground, String under, String remedy)
                throws IOException {
            Start start = ground.surroundings();
            if (tree.equals(run.work()) && start.equals(run.request().start())) {
                return new Proposal(commit, under, Optional.empty());
            }
            Terms terms = run.terms();
            List<Proof.Claim> claims = new ArrayList<>();
            for (Proof.Claim claim : terms.proof().claims()) {
                claims.add(new Proof.Claim(
                        claim.id(),
                        claim.text(),
                        claim.check(),
                        claim.check() == null ? "" : ground.carry(claim.origin()),
                        claim.tests(),
                        claim.heldOut()));
            }
            Terms carried = new Terms(
                    ground.carry(terms.start()),
                    terms.checks(),
                    new Proof(claims, terms.proof().locked(), terms.proof().heldOut()));
            Assessment now = verification.again(run, start, carried, tree, true).assessment();
            List<String> faults = faults(now, run.best().orElseThrow());
            if (!faults.isEmpty()) {
                List<String> leftOut = new ArrayList<>(
                        Footing.of(store, start, under, start.tree()).leftOut());
                run.request().start().submodules().forEach((path, files) -> {
                    if (!files.equals(start.submodules().get(path))) {
                        leftOut.add(path);
                    }
                });
                throw Reason.CHECK_FAILED.halt("Nothing was pushed: the pull request's tree does not pass.\n"
                        + faults.stream().limit(5).collect(joining("\n")) + "\n"
                        + (leftOut.isEmpty()
                                ? "It has commits that others pushed to its branch. Check that branch out, and start a run on it."
                                : "It lacks your uncommitted work in " + Words.some(leftOut) + ". "
                                        + thenAgain(remedy)));
            }
            return new Proposal(commit, under, Optional.of(now));
        }

        private List<String> faults(Assessment now, Assessment recorded) {
            // An approval covers a diff, wherever in its file that has come to stand.
            Function<Expectation, List<String>> diff =
                    changed -> List.of(changed.subject(), changed.file(), changed.before(), changed.after());
            Set<List<String>> approved =
                    recorded.expectations().stream().map(diff).collect(toSet());
            List<String> faults = new ArrayList<>();
            now.findings().forEach(finding -> faults.add(finding.summary()));
            now.expectations().stream()
                    .filter(changed -> !approved.contains(diff.apply(changed)))
                    .forEach(changed -> faults.add(changed.summary() + ", which nobody approved"));
            if (faults.isEmpty()) {
                run.terms().origins().keySet().stream()
                        .filter(check -> passed(check, recorded) && !passed(check, now))
                        .forEach(check -> faults.add(check.name() + " shows nothing there"));
            }
            return faults;
        }

        private static boolean passed(Check check, Assessment assessment) {
            return assessment.evidence().stream()
                    .anyMatch(row -> row.criterion().equals(check.criterion())
                            && row.status() == Assessment.Evidence.Status.PASSED);
        }
    }
}
