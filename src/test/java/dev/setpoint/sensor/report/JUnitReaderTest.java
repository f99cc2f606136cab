package dev.setpoint.sensor.report;

import static dev.setpoint.sensor.report.Fixtures.outline;
import static dev.setpoint.sensor.report.Fixtures.tests;
import static dev.setpoint.sensor.report.Fixtures.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.sensor.report.TestCase.Status;
import dev.setpoint.sensor.report.TestReport.Fault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JUnitReaderTest {

    @Test
    void suitesNameACaseOnlyWhenItsClassDoesNot() {
        assertThat(outline("""
                <testsuites name="run at noon"><testsuite name="outer"><testsuite name="inner">
                  <testcase classname="a.B" name="one"/>
                  <testcase classname="test" name="two"/>
                  <testcase classname="three" name="three"/>
                  <testcase name="four"/>
                </testsuite></testsuite></testsuites>"""))
                .containsExactly(
                        "PASSED a.B › one",
                        "PASSED outer › inner › two",
                        "PASSED outer › inner › three",
                        "PASSED outer › inner › four");
    }

    @Test
    void aFailureKeepsItsPlaceMessageAndTrace() {
        assertThat(tests("""
                <testsuite file="a.py"><testcase classname="A" name="b" line="7">
                  <failure>Boom
                  at f</failure><system-out>noise</system-out>
                </testcase></testsuite>""").cases())
                .containsExactly(new TestCase("A › b", Status.FAILED, "a.py", 7, "Boom", "Boom\n  at f"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "initializationError", "executionError"})
    void aFailedClassSetupIsAFault(String name) {
        var report = tests("""
                <testsuite tests="1" errors="1">
                  <testcase classname="A" name="%s"><error message="no db">E: no db</error></testcase>
                </testsuite>""".formatted(name));

        assertThat(report.cases()).isEmpty();
        assertThat(report.faults()).containsExactly(new Fault("A: E: no db", "", 0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            NO_EVIDENCE | name='Outer' tests='0' |
            PASS        | name='Outer$Inner' tests='1' | <testcase classname='Outer' name='a'/><testcase name='b'/>
            PASS        | name='pytest' tests='4' | <testcase name='has_subtests'/>
            INCOMPLETE  | tests='2'               | <testcase name='a'/>
            INCOMPLETE  | name='pytest' tests='1' | <testcase name='a'/><testcase/>
            FAIL        | errors='1'              | <testcase name='a'/>
            FAIL        |                         | <testcase name='a'/><error message='hook'/>
            FAIL        |                         | <testcase name='a'><skipped/><failure/></testcase>
            FAIL        |                         | <testcase name='a' status='notrun'><skipped message='Unable to find executable'/></testcase>
            FLAKY       | tests='2'               | <testcase name='a'><flakyFailure/></testcase>
            NO_EVIDENCE | failures='1'            | <testcase name='a'><skipped type='todo'/><failure/></testcase>
            NO_EVIDENCE |                         | <testcase name='a' status='disabled'/>
            """)
    void verdicts(Verdict expected, String attributes, String body) {
        var xml = "<testsuite %s>%s</testsuite>"
                .formatted(attributes == null ? "" : attributes, body == null ? "" : body);

        assertThat(verdict(xml)).isEqualTo(expected);
    }

    @Test
    void aTestCalledClassMethodIsATest() {
        var report = tests("<testsuite><testcase classname='A' name='classMethod'><failure/></testcase></testsuite>");

        assertThat(report.cases()).extracting(TestCase::id).containsExactly("A › classMethod");
    }
}
