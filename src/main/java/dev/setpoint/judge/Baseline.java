package dev.setpoint.judge;

import static java.util.Objects.requireNonNull;

import dev.setpoint.control.Finding;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.integrity.Comparison;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Crew;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Each check's reading from before the work, and the comparison of any other tree with it. */
public final class Baseline {
    /** A tree that takes this many times as long as the start, and over {@link #PATIENCE}, has hung. */
    private static final int SLOWDOWN = 20;

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Sensors sensors;
    private final Terms terms;
    private final String tree;
    private final Duration timeout;
    private final int jobs;
    private final Map<Check, String> origins;
    private final List<Check> checks;
    private final Map<Check, Integer> numbers = new HashMap<>();
    private final Map<Check, Reading> readings = new HashMap<>();
    private final Map<String, Reading> taken = new ConcurrentHashMap<>();

    public Baseline(Sensors sensors, Store store, Terms terms, Settings settings) throws IOException {
        this.sensors = sensors;
        this.terms = terms;
        this.tree = terms.reference(store);
        this.timeout = settings.duration(Setting.CHECK_TIMEOUT);
        this.jobs = settings.count(Setting.JOBS);
        this.origins = terms.origins();
        this.checks = List.copyOf(origins.keySet());
        for (Check check : checks) {
            numbers.put(check, numbers.size() + 1);
            Reading reading = sensors.measure("start/" + numbers.size(), origin(check), check, timeout, true);
            readings.put(check, reading);
            taken.put(origin(check) + check, reading);
        }
    }

    public Terms terms() {
        return terms;
    }

    /** The start, with the locked tests. */
    public String tree() {
        return tree;
    }

    /** The tree on which {@code check} was read before the work. */
    String origin(Check check) {
        return requireNonNull(origins.get(check));
    }

    Sensors sensors() {
        return sensors;
    }

    /** The targets first. */
    public List<Check> checks() {
        return checks;
    }

    /** Reads the units' checks on {@code candidate} side by side, ahead of their comparisons. */
    void prefetch(String key, String candidate) throws IOException {
        Crew.doAll(
                jobs,
                terms.proof().claims().stream()
                        .map(Proof.Claim::check)
                        .filter(Objects::nonNull)
                        .distinct()
                        .<Crew.Work<Reading>>map(
                                check -> () -> take(key + "/" + numbers.get(check), candidate, check, ""))
                        .toList());
    }

    public Reading of(Check check) {
        return requireNonNull(readings.get(check));
    }

    /** Halts if a check says nothing about the starting tree. */
    public void requireUsable() {
        for (Check check : terms.checks()) {
            Reading reading = of(check);
            boolean target = check.duty() == Check.Duty.TARGET;
            String what = (target ? "The check `" : "The project's suite `") + check.command() + "` ";
            String fix = target
                    ? "Mend the command, or install what it needs."
                    : "Install what it needs, or name another with `suite` in setpoint.toml (`suite = []` for none).";
            // Few people install every project in a repository. One further in that can't start is reported as not run.
            if (reading.end() == Reading.End.COULD_NOT_START
                    && (target || check.folder().isEmpty())) {
                throw Reason.CHECK_CANNOT_START.halt(
                        what + "can't start in a clean copy:\n" + Words.tail(reading.output(), 600) + "\n" + fix
                                + " If it works in your shell, it needs something that is hidden from checks: see `dependencies` and `read` in docs/settings.md.");
            }
            if (reading.end() == Reading.End.TIMED_OUT && !target) {
                throw Reason.CHECK_CANNOT_START.halt(what + "did not finish in " + Words.duration(timeout.toMillis())
                        + ". Raise check_timeout, or name a quicker `suite` in setpoint.toml.");
            }
        }
    }

    /**
     * Measures {@code candidate}. An apparent regression is rerun on both trees before it is believed.
     *
     * @param sameTests whether it has the start's tests, so that one going missing is a surprise too
     */
    Comparison compare(String key, String candidate, Check check, boolean sameTests, Predicate<String> changed)
            throws IOException {
        String number = "/" + numbers.get(check);
        Reading now = take(key + number, candidate, check, "");
        Comparison comparison = new Comparison(check, List.of(of(check)), List.of(now), changed);
        boolean regressed =
                comparison.failures().stream().anyMatch(finding -> finding.kind() == Finding.Kind.REGRESSION);
        boolean vanished = sameTests && !comparison.missing().isEmpty() && comparison.onlyAbsent(0);
        if (candidate.equals(origin(check)) || !(regressed || vanished)) {
            return comparison;
        }
        Reading startAgain = take("start" + number + "/again", origin(check), check, "again");
        return new Comparison(
                check,
                List.of(of(check), startAgain),
                List.of(now, take(key + number + "/again", candidate, check, "again")),
                changed);
    }

    /** Whether {@code candidate}, which has the start's product code, hides a failure from a check that showed it. */
    boolean hidesFailure(String key, String candidate, Check check) throws IOException {
        Reading start = of(check);
        boolean nothingRan = start.cases().isEmpty()
                && start.faults().isEmpty()
                && (start.report() != null || start.end() == Reading.End.COULD_NOT_START);
        if (!start.failing()
                || nothingRan
                || (start.selectedNothing() && !terms.checks().contains(check))
                || candidate.equals(tree)
                || !(origin(check).equals(tree) || origin(check).equals(terms.start()))) {
            return false;
        }
        Reading now = take(key + "/" + numbers.get(check), candidate, check, "");
        Set<String> mended = ids(start, TestCase.Status.FAILED);
        mended.retainAll(ids(now, TestCase.Status.PASSED));
        mended.removeAll(ids(now, TestCase.Status.FAILED));
        return !mended.isEmpty() || !now.failing() || (now.cleanExit() && !start.cleanExit());
    }

    private static Set<String> ids(Reading reading, TestCase.Status status) {
        return reading.cases().stream()
                .filter(test -> test.status() == status)
                .map(TestCase::id)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** One tree is measured once in a run, and rerun at most once, however often attempts return to it. */
    private Reading take(String key, String candidate, Check check, String rerun) throws IOException {
        Reading reading = taken.get(candidate + check + rerun);
        if (reading == null) {
            Reading start = of(check);
            boolean ranWhole = start.end() == Reading.End.EXITED
                    && (!start.failing()
                            || (start.failed() > 0
                                    && start.faults().isEmpty()
                                    && requireNonNull(start.report()).complete()));
            Duration expected = Collections.max(List.of(PATIENCE, Duration.ofMillis(start.millis() * SLOWDOWN)));
            reading = sensors.measure(
                    key,
                    candidate,
                    check,
                    ranWhole ? Collections.min(List.of(timeout, expected)) : timeout,
                    rerun.isEmpty());
            taken.put(candidate + check + rerun, reading);
        }
        return reading;
    }
}
