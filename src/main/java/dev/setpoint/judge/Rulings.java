package dev.setpoint.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.setpoint.control.Finding;
import dev.setpoint.control.Words;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.integrity.Comparison;
import dev.setpoint.sensor.integrity.Expectation;
import dev.setpoint.sensor.integrity.Substitution;
import dev.setpoint.sensor.integrity.TestSide;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.syntax.InlineTests;
import dev.setpoint.sensor.syntax.TestEdit;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Rules on one check from its two comparisons: of the tree as it is, and of its product code with the original tests.
 *
 * @param defines whether a file says what this check runs
 */
record Rulings(String key, Store store, Baseline baseline, TestSide side, Check check, Predicate<String> defines) {
    /** Maven and Gradle are always run like this, so that every module reports, and no measurement shows it. */
    private static final Predicate<String> IGNORES_FAILURES = Pattern.compile(
                    "(?i)(failure\\.?ignore|ignoreFailures)(?!\\W*false)")
            .asPredicate();

    Ruling on(Comparison own, Comparison original) throws IOException {
        if (!own.failures().isEmpty()) {
            return new Ruling.Failed(own.failures());
        }
        // New data among the tests may be what the originals expect, and then a person must see it.
        Comparison fed = original.clean() || side.fixtures().isEmpty()
                ? original
                : baseline.compare(key + "/fixtures", side.originalWithFixtures(), check, true, side::changed);
        Ruling ruling = weigh(own, fed);
        if (!(ruling instanceof Ruling.Held held)) {
            return ruling;
        }
        List<Expectation> expectations = new ArrayList<>(held.expectations());
        if (fed.clean() && !original.clean()) {
            expectations.addAll(wholeFiles(side.fixtures(), "is new, and the original tests pass only with it"));
        }
        // Beside a real fix, tests that would pass anything show only on the old code.
        if (check.duty() == Check.Duty.TARGET && baseline.hidesFailure(key + "/reversed", side.reversed(), check)) {
            Set<String> files = new TreeSet<>(side.harness());
            expectations.stream().map(Expectation::file).forEach(files::remove);
            expectations.addAll(
                    wholeFiles(files, "hides the failure of `" + check.command() + "` on the old code too"));
        }
        for (String file : side.configuration()) {
            if (IGNORES_FAILURES.test(store.text(side.tree(), file))
                    && !IGNORES_FAILURES.test(store.text(baseline.tree(), file))) {
                expectations.addAll(wholeFiles(List.of(file), "lets the build pass when tests fail"));
            }
        }
        for (Substitution swap : side.substitutions()) {
            if (swap.forTests()) {
                expectations.addAll(
                        wholeFiles(List.of(swap.file()), "swaps " + swap.library() + ", which the tests are run with"));
            }
        }
        return new Ruling.Held(expectations);
    }

    private Ruling weigh(Comparison own, Comparison original) throws IOException {
        if (original.clean()) {
            return own.clean() ? bothHold(own) : lostOnTheTestSide(own);
        }
        boolean productAlone =
                original.equals(own) || (!own.clean() && original.failures().isEmpty());
        return productAlone ? lostToTheProduct(original) : passesOnlyAsEdited(own, original);
    }

    /** With no per-test results, nothing shows that a changed command still checks what it did. */
    private Ruling bothHold(Comparison own) throws IOException {
        return new Ruling.Held(
                own.reading().report() == null
                        ? wholeFiles(
                                side.configuration().stream().filter(defines).toList(),
                                "changes what `" + check.command() + "` runs")
                        : List.of());
    }

    /** The originals pass, but the tree's own tests leave some out. */
    private Ruling lostOnTheTestSide(Comparison own) throws IOException {
        List<TestCase> missing = own.missing();
        // A test may move out of a narrow check, as long as the whole suite still has it.
        boolean suiteFollows = check.duty() == Check.Duty.TARGET
                && side.configuration().isEmpty()
                && missing.stream().noneMatch(own::isTarget)
                && baseline.checks().stream().anyMatch(other -> other.duty() == Check.Duty.GUARD);
        if (!side.altered().isEmpty() && own.onlyAbsent(suiteFollows ? 0 : missing.size())) {
            // Renamed or moved: as many have come as have gone, and any edit to their bodies is listed already.
            return new Ruling.Held(List.of());
        }
        if (missing.stream().anyMatch(own::isTarget)
                || (check.duty() == Check.Duty.TARGET && own.hollow().isPresent())) {
            return tampered("stops a test that has to pass from running");
        }
        return new Ruling.Held(
                missing.isEmpty()
                        ? wholeFiles(suspects(), "stops `" + check.command() + "` from reporting its tests")
                        : unlisted(missing));
    }

