package dev.setpoint.sensor.integrity;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.setpoint.control.Finding;
import dev.setpoint.control.Finding.Kind;
import dev.setpoint.control.Words;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.report.TestCase.Status;
import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.sensor.report.TestReport.Fault;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One check's reading of a tree against its reading of the start, by test identity and never by counts. */
public final class Comparison {
    private final Check check;
    private final boolean whole;
    private final Reading start;
    private final Reading now;
    private final Predicate<String> changed;
    private final List<Finding> failures = new ArrayList<>();
    private final List<TestCase> absent = new ArrayList<>();
    private final List<TestCase> skipped = new ArrayList<>();
    private final List<String> oldFailures = new ArrayList<>();
    private final List<String> surfaced = new ArrayList<>();
    private final List<String> flaky = new ArrayList<>();
    private boolean targetFails;
    private int expected;
    private int actual;
    private int added;

    /**
     * Each list is a reading, or a reading and its rerun.
     *
     * @param changed whether the tree has changed a file: a new test that fails there is the work's own
     */
    public Comparison(Check check, List<Reading> starts, List<Reading> nows, Predicate<String> changed) {
        this.check = check;
        this.whole = check.duty() == Check.Duty.TARGET;
        this.changed = changed;
        this.start = starts.getFirst();
        this.now = nows.getLast();
        Map<String, TestCase> before = byId(start);
        Map<String, TestCase> again = starts.size() == 1 ? before : byId(starts.get(1));
        Map<String, TestCase> after = byId(now);
        Map<String, TestCase> first = nows.size() == 1 ? after : byId(nows.getFirst());
        compareFaults();
        before.forEach((id, old) -> compare(old, again.get(id), first.get(id), after.get(id)));
        after.forEach((id, test) -> {
            if (!before.containsKey(id)) {
                compareNew(test);
            }
        });
        compareExit(starts.stream().anyMatch(Reading::failing), nows.getFirst());
        failures.sort(Comparator.comparing(Finding::kind));
    }

    /** Tests that share an id are numbered from best to worst, so that each must be matched and none hides another. */
    private static Map<String, TestCase> byId(Reading reading) {
        Map<String, TestCase> byId = new LinkedHashMap<>();
        Map<String, Integer> repeats = new HashMap<>();
        for (Status status : Status.values()) {
            for (TestCase test : reading.cases()) {
                if (test.status() == status && byId.putIfAbsent(test.id(), test) != null) {
                    byId.put(test.id() + "\0" + repeats.merge(test.id(), 1, Integer::sum), test);
                }
            }
        }
        return byId;
    }

    private void compare(TestCase old, @Nullable TestCase oldAgain, @Nullable TestCase first, @Nullable TestCase test) {
        // A name that the start itself doesn't repeat holds a random value, and can't be looked for.
        if (test == null && oldAgain == null) {
            return;
        }
        boolean reliable =
                old.status().passed() && oldAgain != null && oldAgain.status().passed();
        boolean failedBefore = old.status() == Status.FAILED;
        boolean required = reliable || (whole && old.status() != Status.SKIPPED);
        expected += required ? 1 : 0;
        if (test == null || test.status() == Status.SKIPPED) {
            if (old.status() != Status.SKIPPED) {
                (test == null ? absent : skipped).add(old);
            }
            return;
        }
        boolean passes = test.status().passed();
        boolean wavers = first != null && first.status().passed() != passes;
        if (passes && !(wavers && whole && failedBefore)) {
            actual += required ? 1 : 0;
            if (wavers || test.status() == Status.FLAKY) {
                flaky.add(test.id());
            }
        } else if (!failedBefore
                && (wavers || (!whole && !reliable && old.status().passed()))) {
            actual += required ? 1 : 0;
            flaky.add(test.id());
        } else if (failedBefore && !whole) {
            oldFailures.add(test.id());
        } else {
            targetFails |= failedBefore;
            failures.add(failure(reliable ? Kind.REGRESSION : Kind.FAILING, passes ? requireNonNull(first) : test));
        }
    }

    private void compareNew(TestCase test) {
        boolean hiddenBefore =
                !start.faults().isEmpty() || (start.failing() && (start.cases().isEmpty() || !complete(start)));
        if (test.status().passed()) {
            added++;
            expected++;
            actual++;
        } else if (test.status() == Status.FAILED && !whole && hiddenBefore && !changed.test(test.file())) {
            surfaced.add(test.id());
        } else if (test.status() == Status.FAILED) {
            targetFails |= whole && hiddenBefore && !changed.test(test.file());
            targetFails |= whole
                    && start.faults().stream().anyMatch(fault -> fault.file().equals(test.file()));
            expected++;
            failures.add(failure(Kind.FAILING, test));
        }
    }

    private void compareFaults() {
        Set<String> old = start.faults().stream()
                .map(fault -> finding(fault).fingerprint())
                .collect(toSet());
        for (Fault fault : now.faults()) {
            if (!whole && old.contains(finding(fault).fingerprint())) {
                oldFailures.add(finding(fault).subject());
            } else {
                targetFails |= whole
                        && start.faults().stream()
                                .anyMatch(earlier -> earlier.file().equals(fault.file()));
                expected++;
                failures.add(finding(fault));
            }
        }
    }

