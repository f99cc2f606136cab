package dev.setpoint.web;

import static java.util.Objects.requireNonNull;

import dev.setpoint.judge.Assessment.Evidence;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.audit.SkillReading;
import dev.setpoint.sensor.report.LineCoverage;
import dev.setpoint.sensor.stability.Aspect;
import dev.setpoint.sensor.stability.Coverage;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The latest figure for one side of the work's health.
 *
 * @param value empty if nothing measured it
 */
record Gauge(String name, String value, Evidence.Status status, String detail) {
    private static final int READINGS_SEARCHED = 60;
    private static final Pattern SCORE = Pattern.compile("Lighthouse (\\d+)");
    private static final Pattern PAINT = Pattern.compile("LCP (\\d+ ms)");

    static List<Gauge> of(RunState run, Timeline timeline, UnaryOperator<String> words) throws IOException {
        return Stream.of(coverage(run, timeline), lint(run, timeline), performance(timeline), server(run))
                .map(gauge -> new Gauge(gauge.name, words.apply(gauge.value), gauge.status, words.apply(gauge.detail)))
                .toList();
    }

    private static Gauge coverage(RunState run, Timeline timeline) {
        Map<String, Coverage> files = new HashMap<>();
        latest(timeline, reading -> !reading.found().coverage().isEmpty())
                .forEach(reading ->
                        reading.found().coverage().forEach((file, more) -> files.merge(file, more, Coverage::and)));
        List<LineCoverage> lines = files.values().stream().map(Coverage::lines).toList();
        long total = lines.stream().mapToLong(LineCoverage::total).sum();
        long covered = lines.stream().mapToLong(LineCoverage::covered).sum();
        return judged("coverage", total == 0 ? "" : 100 * covered / total + "%", run, Aspect.COVERAGE);
    }

    private static Gauge lint(RunState run, Timeline timeline) {
        List<Reading> readings = latest(timeline, reading -> reading.found().lint() != null);
        int findings = readings.stream()
                .mapToInt(reading ->
                        requireNonNull(reading.found().lint()).findings().size())
                .sum();
        return judged("lint", readings.isEmpty() ? "" : String.valueOf(findings), run, Aspect.LINT);
    }

    /** A figure, with what the stability stage made of it. */
    private static Gauge judged(String name, String value, RunState run, Aspect aspect) {
        return run.best().stream()
                .flatMap(best -> best.evidence().stream())
                .filter(row -> row.criterion().equals(aspect.criterion()))
                .map(row -> new Gauge(name, value, row.status(), row.result()))
                .findFirst()
                .orElse(new Gauge(name, value, Evidence.Status.NOT_RUN, ""));
    }

    /** The readings of this kind that were taken on the newest attempt that has any. */
    private static List<Reading> latest(Timeline timeline, Predicate<Reading> kind) {
        List<Measurement> all = timeline.measurements().reversed();
        List<Measurement> recent = all.stream()
                .filter(Measurement::ofWork)
                .limit(READINGS_SEARCHED)
                .toList();
        return recent.stream()
                .filter(measurement -> kind.test(measurement.reading()))
                .limit(1)
                .flatMap(newest ->
                        recent.stream().filter(other -> other.attempt().equals(newest.attempt())))
                .map(Measurement::reading)
                .filter(kind)
                .toList();
    }

    /** Lighthouse's score where that was asked for, and otherwise the largest paint. */
    private static Gauge performance(Timeline timeline) throws IOException {
        return timeline.audit().stream()
                .flatMap(audit -> audit.readings().stream())
                .filter(reading -> reading.skill().equals("perf-audit"))
                .map(reading -> new Gauge(
                        "performance",
                        Stream.of(SCORE, PAINT)
                                .flatMap(
                                        figure -> figure.matcher(reading.note()).results())
                                .map(found -> found.group(1))
                                .findFirst()
                                .orElse(""),
                        reading.status() != SkillReading.Status.MEASURED
                                ? Evidence.Status.NOT_RUN
                                : reading.defects().isEmpty() ? Evidence.Status.PASSED : Evidence.Status.FAILED,
                        reading.note().replaceFirst("^/: ", "")))
                .findFirst()
                .orElse(new Gauge("performance", "", Evidence.Status.NOT_RUN, ""));
    }

    private static Gauge server(RunState run) {
        String[] health = run.appHealth().split("[,.] ", 2);
        return health.length < 2
                ? new Gauge("server", "", Evidence.Status.NOT_RUN, "")
                : new Gauge(
                        "server",
                        health[0],
                        health[0].equals("healthy") ? Evidence.Status.PASSED : Evidence.Status.FAILED,
                        health[1]);
    }
}
