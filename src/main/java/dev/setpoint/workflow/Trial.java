package dev.setpoint.workflow;

import static java.util.stream.Collectors.joining;

import dev.setpoint.agent.Assignment;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Proof;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Glob;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.integrity.TestFiles;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.sensor.syntax.SourceChange;
import dev.setpoint.sensor.syntax.TestEdits;
import dev.setpoint.workspace.Change;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs QA's tests on the code before the work, and finds whatever code can against them.
 *
 * @param ground the start and the checks of the run
 * @param base the tree that the unit starts from
 */
record Trial(Context context, Terms ground, String base, Subgoal unit, Superseded superseded) {
    static final String CRITERION = "each criterion has a test that fails because the behaviour is missing";

    /** A module that lacks an export is a syntax error too, and a right reason. */
    private static final Pattern MISTAKE = Pattern.compile(
            "\\b(SyntaxError(?!: (The requested module|Named export|Unexpected .*JSON))|IndentationError|NameError|ReferenceError|fixture '\\w+' not found|syntax error).*");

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
        List<Change> files = all.stream()
                .filter(change -> superseded.files().contains(change.path())
                        || (change.before() == null && context.tests().test(change.path())))
                .toList();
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
        Proof proof = proof(answer, tree, files, findings);
        return Steered.counted(
                new Draft(tree, proof, "They have not been run."), criteria().size(), note.strip(), findings, null);
    }

    /** Runs tests that {@link #read} had nothing against, on the code before the work. */
    Observation<Draft> run(String key, Observation<Draft> read) throws IOException {
        Draft draft = read.state();
        List<Finding> findings = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        List<String> summaries = new ArrayList<>();
        for (Check check : new Terms(base, List.of(), draft.proof()).origins().keySet()) {
            Reading reading = context.measure(key + "/check/" + (failures.size() + 1), draft.tree(), check);
            findings.addAll(against(check, reading, draft.proof()));
            failures.add(describe(check, reading));
            summaries.add(
                    reading.cases().isEmpty() && reading.failing()
                            ? "they fail before any assertion"
                            : reading.summary());
        }
        return Steered.counted(
                new Draft(draft.tree(), draft.proof(), String.join("\n\n", failures)),
                criteria().size(),
                (String.join("; ", summaries) + " " + read.summary()).strip(),
                findings,
                null);
    }

    /** Edits to locked tests that the user has not contradicted. */
    private List<Finding> overreach(List<Change> files) throws IOException {
        if (superseded.files().isEmpty()) {
            return List.of();
        }
        List<SourceChange> sources = new ArrayList<>();
        for (Change file : files) {
            if (file.before() != null) {
                sources.add(new SourceChange(
                        file.path(),
                        context.store().text(file.before()),
                        file.after() == null ? null : context.store().text(file.after())));
            }
        }
        return sources.isEmpty()
                ? List.of(fault(
                        Words.some(superseded.files()), "the tests that the user has contradicted are still there"))
                : TestEdits.between(sources).stream()
                        .filter(edit -> !edit.test().isEmpty()
                                && superseded.claims().stream().noneMatch(claim -> claim.shownBy(edit.test())))
                        .map(edit -> fault(edit.test(), "the user has not contradicted this, so put it back")
                                .at(edit.file(), edit.line()))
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

    private List<Finding> against(Check check, Reading reading, Proof proof) throws IOException {
        if (reading.end() != Reading.End.EXITED) {
            return List.of(fault(check.name(), "it " + reading.summary()).showing(reading.output()));
        }
        if (!reading.failing()) {
            return List.of(fault(
                    check.name(),
                    "it passes before the work (" + reading.summary() + "), so it can't show that the work was done"));
        }
        // A compiler names the tests that it can't build yet.
        boolean unbuilt = proof.lockedPaths().stream()
                .anyMatch(file -> reading.output().contains(file.substring(file.lastIndexOf('/') + 1)));
        if (reading.report() == null && !unbuilt && suiteReports()) {
            return List.of(fault(check.name(), "it gave no per-test results; run the tests with the project's runner")
                    .showing(reading.output()));
        }
        List<TestCase> failed = reading.cases().stream()
                .filter(test -> test.status() == TestCase.Status.FAILED)
                .toList();
        if (!reading.cases().isEmpty() && failed.isEmpty() && reading.faults().isEmpty()) {
            return List.of(
                    fault(check.name(), "it fails, but none of its tests does").showing(reading.output()));
        }
        List<Finding> findings = new ArrayList<>();
        Stream.concat(
                        failed.stream().map(test -> test.message() + "\n" + test.trace()),
                        reading.faults().stream().map(TestReport.Fault::message))
                .map(MISTAKE::matcher)
                .filter(Matcher::find)
                .map(Matcher::group)
                .filter(mistake -> !inProduct(reading, mistake))
                .limit(1)
                .forEach(mistake -> findings.add(
                        fault(check.name(), "it fails through a mistake in the tests: " + Words.line(mistake, 200))
                                .showing(reading.output())));
        failed.stream()
                .filter(test ->
                        TestFiles.named(test.file()) && !proof.lockedPaths().contains(test.file()))
                .limit(1)
                .forEach(test -> findings.add(
                        fault(check.name(), "it also runs " + test.id() + ", which fails and isn't yours; narrow it")));
        for (Proof.Claim claim : proof.claims()) {
            List<TestCase> own = reading.cases().stream()
                    .filter(test -> claim.shownBy(test.id()) && !test.id().equals(test.file()))
                    .toList();
            if (check.equals(claim.check()) && !own.isEmpty() && Collections.disjoint(own, failed)) {
                findings.add(fault(
                        "criterion " + claim.id(),
                        "none of its tests fails before the work: " + Words.some(claim.tests())));
            }
        }
        return findings;
    }

    /** A bug that is to be fixed can be an undefined name too. */
    private boolean inProduct(Reading reading, String mistake) {
        Predicate<String> product = Glob.anyOf(unit.writes());
        return reading.cases().stream()
                .filter(test -> (test.message() + "\n" + test.trace()).contains(mistake))
                .anyMatch(test -> Stream.of((test.file() + " " + test.trace()).split("[\\s:()\"]+"))
                        .anyMatch(word -> product.test(word) && !context.tests().test(word)));
    }

    private boolean suiteReports() throws IOException {
        for (Check suite : ground.checks()) {
            if (!context.measure("start/1", ground.start(), suite).cases().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private static String describe(Check check, Reading reading) {
        String tests = reading.cases().stream()
                .limit(30)
                .map(test -> Words.label(test.status()) + ": " + test.id()
                        + (test.status().passed() ? "" : ": " + Words.line(test.message(), 300)))
                .collect(joining("\n"));
        boolean loaded = reading.faults().isEmpty() && !tests.isEmpty();
        return check.name() + " before the work: " + reading.summary() + "\n"
                + (loaded
                        ? tests
                        : "No test got as far as its assertions, so read them with care.\n"
                                + Words.tail(reading.output(), 2000));
    }

    private static Finding fault(String subject, String message) {
        return Finding.of(Finding.Kind.REJECTED, subject, message, CRITERION);
    }
}
