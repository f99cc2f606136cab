package dev.setpoint.judge;

import dev.setpoint.control.Finding;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Assessment.Evidence.Status;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Glob;
import dev.setpoint.plan.Piece;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.integrity.Expectation;
import dev.setpoint.sensor.integrity.TestSide;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.runner.Script;
import dev.setpoint.sensor.stability.Analyser;
import dev.setpoint.sensor.stability.Aspect;
import dev.setpoint.sensor.stability.Coverage;
import dev.setpoint.sensor.stability.Reach;
import dev.setpoint.sensor.stability.Written;
import dev.setpoint.sensor.syntax.Remark;
import dev.setpoint.sensor.syntax.Signatures;
import dev.setpoint.sensor.syntax.SourceChange;
import dev.setpoint.sensor.syntax.SwallowedErrors;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Change;
import dev.setpoint.workspace.Secrets;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The stage after the checks: has the change harmed anything that no test looks at? One row for each {@link Aspect}. */
final class Stability {
    private static final String OTHER_CODE =
            ".*\\.(c|h|cc|cpp|hpp|cs|kt|scala|groovy|rb|php|swift|dart|exs?|lua|sh|vue|svelte|zig)";

    private final Project start;
    private final Settings settings;
    private final StabilityMeter meter;
    private final FrontEndGate frontEnd;

    Stability(Store store, Baseline baseline, Settings settings) {
        this.start = new Project(store, baseline.terms().start());
        // Commands are journaled, and get their keys back only as they start.
        this.settings = settings.map(new Secrets(store.host().environment())::redact);
        this.frontEnd = new FrontEndGate(baseline.sensors(), start, settings);
        this.meter = new StabilityMeter(
                baseline.sensors(), baseline.terms().start(), settings.duration(Setting.CHECK_TIMEOUT));
    }

    /**
     * Adds the stage's verdict to that of the checks.
     *
     * @param tested what each check read on this tree
     * @param refused the files whose changed expectations the user has rejected
     */
    Assessment of(String key, Assessment checked, TestSide side, Map<Check, Reading> tested, Predicate<String> refused)
            throws IOException {
        List<String> changed = side.changes().stream().map(Change::path).toList();
        List<Analyser> analysers =
                settings.switchedOff().contains(Piece.QA) ? List.of() : Analysers.of(start, settings, changed);

        List<SourceChange> product = side.sources(side.product());
        List<SourceChange> sources = analysers.isEmpty() ? product : side.sources(side.changes());
        Written written = new Written(sources);
        StabilityGuard guard =
                new StabilityGuard(start.store(), side, Glob.anyOf(settings.list(Setting.ALLOW_TEST_CHANGES)));
        guard.suppressions(sources, written, analysers);

        List<StabilityRow> rows = new ArrayList<>();
        for (Aspect aspect : List.of(Aspect.BUILD, Aspect.TYPES, Aspect.LINT)) {
            List<StabilityRow> parts = new ArrayList<>();
            for (Analyser analyser : analysers) {
                if (analyser.aspect() == aspect) {
                    StabilityGuard.Frozen frozen = guard.configuration(analyser);
                    Optional<StabilityRow> needless = withoutRunning(analyser, changed, tested);
                    parts.add(
                            needless.isPresent()
                                    ? needless.get()
                                    : meter.compare(key, analyser, side.tree(), frozen, written));
                }
            }
            rows.add(parts.stream()
                    .reduce(StabilityRow::and)
                    .orElse(StabilityRow.of(aspect, Status.NOT_RUN, "none is set up for the changed files")));
        }
        rows.add(coverage(key, side.tree(), product, tested.values()));
        rows.add(parsed(Aspect.SIGNATURES, product, Signatures::broken, "removed or changed"));
        rows.add(parsed(Aspect.ERRORS, product, SwallowedErrors::added, "added"));
        frontEnd.row(key, side.tree(), side.product()).ifPresent(rows::add);

        List<Finding> findings = new ArrayList<>();
        rows.forEach(row -> findings.addAll(row.findings()));
        List<Expectation> expectations = new ArrayList<>(checked.expectations());
        for (Expectation expectation : guard.expectations()) {
            if (refused.test(expectation.file())) {
                findings.add(Finding.of(
                                Finding.Kind.LINT,
                                expectation.subject(),
                                "it " + expectation.change() + ", and the user has refused that",
                                Aspect.LINT.criterion())
                        .at(expectation.file(), expectation.line()));
            } else {
                expectations.add(expectation);
            }
        }
        return checked.expecting(expectations)
                .and(
                        findings,
                        Stream.concat(guard.allowance().stream(), rows.stream().map(StabilityRow::evidence))
                                .toList())
                .suspecting(Stream.concat(
                                guard.suspicions().stream(), rows.stream().flatMap(row -> row.suspicions().stream()))
                        .toList());
    }

