package dev.setpoint.sensor;

import dev.setpoint.control.Words;
import dev.setpoint.sensor.report.Report;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.sensor.stability.Byproducts;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The result of running one check on one tree.
 *
 * @param report the per-test results; null if the check gave none and is judged by its exit code
 * @param runners where the report came from
 * @param found its coverage and, for an analysis, its findings
 * @param output the end of what it printed
 * @param rewrote the tracked files that it wrote while it ran
 * @param reused whether it was measured by an earlier run
 */
public record Reading(
        End end,
        int exit,
        @Nullable TestReport report,
        List<String> runners,
        Byproducts.Found found,
        String output,
        List<String> rewrote,
        long millis,
        boolean reused) {

    private static final Pattern NO_SUCH_TEST = Pattern.compile(
            "no test target named|directory not found|no Go files|matched no packages|does not contain package"
                    + "|no tests ran|\\d deselected in|No test(s| files) (found|matching|were executed)");

    public enum End {
        EXITED,
        TIMED_OUT,
        /** A program, script or package is missing, so this says nothing about the code. */
        COULD_NOT_START
    }

    public boolean cleanExit() {
        return end == End.EXITED && exit == 0;
    }

    public List<TestCase> cases() {
        return report == null ? List.of() : report.cases();
    }

    public List<TestReport.Fault> faults() {
        return report == null ? List.of() : report.faults();
    }

    public long passed() {
        return cases().stream().filter(test -> test.status().passed()).count();
    }

    public List<TestCase> failures() {
        return cases().stream()
                .filter(test -> test.status() == TestCase.Status.FAILED)
                .toList();
    }

    public long failed() {
        return failures().size();
    }

    /** Whether anything at all went wrong: the exit code and the report each miss things that the other shows. */
    public boolean failing() {
        return !cleanExit() || failed() > 0 || !faults().isEmpty() || (report != null && !report.complete());
    }

    /** Whether the runner started, and found no such package, target or test. */
    public boolean selectedNothing() {
        return failing() && cases().isEmpty() && NO_SUCH_TEST.matcher(output).find();
    }

    /** Such as "12 passed, 1 failed (pytest)". */
    public String summary() {
        if (end != End.EXITED) {
            return end == End.TIMED_OUT ? "timed out" : "could not start";
        }
        if (report == null) {
            return "exit " + exit + " (no per-test report, so judged by exit code)";
        }
        long skipped = cases().size() - passed() - failed();
        return passed() + " passed, " + failed() + " failed" + (skipped == 0 ? "" : ", " + skipped + " skipped")
                + (faults().isEmpty() ? "" : ", " + Words.count(faults().size(), "error") + " outside tests") + " ("
                + String.join(", ", runners) + ")";
    }

    /** Whether it would read the same again. A failure that names no test and no finding may be the environment's. */
    boolean repeatable() {
        Report.Lint lint = found.lint();
        return end == End.EXITED
                && (lint != null
                        ? lint.complete() && (exit == 0 || !lint.findings().isEmpty())
                        : !failing() || (failed() > 0 && faults().isEmpty()));
    }

    Reading asReused() {
        return new Reading(end, exit, report, runners, found, output, rewrote, millis, true);
    }
}
