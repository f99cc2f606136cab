package dev.setpoint.workflow;

import static java.util.Objects.requireNonNull;

import dev.setpoint.agent.Assignment;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Proof;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.sensor.audit.EndToEnd;
import dev.setpoint.sensor.integrity.TestFiles;
import dev.setpoint.sensor.syntax.Journeys;
import dev.setpoint.sensor.syntax.SourceChange;
import dev.setpoint.sensor.syntax.TestEdit;
import dev.setpoint.sensor.syntax.TestEdits;
import dev.setpoint.workspace.Change;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Reads what QA wrote and answered into a proof, and finds whatever can be found against it without running it.
 *
 * @param ground the start and the checks of the run
 * @param base the tree that the unit starts from
 * @param inBrowser whether the tests must be Playwright's
 */
record Trial(Context context, Terms ground, String base, Subgoal unit, Superseded superseded, boolean inBrowser) {
    static final String CRITERION = "each criterion has a test that fails because the behaviour is missing";

    /** QA's answer. */
    record Tests(String check, List<Named> tests, String heldOutCheck, List<String> heldOutFiles) {
        record Named(String criterion, String name) {}
    }

    /** {@code failure} is how the tests fail, for the reviewer. */
    record Draft(String tree, Proof proof, String failure) {}

    /** The texts of the criteria that need tests, by id. */
    Map<String, String> criteria() {
        Map<String, String> criteria = new LinkedHashMap<>();
        for (int i = 0; i < unit.criteria().size(); i++) {
            if (unit.criteria().get(i).basis() == Criterion.Basis.TEST) {
                criteria.put(unit.criterionId(i), unit.criteria().get(i).text());
            }
        }
        return criteria;
    }

    /** What can be said of QA's turn without running anything. {@code product} is the tree that it wrote its tests on. */
    Observation<Draft> read(Steps.Work work, String product) throws IOException {
        Store store = context.store();
        List<Change> all = store.changes(product, work.tree());
        List<Change> files = new ArrayList<>();
        for (Change change : all) {
            if (superseded.files().contains(change.path())
                    || (context.tests().test(change.path()) && (change.before() == null || addsSupport(change)))) {
                files.add(change);
            }
        }
        String tree = files.equals(all) && product.equals(base) ? work.tree() : store.edit(base, files);
        List<String> dropped = all.stream()
                .filter(change -> !files.contains(change))
                .map(Change::path)
                .toList();
        String note = dropped.isEmpty() ? "" : " Dropped, as no new test file: " + Words.some(dropped) + ".";
        Draft unproven = new Draft(tree, Proof.NONE, "");
        Reply<Tests> reply = Reply.of(work.answer(), Assignment.QA, "tests", Tests.class);
        Tests answer = reply.value();
        if (answer == null) {
            return Steered.counted(unproven, 0, "no usable answer", reply.faults(), reply.trouble());
        }
        if (files.isEmpty()) {
            return Steered.counted(
                    unproven, 0, "no tests", List.of(fault("the files", "there is no new test file." + note)), null);
        }
        List<Finding> findings = new ArrayList<>(overreach(files));
        dropped.stream()
                .filter(context.tests())
                .forEach(
                        file -> findings.add(
                                fault(
                                        file,
                                        "your change to it was dropped: a test file that exists stays as it is, and a helper may only be added to")));
        findings.addAll(journeys(tree, files));
        Proof proof = proof(answer, tree, files, findings);
        return Steered.counted(
                new Draft(tree, proof, "They have not been run."), criteria().size(), note.strip(), findings, null);
    }

    /** Once they are locked nobody can mend a flaky or blind test, so that is found now. */
    private List<Finding> journeys(String tree, List<Change> files) throws IOException {
        Journeys journeys = new Journeys();
        Journeys earlier = new Journeys();
        for (Change file : files) {
            journeys.read(file.path(), context.store().text(tree, file.path()));
            earlier.read(file.path(), context.store().text(base, file.path()));
        }
        return inBrowser && !journeys.anyTest()
                ? List.of(fault("the files", "this is a web app, and none of them is a Playwright test"))
                : journeys.inFiles().stream()
                        .filter(found -> earlier.inFiles().stream()
                                .noneMatch(old -> old.file().equals(found.file())
                                        && old.message().equals(found.message())))
                        .map(found -> fault(found.file(), found.message() + ". " + EndToEnd.lead(found))
                                .at(found.file(), found.line()))
                        .toList();
    }