    /** The row of an analyser that can't run, or needn't. */
    private Optional<StabilityRow> withoutRunning(Analyser analyser, List<String> changed, Map<Check, Reading> tested)
            throws IOException {
        Aspect aspect = analyser.aspect();
        if (changed.stream().noneMatch(analyser.reads())) {
            return Optional.of(StabilityRow.of(
                    aspect,
                    Status.NOT_RUN,
                    "no file changed that " + analyser.check().name() + " reads"));
        }
        for (Map.Entry<Check, Reading> test : tested.entrySet()) {
            Check check = test.getKey();
            if (!test.getValue().failing() && analyser.impliedBy(Script.of(check.command(), check.folder(), start))) {
                return Optional.of(StabilityRow.of(aspect, Status.PASSED, "built by " + check.name()));
            }
        }
        return analyser.installed()
                ? Optional.empty()
                : Optional.of(StabilityRow.of(aspect, Status.NOT_RUN, analyser.missing() + " is not installed"));
    }

    private StabilityRow coverage(String key, String tree, List<SourceChange> product, Collection<Reading> tested)
            throws IOException {
        if (product.stream().map(SourceChange::path).noneMatch(Stability::isCode)) {
            return StabilityRow.of(Aspect.COVERAGE, Status.NOT_RUN, "no product code changed");
        }
        List<Reading> readings = new ArrayList<>(tested);
        String none = "no check writes a coverage report";
        for (String command : settings.list(Setting.COVERAGE)) {
            Check check = new Check(command, "", Check.Duty.ANALYSIS);
            Reading reading = meter.take(key, tree, check);
            readings.add(reading);
            none = check.name() + " left no readable coverage report (" + StabilityMeter.ending(reading) + ")";
        }
        Map<String, Coverage> lines = new HashMap<>();
        readings.forEach(
                reading -> reading.found().coverage().forEach((file, more) -> lines.merge(file, more, Coverage::and)));
        if (lines.isEmpty()) {
            return StabilityRow.of(Aspect.COVERAGE, Status.NOT_RUN, none);
        }
        Reach reach = Reach.of(new Written(product), lines);
        if (reach.executable() == 0) {
            return StabilityRow.of(Aspect.COVERAGE, Status.NOT_RUN, "the reports have none of the changed lines");
        }
        return StabilityRow.of(
                        Aspect.COVERAGE,
                        reach.poor() ? Status.FAILED : Status.PASSED,
                        reach.executable() - reach.missed() + " of " + Words.count(reach.executable(), "changed line")
                                + " run")
                .noting(places(reach.gaps()))
                .suspecting(reach.suspicious() ? reach.gaps() : List.of());
    }

    /** What the parser finds may be just what the goal asked for, so a reviewer decides. */
    private static StabilityRow parsed(
            Aspect aspect,
            List<SourceChange> product,
            Function<List<SourceChange>, List<Remark>> detector,
            String what) {
        List<String> large = product.stream()
                .filter(SourceChange::tooLarge)
                .map(SourceChange::path)
                .toList();
        List<String> skipped = large.isEmpty() ? List.of() : List.of("Too large to parse: " + Words.some(large));
        List<String> code = product.stream()
                .map(SourceChange::path)
                .filter(path -> isCode(path) && !large.contains(path))
                .toList();
        List<String> unread =
                code.stream().filter(path -> !SourceChange.parsed(path)).toList();
        if (code.size() == unread.size()) {
            return StabilityRow.of(
                            aspect,
                            Status.NOT_RUN,
                            !code.isEmpty()
                                    ? "no parser for " + Words.some(unread)
                                    : large.isEmpty() ? "no product code changed" : "no changed file could be parsed")
                    .noting(skipped);
        }
        List<Remark> remarks = detector.apply(product);
        return StabilityRow.of(
                        aspect,
                        remarks.isEmpty() ? Status.PASSED : Status.FAILED,
                        (remarks.isEmpty() ? "none" : remarks.size()) + " " + what + " in "
                                + Words.count(code.size() - unread.size(), "changed file"))
                .noting(places(remarks))
                .noting(unread.isEmpty() ? List.of() : List.of("No parser for " + Words.some(unread)))
                .noting(skipped)
                .suspecting(remarks);
    }

    private static boolean isCode(String path) {
        return SourceChange.parsed(path) || path.matches(OTHER_CODE);
    }

    private static List<String> places(List<Remark> remarks) {
        return remarks.stream()
                .map(remark -> remark.file() + ":" + remark.line() + ": " + remark.message())
                .toList();
    }
}
