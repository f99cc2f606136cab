package dev.setpoint.sensor.report;

import java.util.List;

/**
 * What a runner said about its tests. Cases with one id are not merged.
 *
 * @param faults failures that belong to no test: a file that won't load, a hook that threw, a build error
 * @param complete false if the runner announced more than it reported
 */
public record TestReport(List<TestCase> cases, List<Fault> faults, boolean complete) {

    /** A failure outside any test; {@code file} is empty and {@code line} 0 where unknown. */
    public record Fault(String message, String file, int line) {}

    public static TestReport merge(List<TestReport> reports) {
        return new TestReport(
                reports.stream().flatMap(report -> report.cases.stream()).toList(),
                reports.stream().flatMap(report -> report.faults.stream()).toList(),
                reports.stream().allMatch(TestReport::complete));
    }
}
