package dev.setpoint.sensor.report;

import static dev.setpoint.sensor.report.Fixtures.outline;
import static dev.setpoint.sensor.report.Fixtures.tests;
import static dev.setpoint.sensor.report.Fixtures.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.sensor.report.TestReport.Fault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TapReaderTest {

    @Test
    void subtestsAreNamedAfterTheirParents() {
        assertThat(outline("""
                TAP version 14
                        ok 1 - deep # time=3ms
                        1..1
                    ok 1 - middle
                    not ok 2 - later # TODO soon
                    1..2
                ok 1 - top
                ok 2
                1..2
                """))
                .containsExactly(
                        "PASSED top › middle › deep",
                        "PASSED top › middle",
                        "SKIPPED top › later",
                        "PASSED top",
                        "PASSED test 2");
    }

    @Test
    void diagnosticsExplainAFailureAndAreNotResults() {
        var report = tests("""
                not ok 1 - a
                  ---
                  location: '/p/a.js:4:1'
                  error: |-
                    wanted
                    ok 2
                  ...
                1..1
                """);

        assertThat(report.complete()).isTrue();
        assertThat(report.cases())
                .singleElement()
                .extracting(TestCase::file, TestCase::line, TestCase::message)
                .containsExactly("/p/a.js", 4, "wanted\nok 2");
    }

    @Test
    void aSuiteIsNoTestButItsHookCanFail() {
        var report = tests("""
                ok 1 - empty
                  ---
                  type: 'suite'
                  ...
                not ok 2 - db
                  ---
                  type: 'suite'
                  error: 'refused'
                  ...
                1..2
                """);

        assertThat(report.cases()).isEmpty();
        assertThat(report.faults()).containsExactly(new Fault("db: refused", "", 0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PASS        | ok 1;1..1
            INCOMPLETE  | ok 1;
            INCOMPLETE  | 1..2;ok 1;
            INCOMPLETE  | 1..2;ok 1;ok 1;
            INCOMPLETE  | 1..1;ok 1 - may have lost its directive
            INCOMPLETE  | 1..1;    1..2;    ok 1;ok 1;
            INCOMPLETE  | 1..1;ok 1;  ---;
            FAIL        | 1..1;ok 1;Bail out!;
            NO_EVIDENCE | 1..0 # SKIP no database;
            """)
    void verdicts(Verdict expected, String lines) {
        assertThat(verdict(lines.replace(';', '\n'))).isEqualTo(expected);
    }
}
