package dev.setpoint.web;

import dev.setpoint.control.Deviation.Band;
import dev.setpoint.sensor.report.TestCase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tests by attempt: the start and the latest attempts, with the tests that ever failed first.
 *
 * @param tests how many there are, shown or not
 */
record TestGrid(List<Column> columns, List<Row> rows, int tests) {
    private static final int MOST_ATTEMPTS = 24;
    private static final int MOST_TESTS = 200;

    /** {@code band} is null until the attempt has its signal. */
    record Column(String attempt, @Nullable Band band) {}

    /** A cell is null where the attempt didn't run the test. */
    record Row(String test, List<TestCase.@Nullable Status> cells) {
        boolean everFailed() {
            return cells.contains(TestCase.Status.FAILED);
        }
    }

    static TestGrid of(Timeline timeline) {
        List<String> later = timeline.attempts().stream()
                .filter(attempt -> !attempt.equals(Measurement.START))
                .toList();
        List<String> attempts = new ArrayList<>(later.subList(Math.max(0, later.size() - MOST_ATTEMPTS), later.size()));
        if (later.size() < timeline.attempts().size()) {
            attempts.add(0, Measurement.START);
        }
        Map<String, Row> rows = new LinkedHashMap<>();
        for (Measurement measurement : timeline.measurements()) {
            int column = attempts.indexOf(measurement.attempt());
            if (column >= 0 && measurement.ofTests()) {
                for (TestCase test : cases(measurement)) {
                    List<TestCase.@Nullable Status> cells = rows.computeIfAbsent(
                                    test.id(), id -> new Row(id, Arrays.asList(new TestCase.Status[attempts.size()])))
                            .cells();
                    // A test that passes only as it was rewritten has not passed.
                    TestCase.Status other = cells.get(column);
                    cells.set(column, other == null || test.status().compareTo(other) > 0 ? test.status() : other);
                }
            }
        }
        return new TestGrid(
                attempts.stream()
                        .map(attempt -> new Column(
                                attempt,
                                timeline.signal(attempt)
                                        .map(signal -> signal.deviation().band())
                                        .orElse(null)))
                        .toList(),
                rows.values().stream()
                        .sorted(Comparator.comparing(row -> !row.everFailed()))
                        .limit(MOST_TESTS)
                        .toList(),
                rows.size());
    }

    /** A check that gives no report is one row. */
    private static List<TestCase> cases(Measurement measurement) {
        return measurement.reading().report() != null
                ? measurement.reading().cases()
                : List.of(TestCase.of(
                        measurement.command(),
                        measurement.reading().failing() ? TestCase.Status.FAILED : TestCase.Status.PASSED));
    }
}
