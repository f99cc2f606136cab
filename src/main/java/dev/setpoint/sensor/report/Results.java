package dev.setpoint.sensor.report;

import dev.setpoint.sensor.report.TestCase.Status;
import dev.setpoint.sensor.report.TestReport.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A test report under construction. Every reader adds through here, so all clip text and join ids alike. */
final class Results {
    private static final String SEPARATOR = " › ";

    private final List<TestCase> cases = new ArrayList<>();
    private final List<Fault> faults = new ArrayList<>();
    private int failures;
    private boolean complete = true;

    /** Joins two parts of an id, either of which may be empty. */
    static String id(String outer, String inner) {
        if (outer.isEmpty() || inner.isEmpty()) {
            return outer.isEmpty() ? inner : outer;
        }
        return outer + SEPARATOR + inner;
    }

    void add(String id, Status status, String file, int line, String message, String trace) {
        var keptTrace = status == Status.FAILED ? Text.trace(trace) : "";
        var keptMessage = status.passed() ? "" : Text.message(Text.or(message, Text.headline(keptTrace)));
        cases.add(new TestCase(id, status, file, line, keptMessage, keptTrace));
        if (status == Status.FAILED) {
            failures++;
        }
    }

    void fault(String message, String file, int line) {
        faults.add(new Fault(Text.message(message), file, line));
        failures++;
    }

    void markIncomplete() {
        complete = false;
    }

    /** The number of cases so far. */
    int size() {
        return cases.size();
    }

    /** The number of failed cases and faults so far. */
    int failures() {
        return failures;
    }

    /** Changes the cases from index {@code first} on: many formats name a group only after its members. */
    void amend(int first, UnaryOperator<TestCase> change) {
        cases.subList(first, cases.size()).replaceAll(change);
    }

    /** Puts the cases from index {@code first} on into a group. */
    void prefix(int first, String group) {
        amend(first, test -> renamed(test, id(group, test.id())));
    }

    static TestCase renamed(TestCase test, String id) {
        return new TestCase(id, test.status(), test.file(), test.line(), test.message(), test.trace());
    }

    Report report(String format) {
        return new Report.Tests(format, new TestReport(List.copyOf(cases), List.copyOf(faults), complete));
    }
}
