package dev.setpoint.sensor.report;

import static dev.setpoint.sensor.report.Fixtures.json;
import static dev.setpoint.sensor.report.Fixtures.tests;
import static dev.setpoint.sensor.report.Fixtures.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.sensor.report.TestCase.Status;
import dev.setpoint.sensor.report.TestReport.Fault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlaywrightReaderTest {

    @Test
    void eachProjectRunsItsOwnCase() {
        var report = tests(run("""
                {'projectName':'firefox','expectedStatus':'passed','status':'expected'},
                {'projectName':'webkit','expectedStatus':'passed','status':'unexpected','results':[
                  {'error':{'message':'first'}},
                  {'error':{'message':'last','stack':'trace','location':{'file':'/p/a.js','line':5}}}]}"""));

        assertThat(report.cases())
                .containsExactly(
                        TestCase.of("a.js › d › t › firefox", Status.PASSED).at("a.js", 3),
                        new TestCase("a.js › d › t › webkit", Status.FAILED, "/p/a.js", 5, "last", "trace"));
    }

    @Test
    void topLevelErrorsAreFaults() {
        var report = tests(json("""
                {'config':{},'suites':[],'errors':[{'message':'SyntaxError','location':{'file':'b.js','line':2}}]}"""));

        assertThat(report.faults()).containsExactly(new Fault("SyntaxError", "b.js", 2));
    }

    @ParameterizedTest
    @CsvSource({
        "passed,flaky,FLAKY",
        "failed,expected,NO_EVIDENCE",
        "failed,unexpected,FAIL",
        "skipped,skipped,NO_EVIDENCE",
        "passed,skipped,INCOMPLETE"
    })
    void verdicts(String expectedStatus, String status, Verdict expected) {
        assertThat(verdict(run("{'expectedStatus':'%s','status':'%s'}".formatted(expectedStatus, status))))
                .isEqualTo(expected);
    }

    private static String run(String tests) {
        return json("""
                {'config':{},'suites':[{'title':'a.js','specs':[],'suites':[
                  {'title':'d','specs':[{'title':'t','tests':[%s],'file':'a.js','line':3}]}]}],'errors':[]}
                """.formatted(tests));
    }
}