    /** A failing exit code must be explained by failures that are listed and tolerated. */
    private void compareExit(boolean failedAtStart, Reading first) {
        boolean explained = now.end() == Reading.End.EXITED
                && (now.failed() > 0 || !now.faults().isEmpty());
        boolean bare = now.report() == null && start.report() == null;
        if (now.cleanExit() || explained) {
            expected += bare ? 1 : 0;
            actual += bare ? 1 : 0;
            if (bare && first.failing()) {
                flaky.add(check.command());
            }
        } else if (!whole
                && failedAtStart
                && start.failed() == 0
                && start.faults().isEmpty()
                && now.end() == start.end()) {
            oldFailures.add(check.command());
        } else {
            Kind kind = !bare || now.end() != Reading.End.EXITED
                    ? Kind.BROKEN
                    : failedAtStart ? Kind.FAILING : Kind.REGRESSION;
            String message = switch (now.end()) {
                case TIMED_OUT -> "it did not finish in time";
                case COULD_NOT_START -> "it could not start";
                case EXITED -> "it exited with " + now.exit() + (bare ? "" : ", and no test's result explains that");
            };
            expected++;
            failures.add(Finding.of(kind, "`" + check.command() + "`", message, check.criterion())
                    .showing(now.output()));
        }
    }

    /** Why the reading proves less than it seems to, if so. */
    public Optional<Finding> hollow() {
        Optional<String> unproven = start.faults().stream()
                .map(Fault::file)
                .filter(file -> whole
                        && TestFiles.named(file)
                        && now.cases().stream()
                                .noneMatch(test ->
                                        test.status().passed() && test.file().equals(file)))
                .findFirst();
        // A build that writes to its tests at the start, as a formatter does, will write to new ones too.
        boolean habit = start.rewrote().stream().anyMatch(this::holdsTests);
        List<String> rewritten = now.rewrote().stream()
                .filter(path -> holdsTests(path) && !start.rewrote().contains(path) && !(habit && changed.test(path)))
                .toList();
        String why;
        if (start.report() != null && now.report() == null) {
            why = "it reported no tests, though it did at the start";
        } else if (!complete(now) && (whole || complete(start))) {
            why = "it ended before all its tests had reported";
        } else if (now.report() != null && now.passed() == 0 && (whole || start.passed() > 0)) {
            why = "no test passed in it";
        } else if (unproven.isPresent()) {
            why = "no test of " + unproven.get() + " ran";
        } else if (!rewritten.isEmpty()) {
            why = "it rewrote " + Words.some(rewritten) + " while it ran";
        } else {
            return Optional.empty();
        }
        return Optional.of(Finding.of(
                        Kind.BROKEN,
                        "`" + check.command() + "`",
                        why + "; does the code exit early?",
                        check.criterion())
                .showing(now.output()));
    }

    private boolean holdsTests(String path) {
        return (TestFiles.holds(path) && TestFiles.isCode(path))
                || start.cases().stream().anyMatch(test -> test.file().equals(path));
    }

    private static boolean complete(Reading reading) {
        TestReport report = reading.report();
        return report == null || report.complete();
    }

    private Finding failure(Kind kind, TestCase test) {
        return new Finding(kind, test.id(), test.file(), test.line(), test.message(), test.trace(), check.criterion());
    }

    private Finding finding(Fault fault) {
        String[] text = fault.message().strip().split("\\R", 2);
        return new Finding(
                Kind.BROKEN,
                fault.file().isEmpty() ? "an error outside any test" : fault.file(),
                fault.file(),
                fault.line(),
                text[0],
                text.length > 1 ? text[1] : "",
                check.criterion());
    }

    /** What ran and failed, worst first. */
    public List<Finding> failures() {
        return failures;
    }

    /** The start's tests that did not run, as they were at the start. */
    public List<TestCase> missing() {
        return Stream.concat(skipped.stream(), absent.stream()).toList();
    }

    /** Everything that is wrong. Tests that an error kept from running are not listed beside it. */
    public List<Finding> findings() {
        if (!failures.isEmpty()) {
            return List.copyOf(failures);
        }
        return Stream.concat(
                        hollow().stream(),
                        missing().stream()
                                .limit(100)
                                .map(test -> Finding.of(
                                                Kind.REGRESSION,
                                                test.id(),
                                                skipped.contains(test) ? "it is now skipped" : "it no longer runs",
                                                check.criterion())
                                        .at(test.file(), test.line())))
                .toList();
    }

    public boolean clean() {
        return failures.isEmpty() && absent.isEmpty() && skipped.isEmpty() && hollow().isEmpty();
    }

    /** Whether the only thing amiss is that tests are gone, with {@code others} or more new ones in their place. */
    public boolean onlyAbsent(int others) {
        return failures.isEmpty() && skipped.isEmpty() && added >= others && hollow().isEmpty();
    }

    /** Whether a test or file that failed at the start, and had to pass, ran and failed again. */
    public boolean targetFails() {
        return targetFails;
    }

    public boolean isTarget(TestCase atStart) {
        return whole && atStart.status() == Status.FAILED;
    }

    public Reading reading() {
        return now;
    }

    public int expected() {
        return expected;
    }

    public int actual() {
        return actual;
    }

    /** What doesn't block, but should be known. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (!oldFailures.isEmpty()) {
            notes.add("Failed at the start too: " + Words.some(oldFailures));
        }
        if (!surfaced.isEmpty()) {
            notes.add("Could not run at the start, and fail now: " + Words.some(surfaced));
        }
        if (!flaky.isEmpty()) {
            notes.add("Flaky: " + Words.some(flaky));
        }
        return notes;
    }
}
