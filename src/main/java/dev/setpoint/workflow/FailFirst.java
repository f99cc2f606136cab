package dev.setpoint.workflow;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Finding;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Proof;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Glob;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.integrity.TestFiles;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.report.TestReport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs QA's tests on the code before the work, where they must fail, and for the right reason.
 *
 * @param ground the start and the checks of the run
 */
record FailFirst(Context context, Terms ground, Subgoal unit) {
    /** A module that lacks an export is a syntax error too, and a right reason. */
    private static final Pattern MISTAKE = Pattern.compile(
            "\\b(SyntaxError(?!: (The requested module|Named export|Unexpected .*JSON))|IndentationError|NameError|ReferenceError|fixture '\\w+' not found|syntax error).*");

    /** {@code read} are tests against which nothing was found without running them. */
    Observation<Trial.Draft> of(String key, Observation<Trial.Draft> read) throws IOException {
        Trial.Draft draft = read.state();
        List<Finding> findings = new ArrayList<>();
        List<Proof.Claim> claims = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        List<String> summaries = new ArrayList<>();
        for (Check check :
                new Terms(draft.tree(), List.of(), draft.proof()).origins().keySet()) {
            String step = key + "/check/" + (failures.size() + 1);
            List<Proof.Claim> own = draft.proof().claims().stream()
                    .filter(claim -> check.equals(claim.check()))
                    .toList();
            String origin = draft.tree();
            Reading reading = context.measure(step, origin, check);
            findings.addAll(against(check, reading, draft.proof()));
            failures.add(describe(check, reading));
            List<Proof.Claim> unproven = passing(own, reading);
            if (findings.isEmpty() && unproven.equals(own)) {
                // An earlier unit may have done this one's work as well.
                origin = context.store().edit(ground.start(), draft.proof().locked());
                reading = context.measure(step + "/start", origin, check);
                if (passing(own, reading).equals(own)) {
                    findings.add(Trial.fault(
                            check.name(),
                            (reading.failing()
                                            ? "none of its tests fails before the work, of those that you name ("
                                            : "it passes before the work (")
                                    + reading.summary() + "), so it can't show that the work was done"));
                }
            }
            for (Proof.Claim claim : own) {
                claims.add(new Proof.Claim(claim.id(), claim.text(), check, origin, claim.tests(), claim.heldOut()));
            }
            // A test that passed before the work guards its criterion, and proves nothing.
            unproven.stream()
                    .filter(claim -> !claim.heldOut())
                    .forEach(claim -> claims.add(Proof.Claim.judged(claim.id(), claim.text())));
            summaries.add(reading.failing() && !loaded(reading) ? "they fail before any assertion" : reading.summary());
        }
        Proof proof = new Proof(claims, draft.proof().locked(), draft.proof().heldOut());
        return Steered.counted(
                new Trial.Draft(draft.tree(), proof, String.join("\n\n", failures)),
                read.actual(),
                (String.join("; ", summaries) + " " + read.summary()).strip(),
                findings,
                null);
    }

    /** The claims none of whose tests fails. */
    private static List<Proof.Claim> passing(List<Proof.Claim> claims, Reading reading) {
        return claims.stream()
                .filter(claim -> !reading.failing()
                        || (loaded(reading) && reading.failures().stream().noneMatch(test -> claim.shownBy(test.id()))))
                .toList();
    }

    /** Whether every test got as far as a result of its own. */
    private static boolean loaded(Reading reading) {
        return !reading.cases().isEmpty()
                && reading.faults().isEmpty()
                && reading.cases().stream().noneMatch(test -> test.id().equals(test.file()));
    }

    private List<Finding> against(Check check, Reading reading, Proof proof) throws IOException {
        if (reading.end() != Reading.End.EXITED) {
            return List.of(Trial.fault(check.name(), "it " + reading.summary()).showing(reading.output()));
        }
        // A compiler names the tests that it can't build yet.
        boolean unbuilt = proof.lockedPaths().stream()
                .anyMatch(file -> reading.output().contains(file.substring(file.lastIndexOf('/') + 1)));
        if (reading.failing() && reading.report() == null && !unbuilt && suiteReports()) {
            return List.of(
                    Trial.fault(check.name(), "it gave no per-test results; run the tests with the project's runner")
                            .showing(reading.output()));
        }
        List<TestCase> failed = reading.failures();
        if (reading.failing()
                && !reading.cases().isEmpty()
                && failed.isEmpty()
                && reading.faults().isEmpty()) {
            return List.of(Trial.fault(check.name(), "it fails, but none of its tests does")
                    .showing(reading.output()));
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
                .forEach(mistake -> findings.add(Trial.fault(
                                check.name(), "it fails through a mistake in the tests: " + Words.line(mistake, 200))
                        .showing(reading.output())));
        failed.stream()
                .filter(test ->
                        TestFiles.named(test.file()) && !proof.lockedPaths().contains(test.file()))
                .limit(1)
                .forEach(test -> findings.add(Trial.fault(
                        check.name(), "it also runs " + test.id() + ", which fails and isn't yours; narrow it")));
        for (Proof.Claim claim : loaded(reading) ? proof.claims() : List.<Proof.Claim>of()) {
            if (check.equals(claim.check()) && reading.cases().stream().noneMatch(test -> claim.shownBy(test.id()))) {
                findings.add(claim.unrun(reading.cases()));
            }
        }
        return List.copyOf(findings);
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

        return check.name() + " before the work: " + reading.summary() + "\n"
                + (loaded(reading)
                        ? tests
                        : "No test got as far as its assertions, so read them with care.\n"
                                + Words.tail(reading.output(), 2000));
    }
}
