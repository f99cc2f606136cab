package dev.setpoint.judge;

import static java.util.Objects.requireNonNullElse;

import dev.setpoint.control.Finding;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.judge.Assessment.Evidence.Status;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.report.LintFinding;
import dev.setpoint.sensor.report.Report;
import dev.setpoint.sensor.stability.Analyser;
import dev.setpoint.sensor.stability.Aspect;
import dev.setpoint.sensor.stability.Drift;
import dev.setpoint.sensor.stability.Written;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs an analyser on a tree and, only if it has something to say, on the start, to tell what is new. */
final class StabilityMeter {
    private final Sensors sensors;
    private final String start;
    private final Duration timeout;
    private final Map<String, Reading> taken = new HashMap<>();

    StabilityMeter(Sensors sensors, String start, Duration timeout) {
        this.sensors = sensors;
        this.start = start;
        this.timeout = timeout;
    }

    StabilityRow compare(String key, Analyser analyser, String tree, StabilityGuard.Frozen frozen, Written written)
            throws IOException {
        Aspect aspect = analyser.aspect();
        Check check = analyser.check();
        // New code can need new compiler settings, but never needs a linter's.
        Reading now = take(key, aspect == Aspect.LINT ? frozen.tree() : tree, check);
        if (!spoke(now) && frozen.loosened()) {
            // An upgrade can leave the old configuration unusable. The new one is before the user already.
            now = take(key, tree, check);
        }
        if (now.cleanExit()
                && lint(now).complete()
                && (aspect != Aspect.LINT || lint(now).findings().isEmpty())) {
            return StabilityRow.of(
                    aspect, Status.PASSED, check.name() + (aspect == Aspect.BUILD ? " passes" : " finds nothing"));
        }
        Reading before = take("start", start, check);
        boolean whole = spoke(before) && lint(before).complete() && (aspect != Aspect.BUILD || before.cleanExit());
        // A file that was exempt may have moved, and its exemption with it. The user is asked about that.
        boolean exempted = aspect == Aspect.LINT && frozen.loosened();
        Drift drift = Drift.between(lint(before), lint(now), whole && !exempted, written);
        Finding.Kind kind = aspect == Aspect.LINT ? Finding.Kind.LINT : Finding.Kind.BROKEN;
        List<String> old = drift.old().isEmpty()
                ? List.of()
                : List.of(Words.count(drift.old().size(), "old finding") + ", not blocking: "
                        + Words.some(drift.old().stream()
                                .map(StabilityMeter::describe)
                                .toList()));
        if (!drift.fresh().isEmpty()) {
            String source =
                    "From " + check.name() + (exempted ? ", run with the configuration as it was at the start." : ".");
            return StabilityRow.of(
                            aspect,
                            Status.FAILED,
                            check.name() + " has " + Words.count(drift.fresh().size(), "new finding"))
                    .noting(old)
                    .blocking(drift.fresh().stream()
                            .map(found -> Finding.of(
                                            kind,
                                            found.rule().isEmpty() ? found.file() : found.rule(),
                                            found.message(),
                                            aspect.criterion())
                                    .at(found.file(), found.line())
                                    .showing(source))
                            .toList());
        }
        boolean finished = spoke(now) && lint(now).complete();
        if ((whole && !finished) || (before.cleanExit() && !now.cleanExit() && !exempted)) {
            String result = "worked at the start, and now fails (" + ending(now) + ")";
            return StabilityRow.of(aspect, Status.FAILED, check.name() + " " + result)
                    .blocking(List.of(Finding.of(Finding.Kind.BROKEN, check.name(), "it " + result, aspect.criterion())
                            .showing(now.output())));
        }
        return finished && aspect != Aspect.BUILD
                ? StabilityRow.of(aspect, Status.PASSED, check.name() + " finds nothing new")
                        .noting(old)
                : StabilityRow.of(
                                aspect,
                                Status.NOT_RUN,
                                check.name() + " does not work here (" + ending(now) + "), nor at the start")
                        .noting(
                                now.output().isEmpty()
                                        ? List.of()
                                        : List.of(Words.line(Words.tail(now.output(), 200), 201)));
    }

    /** A tree is measured once in a run, however often attempts return to it. */
    Reading take(String key, String tree, Check check) throws IOException {
        Reading reading = taken.get(tree + check);
        if (reading == null) {
            String name = Json.hash(tree + check).substring(0, 12);
            reading = sensors.measure(key + "/stability/" + name, tree, check, timeout, true);
            taken.put(tree + check, reading);
        }
        return reading;
    }

    static String ending(Reading reading) {
        return reading.end() != Reading.End.EXITED
                ? reading.summary()
                : "exit " + reading.exit() + (lint(reading).complete() ? "" : ", with no whole report");
    }

    /** Whether it judged the code, as against crashing or never starting. */
    private static boolean spoke(Reading reading) {
        return reading.end() == Reading.End.EXITED
                && (reading.exit() == 0 || !lint(reading).findings().isEmpty());
    }

    private static Report.Lint lint(Reading reading) {
        return requireNonNullElse(reading.found().lint(), new Report.Lint("", List.of(), false));
    }

    private static String describe(LintFinding finding) {
        return finding.file() + ":" + finding.line() + " " + Words.line(finding.message(), 60);
    }
}
