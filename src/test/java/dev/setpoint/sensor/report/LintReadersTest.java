package dev.setpoint.sensor.report;

import static dev.setpoint.sensor.report.Fixtures.json;
import static dev.setpoint.sensor.report.Fixtures.read;
import static dev.setpoint.sensor.report.Fixtures.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LintReadersTest {
    private static final LintFinding FINDING = new LintFinding("r", "a.js", 4, "m");

    @Test
    void sarifKeepsOnlyCurrentProblems() {
        var report = read(Report.Lint.class, json("""
                {'runs':[{'tool':{},'results':[
                  {'ruleId':'r','message':{'text':'m'},'suppressions':[{'status':'rejected'}],'locations':[
                    {'physicalLocation':{'artifactLocation':{'uri':'a.js'},'region':{'startLine':4}}}]},
                  {'kind':'pass'},{'baselineState':'absent'},{'suppressions':[{'kind':'inSource'}]}]}]}"""));

        assertThat(report).isEqualTo(new Report.Lint("sarif", List.of(FINDING), true));
        assertThat(report.verdict()).isEqualTo(Verdict.FINDINGS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            PASS       | {'tool':{},'results':[]}
            INCOMPLETE | ``
            INCOMPLETE | {'results':[]}
            INCOMPLETE | {'tool':{},'results':null}
            INCOMPLETE | {'tool':{},'results':[],'invocations':[{'executionSuccessful':false}]}
            INCOMPLETE | {'tool':{},'results':[],'invocations':[{'toolExecutionNotifications':[{'level':'error'}]}]}
            """)
    void sarifPassesOnlyIfTheToolFinished(Verdict expected, String run) {
        assertThat(verdict(json("{'runs':[" + run + "]}"))).isEqualTo(expected);
    }

    @Test
    void eslintGivesUpOnAFileThatDoesNotParse() {
        var report = read(Report.Lint.class, json("""
                [{'filePath':'a.js','messages':[{'ruleId':'r','line':4,'message':'m'},{'ruleId':null,'fatal':true}]}]"""));

        assertThat(report.findings()).containsExactly(FINDING, new LintFinding("", "a.js", 0, ""));
        assertThat(report.complete()).isFalse();
    }

    @Test
    void checkstyleRecordsItsOwnCrash() {
        var report = read(Report.Lint.class, """
                <checkstyle><file name="a.js"><error line="4" source="r" message="m"/><error severity="ignore"/></file>
                <file name="b.js"><exception>boom</exception></file></checkstyle>""");

        assertThat(report.findings()).containsExactly(FINDING);
        assertThat(report.complete()).isFalse();
    }
}
