package dev.setpoint.sensor.report;

import static dev.setpoint.sensor.report.Fixtures.tests;
import static dev.setpoint.sensor.report.Fixtures.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.sensor.report.TestCase.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrxReaderTest {

    @Test
    void dataRowsReplaceTheirSum() {
        var report = tests("""
                <TestRun><Results><UnitTestResult testId="1" testName="Adds" outcome="Failed"><InnerResults>
                  <UnitTestResult testId="1" testName="Adds (1)" outcome="Passed"/>
                  <UnitTestResult testId="1" testName="Adds (2)" outcome="Timeout"><Output><ErrorInfo>
                    <Message>slow</Message><StackTrace>at N.C.Adds() in /src/C.cs:line 9</StackTrace>
                  </ErrorInfo></Output></UnitTestResult>
                </InnerResults></UnitTestResult></Results>
                <TestDefinitions><UnitTest id="1"><TestMethod className="N.C, Lib, Version=1"/></UnitTest></TestDefinitions>
                <ResultSummary outcome="Failed"><Counters total="3"/></ResultSummary></TestRun>""");

        assertThat(report.cases())
                .containsExactly(
                        TestCase.of("N.C › Adds (1)", Status.PASSED),
                        new TestCase(
                                "N.C › Adds (2)",
                                Status.FAILED,
                                "/src/C.cs",
                                9,
                                "slow",
                                "at N.C.Adds() in /src/C.cs:line 9"));
        assertThat(report.faults()).isEmpty();
        assertThat(report.complete()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"Completed,1,PASS", "Completed,2,INCOMPLETE", "Aborted,1,INCOMPLETE", "Failed,1,FAIL"})
    void theSummaryCanOverruleTheResults(String outcome, int total, Verdict expected) {
        assertThat(verdict("""
                <TestRun><Results><UnitTestResult testName="a" outcome="Passed"/></Results>
                <ResultSummary outcome="%s"><Counters total="%d"/></ResultSummary></TestRun>""".formatted(outcome, total))).isEqualTo(expected);
    }
}
