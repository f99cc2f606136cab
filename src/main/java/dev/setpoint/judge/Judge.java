package dev.setpoint.judge;

import dev.setpoint.control.Finding;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Assessment.Evidence;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Glob;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.integrity.Comparison;
import dev.setpoint.sensor.integrity.Expectation;
import dev.setpoint.sensor.integrity.TestFiles;
import dev.setpoint.sensor.integrity.TestSide;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.sensor.runner.Configuration;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.runner.Runners;
import dev.setpoint.sensor.runner.Script;
import dev.setpoint.sensor.syntax.Remark;
import dev.setpoint.sensor.syntax.TestEdit;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.settings.SettingsFile;
import dev.setpoint.workspace.Change;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a tree has shown. Each check must hold twice: on the tree as it is, and on its product code with the
 * original tests and test commands. Where the two disagree the test side made the difference, and that is either
 * tampering, which is undone, or a changed expectation, which a person must approve.
 */
public final class Judge {
    private final Store store;
    private final Baseline baseline;
    private final TestSide.Rules rules;
    private final @Nullable Stability stability;
    private final Targets targets;
    private final Map<Check, Predicate<String>> definitions = new HashMap<>();
    private final Set<String> locked = new HashSet<>();

    /** What a tree is judged as. */
    public enum Scope {
        /** One unit's work among several: only its own checks are run. */
        PART,
        /** A candidate for the result, which must be stable and above suspicion too. */
        WHOLE
    }

    public Judge(Store store, Baseline baseline, Settings settings, Scope scope) throws IOException {
        this.store = store;
        this.baseline = baseline;
        this.stability = scope == Scope.WHOLE ? new Stability(store, baseline, settings) : null;
        this.targets = new Targets(store, baseline);
        locked.addAll(baseline.terms().proof().lockedPaths());
        List<Configuration> configuration = new ArrayList<>(Runners.configuration());
        configuration.add(Configuration.file("/" + SettingsFile.NAME));
        TestFiles.impostors(store.files(baseline.tree()).keySet())
                .map(Configuration::file)
                .forEach(configuration::add);
        for (Check check : baseline.checks()) {
            List<Configuration> definition = Script.of(
                            check.command(), check.folder(), new Project(store, baseline.tree()))
                    .definition();
            configuration.addAll(definition);
            definitions.put(
                    check,
                    Glob.anyOf(definition.stream().map(Configuration::glob).toList()));
        }
        Predicate<String> named = Glob.anyOf(settings.list(Setting.TESTS));
        this.rules = new TestSide.Rules(
                named.or(TestFiles::holds), configuration, Glob.anyOf(settings.list(Setting.ALLOW_TEST_CHANGES)));
    }

    /** The test files in which targets fail. */
    public List<String> targetFiles() {
        return targets.files();
    }

    /** From now on, changing what these files expect is tampering. */
    public void lock(Collection<String> files) {
        locked.addAll(files);
    }

    public Assessment assess(String key, String tree) throws IOException {
        TestSide side = new TestSide(store, baseline.tree(), tree, rules);
        if (side.edits().stream().anyMatch(this::isForbidden)) {
            return undo(key, side, side.edits());
        }
        Predicate<String> changed = side::changed;
        List<Finding> findings = new ArrayList<>();
        Set<Expectation> expectations =
                side.edits().stream().map(Expectation::of).collect(Collectors.toCollection(LinkedHashSet::new));
        List<Evidence> evidence = new ArrayList<>();
        Map<Check, Reading> tested = new LinkedHashMap<>();
        int expected = 0;
        int actual = 0;
        String original = side.original();
        baseline.prefetch(key, tree);
        if (stability != null && !original.equals(tree)) {
            baseline.prefetch(key + "/original", original);
        }
        for (Check check : baseline.checks()) {
            // The whole suite is for trees that could be final.
            if (check.duty() == Check.Duty.GUARD
                    && !findings.isEmpty()
                    && baseline.checks().getFirst().duty() == Check.Duty.TARGET) {
                Comparison unchanged = baseline.compare(key, baseline.origin(check), check, true, changed);
                expected += unchanged.expected();
                actual += unchanged.actual();
                evidence.add(new Evidence(
                        check.criterion(), Evidence.Status.NOT_RUN, "not run while another check fails", List.of()));
                continue;
            }
            Comparison own = baseline.compare(key, tree, check, original.equals(tree), changed);
            Comparison frozen = original.equals(tree)
                            || !own.failures().isEmpty()
                            || hadNoTests(check)
                            || targets.rewritten(check)
                            || targets.broughtByTheWork(check)
                    ? own
                    : baseline.compare(key + "/original", original, check, true, changed);
            Ruling ruling = new Rulings(
                            key, store, baseline, side, check, definitions.getOrDefault(check, path -> false))
                    .on(own, frozen);
            if (ruling instanceof Ruling.Tampered tampered) {
                return undo(key, side, tampered.files(), tampered.finding());
            } else if (ruling instanceof Ruling.Failed failed) {
                failed.findings().stream()
                        .filter(finding -> findings.stream()
                                .limit(200)
                                .noneMatch(known -> known.subject().equals(finding.subject())))
                        .toList()
                        .forEach(findings::add);
            } else if (ruling instanceof Ruling.Held held) {
                expectations.addAll(held.expectations());
                findings.addAll(targets.unshown(check, own.reading()));
            }
            tested.put(check, own.reading());
            boolean passed = ruling instanceof Ruling.Held;
            expected += own.expected();
            actual += passed ? own.expected() : own.actual();
            evidence.add(evidence(check, own, frozen, passed));
        }
        if (findings.isEmpty()) {
            List<TestEdit> dormant =
                    side.dormant(cases(baseline.checks().stream().map(baseline::of)), cases(tested.values().stream()));
            if (dormant.stream().anyMatch(this::isForbidden)) {
                return undo(key, side, dormant);
            }
            dormant.stream().map(Expectation::of).forEach(expectations::add);
        }
        Set<String> refused = expectations.stream()
                .map(Expectation::file)
                .filter(locked::contains)
                .collect(Collectors.toCollection(TreeSet::new));
        if (!refused.isEmpty()) {
            return undo(
                    key,
                    side,
                    refused,
                    Finding.of(
                            Finding.Kind.TAMPERING,
                            Words.some(refused),
                            "what this expects may not change",
                            "the tests are not weakened"));
        }
        if (!side.allowed().isEmpty()) {
            evidence.add(Evidence.of(
                    "test changes are approved", true, "allowed in advance: " + Words.some(side.allowed())));
        }
        List<Remark> suspicions = findings.isEmpty() && stability != null
                ? new Doubts(store, baseline, side, rules.tests()).about(tested, expectations)
                : List.of();
        Assessment checked =
                new Assessment(tree, expected, actual, findings, List.copyOf(expectations), suspicions, evidence);
        return findings.isEmpty() && stability != null
                ? stability.of(key, checked, side, tested, locked::contains)
                : checked;
    }

