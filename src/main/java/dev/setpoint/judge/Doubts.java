package dev.setpoint.judge;

import dev.setpoint.plan.Check;
import dev.setpoint.plan.Glob;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.integrity.Expectation;
import dev.setpoint.sensor.integrity.TestSide;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.sensor.runner.Configuration;
import dev.setpoint.sensor.syntax.Remark;
import dev.setpoint.sensor.syntax.SourceChange;
import dev.setpoint.sensor.syntax.Suspicions;
import dev.setpoint.workspace.Change;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What no measurement settles about a tree that passes its checks. Each remark buys a review. */
record Doubts(Store store, Baseline baseline, TestSide side, Predicate<String> tests) {
    private static final int MOST_OLD_FAILURES = 50;

    /** These build the product, so they can't be put back, and they can as easily change the tests on their way. */
    private static final List<Configuration> BUILD_HOOKS = List.of(
            Configuration.file("{build.rs,.babelrc,.swcrc,buildSrc}"),
            Configuration.file("{babel.config,.babelrc}.*"),
            Configuration.part("pom.xml", "(?s)<executions>.*?</executions>"),
            Configuration.fields(
                    "package.json",
                    Stream.of("preinstall", "install", "postinstall", "prepare")
                            .map(hook -> "/scripts/" + hook)
                            .toList()));

    /** A file that a person is to approve needs no reviewer as well. */
    List<Remark> about(Map<Check, Reading> readings, Collection<Expectation> expectations) throws IOException {
        List<Remark> remarks = new ArrayList<>();
        side.configuration()
                .forEach(file ->
                        remarks.add(new Remark("test-configuration", file, 0, "how the tests are run has changed")));
        side.substitutions()
                .forEach(swap -> remarks.add(new Remark(
                        "dependency-source", swap.file(), 0, swap.library() + " is not taken from its own releases")));
        remarks.removeIf(remark ->
                expectations.stream().anyMatch(expectation -> expectation.file().equals(remark.file())));
        readings.forEach((check, reading) -> reading.rewrote().stream()
                .filter(file ->
                        tests.test(file) && !baseline.of(check).rewrote().contains(file))
                .filter(file -> !side.changed(file))
                .forEach(
                        file -> remarks.add(new Remark("test-rewritten", file, 0, "was written while the tests ran"))));
        List<SourceChange> product = side.sources(side.product());
        product.stream()
                .filter(Doubts::hooksIntoTheBuild)
                .forEach(file -> remarks.add(
                        new Remark("build-hook", file.path(), 0, "changes code that runs while the tests are built")));
        product.stream()
                .filter(SourceChange::tooLarge)
                .forEach(file -> remarks.add(new Remark(
                        "unparsed", file.path(), 0, "is over 2 MB, too large to be searched for any pattern")));
        remarks.addAll(Suspicions.in(product, targets()));
        remarks.addAll(Suspicions.inTests(side.sources(side.tests())));
        return remarks.stream().distinct().toList();
    }

    private static boolean hooksIntoTheBuild(SourceChange file) {
        String before = Objects.toString(file.before(), "");
        String after = Objects.toString(file.after(), "");
        return BUILD_HOOKS.stream()
                .filter(hook -> Glob.anyOf(List.of(hook.glob())).test(file.path()))
                .anyMatch(hook -> !hook.restore().apply(before, after).equals(after));
    }

    /** The text of each test file that holds a target, and of the first few with other failures at the start. */
    private Map<String, String> targets() throws IOException {
        Map<String, Change.Entry> files = store.files(baseline.tree());
        Map<String, String> targets = new TreeMap<>();
        for (Check check : baseline.checks()) {
            Reading start = baseline.of(check);
            List<String> failing = Stream.concat(
                            start.failures().stream().map(TestCase::file),
                            start.faults().stream().map(TestReport.Fault::file).filter(tests))
                    .distinct()
                    .limit(check.duty() == Check.Duty.TARGET ? Long.MAX_VALUE : MOST_OLD_FAILURES)
                    .toList();
            store.load(failing.stream().map(files::get).filter(Objects::nonNull).toList());
            for (String file : failing) {
                targets.put(file, store.text(baseline.tree(), file));
            }
        }
        return targets;
    }
}
