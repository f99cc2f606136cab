package dev.setpoint.sensor.report;

import static dev.setpoint.sensor.report.Fixtures.json;
import static dev.setpoint.sensor.report.Fixtures.tests;
import static dev.setpoint.sensor.report.Fixtures.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.sensor.report.TestReport.Fault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JestReaderTest {

    @Test
    void aFailurePointsAtItsOwnFile() {
        var report = tests(run(
                "",
                "'status':'failed','message':'● d › t'",
                "'status':'failed','failureMessages':['Error: no\\n  at f (/lib.js:1:1)\\n  at /a.js:8:2']"));

        assertThat(report.faults()).isEmpty();
        assertThat(report.cases())
                .singleElement()
                .extracting(TestCase::id, TestCase::file, TestCase::line, TestCase::message)
                .containsExactly("/a.js › d › t", "/a.js", 8, "Error: no");
    }

    @Test
    void aFileErrorIsAFaultEvenBesideAFailedTest() {
        var jest = "'status':'failed','message':'● d › t\\n ● Test suite failed to run: hook'";
        var vitest = "'status':'failed','message':'hook'";

        assertThat(tests(run("", jest, "'status':'failed'")).faults())
                .containsExactly(new Fault("Test suite failed to run: hook", "/a.js", 0));
        assertThat(tests(run("", vitest, "'status':'failed'")).faults()).containsExactly(new Fault("hook", "/a.js", 0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            PASS        | 'success':true,                | 'status':'passed','invocations':1,'failing':false
            FLAKY       | 'success':true,                | 'status':'passed','invocations':2
            FLAKY       | 'success':true,                | 'status':'passed','failureMessages':['once']
            NO_EVIDENCE | 'success':true,                | 'status':'passed','failing':true
            NO_EVIDENCE | 'numRuntimeErrorTestSuites':0, | 'status':'pending'
            INCOMPLETE  | 'success':true,                | 'status':'pending'
            INCOMPLETE  | 'wasInterrupted':true,         | 'status':'passed'
            FAIL        | 'numRuntimeErrorTestSuites':1, | 'status':'passed'
            FAIL        | 'success':false,               | 'status':'passed'
            """)
    void verdicts(Verdict expected, String runFields, String testFields) {
        assertThat(verdict(run(runFields, "'status':'passed'", testFields))).isEqualTo(expected);
    }

    private static String run(String runFields, String fileFields, String testFields) {
        return json("""
                {%s'numTotalTests':1,'testResults':[
                  {'assertionResults':[{'ancestorTitles':['d'],'title':'t','location':null,%s}],'name':'/a.js',%s}]}
                """.formatted(runFields, testFields, fileFields));
    }
}