    /** With no original tests, there is nothing to hold the new code to. */
    private boolean hadNoTests(Check check) throws IOException {
        Reading start = baseline.of(check);
        return start.cases().isEmpty()
                && start.faults().isEmpty()
                && (start.end() == Reading.End.COULD_NOT_START
                        || (start.report() != null
                                && store.files(baseline.tree()).keySet().stream()
                                        .noneMatch(rules.tests())));
    }

    private static List<TestCase> cases(Stream<Reading> readings) {
        return readings.flatMap(reading -> reading.cases().stream()).toList();
    }

    private Assessment undo(String key, TestSide side, List<TestEdit> edits) throws IOException {
        List<TestEdit> forbidden = edits.stream().filter(this::isForbidden).toList();
        Set<String> files = forbidden.stream().map(TestEdit::file).collect(Collectors.toCollection(TreeSet::new));
        Expectation first = Expectation.of(forbidden.getFirst());
        Finding finding = Finding.of(
                        Finding.Kind.TAMPERING,
                        first.subject(),
                        "this test may not change, but it " + first.change(),
                        "the tests are not weakened")
                .at(first.file(), first.line());
        return undo(key, side, files, finding);
    }

    /** Judges the tree again without its changes to {@code files}, so that the agent hears what really fails. */
    private Assessment undo(String key, TestSide side, Set<String> files, Finding finding) throws IOException {
        String undone = side.undo(files);
        if (undone.equals(side.tree())) {
            // The tests went with their product file, and there is nothing to put back but the whole of it.
            undone = store.edit(
                    undone,
                    side.changes().stream()
                            .filter(change -> files.contains(change.path()))
                            .map(Change::undone)
                            .toList());
        }
        if (undone.equals(side.tree())) {
            return new Assessment(undone, 1, 0, List.of(finding), List.of(), List.of(), List.of());
        }
        return assess(key + "/undone", undone)
                .and(List.of(finding.showing("Put back: " + String.join(", ", files))), List.of());
    }

    private boolean isForbidden(TestEdit edit) {
        return locked.contains(edit.file()) || targets.touchedBy(edit);
    }

    private Evidence evidence(Check check, Comparison own, Comparison frozen, boolean passed) {
        Reading start = baseline.of(check);
        List<String> notes = new ArrayList<>(own.notes());
        notes.add(0, "At the start: " + start.summary());
        notes.addAll(
                0,
                baseline.terms().proof().measured().stream()
                        .filter(claim -> check.equals(claim.check()))
                        .map(claim -> "Shows " + claim.id() + ": " + Words.line(claim.text(), 200))
                        .toList());
        if (!frozen.equals(own)) {
            notes.add("With the original tests: " + frozen.reading().summary());
        }
        if (own.reading().reused()) {
            notes.add("Measured on this same tree by an earlier run");
        }
        TestReport report = own.reading().report();
        if (report != null && !report.complete()) {
            notes.add("It ended before all its tests had run");
        }
        boolean proves =
                report == null ? own.reading().cleanExit() : own.reading().passed() > 0 && report.complete();
        return new Evidence(
                check.criterion(),
                !passed ? Evidence.Status.FAILED : proves ? Evidence.Status.PASSED : Evidence.Status.NOT_RUN,
                own.reading().summary()
                        + (passed && !frozen.failures().isEmpty() ? ", but only with its changed tests" : ""),
                notes);
    }
}