    /** Whether it only adds to a helper or to fixtures. */
    private boolean addsSupport(Change change) throws IOException {
        return change.after() != null
                && !TestFiles.named(change.path())
                && SourceChange.parsed(change.path())
                && TestEdits.between(List.of(source(change))).isEmpty();
    }

    private SourceChange source(Change change) throws IOException {
        Store store = context.store();
        return new SourceChange(
                change.path(),
                store.text(requireNonNull(change.before())),
                change.after() == null ? null : store.text(change.after()));
    }

    /** Edits to locked tests that the user has not contradicted. */
    private List<Finding> overreach(List<Change> files) throws IOException {
        if (superseded.files().isEmpty()) {
            return List.of();
        }
        List<SourceChange> sources = new ArrayList<>();
        for (Change file : files) {
            if (file.before() != null) {
                sources.add(source(file));
            }
        }
        return sources.isEmpty()
                ? List.of(fault(
                        Words.some(superseded.files()), "the tests that the user has contradicted are still there"))
                : Stream.concat(
                                superseded.lost(sources),
                                TestEdits.between(sources).stream()
                                        .filter(superseded::forbids)
                                        .map(TestEdit::test))
                        .distinct()
                        .map(test -> fault(test, "the user has not contradicted this, so put it back"))
                        .toList();
    }

    private Proof proof(Tests answer, String tree, List<Change> files, List<Finding> findings) throws IOException {
        boolean holdOut = context.holdsOut();
        List<String> heldOut = files.stream()
                .map(Change::path)
                .filter(file -> holdOut && answer.heldOutFiles().contains(file))
                .toList();
        StringBuilder open = new StringBuilder();
        StringBuilder hidden = new StringBuilder();
        for (Change file : files) {
            (heldOut.contains(file.path()) ? hidden : open)
                    .append(file.path())
                    .append('\n')
                    .append(context.store().text(tree, file.path()));
        }
        if (answer.check().isBlank()
                || (holdOut && (heldOut.isEmpty() || answer.heldOutCheck().isBlank()))) {
            findings.add(fault(
                    "the answer",
                    answer.check().isBlank()
                            ? "`check` is empty"
                            : "it must give `heldOutCheck`, and new test files as `heldOutFiles`"));
        }
        List<Proof.Claim> claims = new ArrayList<>();
        criteria().forEach((id, text) -> {
            List<String> names = answer.tests().stream()
                    .filter(test -> test.criterion().equals(id))
                    .map(Tests.Named::name)
                    .toList();
            List<String> seen = names.stream()
                    .filter(name -> Proof.Claim.spells(open.toString(), name))
                    .toList();
            List<String> unseen = names.stream()
                    .filter(name -> Proof.Claim.spells(hidden.toString(), name))
                    .toList();
            if (seen.isEmpty()) {
                findings.add(fault(
                        "criterion " + id,
                        names.isEmpty()
                                ? "`tests` names no test for it"
                                : "no test called " + Words.some(names) + " is in your new files"));
            }
            claims.add(new Proof.Claim(
                    id, text, new Check(answer.check().strip(), "", Check.Duty.TARGET), tree, seen, false));
            if (!unseen.isEmpty()) {
                claims.add(new Proof.Claim(
                        id, text, new Check(answer.heldOutCheck().strip(), "", Check.Duty.TARGET), tree, unseen, true));
            }
        });
        if (!heldOut.isEmpty() && claims.stream().noneMatch(Proof.Claim::heldOut)) {
            findings.add(fault("the answer", "`tests` names none of the held-out tests"));
        }
        return new Proof(
                claims,
                Stream.concat(support(open + "\n" + hidden, files), files.stream())
                        .toList(),
                heldOut);
    }

    /** Helpers that an earlier unit added, and that these tests use. Without them the tests could not be run again as they are. */
    private Stream<Change> support(String text, List<Change> files) throws IOException {
        return context.store().changes(ground.start(), base).stream()
                .filter(file ->
                        file.before() == null && context.tests().test(file.path()) && !TestFiles.named(file.path()))
                .filter(file -> files.stream().noneMatch(own -> own.path().equals(file.path())))
                .filter(file -> {
                    String stem = file.path().replaceAll(".*/|\\.[^./]*$", "");
                    return text.contains(stem) || stem.equals("conftest") || stem.equals("__init__");
                });
    }

    static Finding fault(String subject, String message) {
        return Finding.of(Finding.Kind.REJECTED, subject, message, CRITERION);
    }
}
