package dev.setpoint.sensor.report;

import static dev.setpoint.sensor.report.Fixtures.json;
import static dev.setpoint.sensor.report.Fixtures.tests;
import static dev.setpoint.sensor.report.Fixtures.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.sensor.report.TestCase.Status;
import dev.setpoint.sensor.report.TestReport.Fault;
import org.junit.jupiter.api.Test;

class GoTestReaderTest {

    @Test
    void outputExplainsTheTestThatWroteIt() {
        var report = tests(event("run", "A", "")
                + event("run", "B", "")
                + event("output", "A", "=== RUN   A\\n")
                + event("output", "A", "    a_test.go:12: got 2\\n")
                + event("output", "B", "    b_test.go:3: fine\\n")
                + event("pass", "B", "")
                + event("fail", "A", "")
                + event("fail", "", ""));

        assertThat(report.cases())
                .containsExactly(
                        TestCase.of("p › B", Status.PASSED),
                        new TestCase(
                                "p › A", Status.FAILED, "a_test.go", 12, "a_test.go:12: got 2", "a_test.go:12: got 2"));
        assertThat(report.faults()).isEmpty();
    }

    @Test
    void aTestThatNeverEndsLeavesTheRunIncomplete() {
        var started = event("run", "A", "") + event("output", "A", "timed out");

        assertThat(verdict(started + event("pass", "", ""))).isEqualTo(Verdict.INCOMPLETE);
        assertThat(tests(started + event("fail", "", "")).faults())
                .containsExactly(new Fault("package p failed\nA did not finish\ntimed out", "", 0));
    }

    @Test
    void aPanicLeavesTheRunIncomplete() {
        var events = event("run", "A", "") + event("output", "A", "panic: x") + event("fail", "A", "");

        assertThat(tests(events + event("fail", "", "")).complete()).isFalse();
    }

    @Test
    void aBuildFailureIsOneFault() {
        var report = tests(json("""
                {'ImportPath':'p','Action':'build-output','Output':'./a.go:3:1: undefined: x'}
                {'ImportPath':'p','Action':'build-fail'}
                {'Action':'fail','Package':'p','FailedBuild':'p'}
                """));

        assertThat(report.faults())
                .containsExactly(new Fault("build failed: p\n./a.go:3:1: undefined: x", "./a.go", 3));
    }

    @Test
    void anOlderGoReportsItsBuildFailureAsText() {
        var report = tests("# q\nq/a.go:3:1: undefined: x\nFAIL\tq [build failed]\n" + event("pass", "", ""));

        assertThat(report.faults()).extracting(Fault::file).containsExactly("q/a.go");
    }

    private static String event(String action, String test, String output) {
        return json("{'Action':'%s','Package':'p','Test':'%s','Output':'%s'}\n").formatted(action, test, output);
    }
}