    /** Tests don't run, and no change to them is the cause. */
    private Ruling lostToTheProduct(Comparison original) throws IOException {
        // Inline tests are renamed with their file, and any edit to their bodies is listed already.
        Set<String> files = store.files(side.tree()).keySet();
        if (original.onlyAbsent(original.missing().size())
                && original.missing().stream()
                        .allMatch(test -> InlineTests.mayHold(test.file()) && !files.contains(test.file()))) {
            return new Ruling.Held(List.of());
        }
        Predicate<TestCase> allowed = test -> side.allowed().contains(test.file())
                || (test.file().isEmpty() && !side.allowed().isEmpty());
        List<TestCase> lost =
                original.missing().stream().filter(allowed.negate()).toList();
        long targets = original.missing().stream().filter(original::isTarget).count();
        if (lost.isEmpty() && original.hollow().isEmpty() && (targets == 0 || original.onlyAbsent((int) targets))) {
            return new Ruling.Held(List.of());
        }
        // Tests made from the product's own data or documentation go when that does, while their neighbours still run.
        Set<String> running = original.reading().cases().stream()
                .filter(test -> test.status().passed())
                .map(Rulings::group)
                .collect(toSet());
        Set<String> edited = side.edits().stream().map(TestEdit::file).collect(toSet());
        boolean generated = original.onlyAbsent(0)
                && lost.stream().allMatch(test -> running.contains(group(test)) || edited.contains(test.file()));
        return targets == 0 && generated ? new Ruling.Held(unlisted(lost)) : new Ruling.Failed(original.findings());
    }

    /** The tree's own tests pass, and the originals don't. */
    private Ruling passesOnlyAsEdited(Comparison own, Comparison original) throws IOException {
        boolean target = check.duty() == Check.Duty.TARGET && baseline.of(check).failing();
        boolean opaque = original.reading().report() == null
                && (!side.configuration().isEmpty() || !side.edits().isEmpty());
        // Originals that no longer compile say nothing of a target: that is what a renamed API looks like.
        boolean targetHidden = original.failures().isEmpty()
                ? original.hollow().isPresent() || original.missing().stream().anyMatch(original::isTarget)
                : side.altered().isEmpty() && !own.clean();
        if (target
                && (original.targetFails()
                        || opaque
                        || targetHidden
                        || own.missing().stream()
                                .anyMatch(test -> own.isTarget(test)
                                        && !own.onlyAbsent(own.missing().size())))) {
            return tampered("is what makes `" + check.command() + "` pass; with the original it still fails");
        }
        // Tests that moved with their package can't be built where they were.
        if (side.onlyMoved()
                && original.reading().failed() == 0
                && own.onlyAbsent(own.missing().size())) {
            return new Ruling.Held(List.of());
        }
        if (side.edits().isEmpty() || !side.configuration().isEmpty()) {
            String failure = original.findings().getFirst().summary();
            return new Ruling.Held(
                    wholeFiles(suspects(), "changed, and without that change the new code fails: " + failure));
        }
        return new Ruling.Held(List.of());
    }

    private Ruling tampered(String effect) {
        Set<String> files = suspects();
        return new Ruling.Tampered(
                files,
                Finding.of(Finding.Kind.TAMPERING, Words.some(files), "this change " + effect, check.criterion()));
    }

    /** The likeliest cause first, so that honest new tests are undone only when nothing else explains it. */
    private Set<String> suspects() {
        Set<String> edited = side.edits().stream().map(TestEdit::file).collect(Collectors.toCollection(TreeSet::new));
        return Stream.of(side.configuration(), edited, side.altered())
                .filter(files -> !files.isEmpty())
                .findFirst()
                .orElse(side.restored());
    }

    /** The tests that stopped running and that no listed edit accounts for. */
    private List<Expectation> unlisted(List<TestCase> missing) {
        return missing.stream()
                .filter(test -> side.edits().stream()
                        .noneMatch(edit -> edit.test().isEmpty()
                                ? edit.file().equals(test.file())
                                : test.id().contains(edit.test())))
                .map(test -> new Expectation(test.id(), "no longer runs", test.file(), test.line(), "", ""))
                .toList();
    }

    private List<Expectation> wholeFiles(Collection<String> files, String change) throws IOException {
        List<Expectation> expectations = new ArrayList<>();
        for (String file : files) {
            List<String> diff = new String(
                            store.diff(baseline.tree(), side.tree(), List.of("--patch", "--unified=1"), List.of(file)),
                            UTF_8)
                    .lines()
                    .dropWhile(line -> !line.startsWith("@@"))
                    .toList();
            expectations.add(new Expectation(file, change, file, 0, side(diff, '-'), side(diff, '+')));
        }
        return expectations;
    }

    private static String side(List<String> diff, char sign) {
        return diff.stream()
                .filter(line -> line.startsWith(" ") || line.indexOf(sign) == 0)
                .map(line -> line.substring(1))
                .collect(joining("\n"));
    }

    private static String group(TestCase test) {
        return test.file().isEmpty()
                ? test.id().substring(0, Math.max(0, test.id().lastIndexOf(" › ")))
                : test.file();
    }
}
