package dev.setpoint.sensor.report;

import dev.setpoint.sensor.report.TestCase.Status;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The content of one report file. */
public sealed interface Report {

    Verdict verdict();

    /** Those of passed, failed, skipped, findings, covered and total that apply, in that order. */
    Map<String, Integer> counts();

    record Tests(String format, TestReport tests) implements Report {

        @Override
        public Verdict verdict() {
            if (count(Status.FAILED) > 0 || !tests.faults().isEmpty()) {
                return Verdict.FAIL;
            }
            if (!tests.complete()) {
                return Verdict.INCOMPLETE;
            }
            if (count(Status.FLAKY) > 0) {
                return Verdict.FLAKY;
            }
            return count(Status.PASSED) > 0 ? Verdict.PASS : Verdict.NO_EVIDENCE;
        }

        @Override
        public Map<String, Integer> counts() {
            var counts = new LinkedHashMap<String, Integer>();
            counts.put("passed", count(Status.PASSED) + count(Status.FLAKY));
            counts.put("failed", count(Status.FAILED));
            counts.put("skipped", count(Status.SKIPPED));
            return counts;
        }

        private int count(Status status) {
            return (int) tests.cases().stream()
                    .filter(test -> test.status() == status)
                    .count();
        }
    }

    /** A linter's findings; {@code complete} is false if it gave up on some or all of its input. */
    record Lint(String format, List<LintFinding> findings, boolean complete) implements Report {

        @Override
        public Verdict verdict() {
            if (!findings.isEmpty()) {
                return Verdict.FINDINGS;
            }
            return complete ? Verdict.PASS : Verdict.INCOMPLETE;
        }

        @Override
        public Map<String, Integer> counts() {
            return Map.of("findings", findings.size());
        }
    }

    /** Line coverage by source file, each named as the report names it. */
    record Coverage(String format, Map<String, LineCoverage> files) implements Report {

        @Override
        public Verdict verdict() {
            return total() > 0 ? Verdict.COVERAGE : Verdict.NO_EVIDENCE;
        }

        @Override
        public Map<String, Integer> counts() {
            var counts = new LinkedHashMap<String, Integer>();
            counts.put(
                    "covered",
                    files.values().stream().mapToInt(LineCoverage::covered).sum());
            counts.put("total", total());
            return counts;
        }

        private int total() {
            return files.values().stream().mapToInt(LineCoverage::total).sum();
        }
    }

    /** Not a report; {@code why} gives the cause and any fix, and leaves naming the file to the caller. */
    record Unreadable(String why) implements Report {

        @Override
        public Verdict verdict() {
            return Verdict.UNREADABLE;
        }

        @Override
        public Map<String, Integer> counts() {
            return Map.of();
        }
    }
}
