package dev.setpoint.sensor.report;

import static dev.setpoint.sensor.report.Fixtures.read;
import static dev.setpoint.sensor.report.Fixtures.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class CoverageReadersTest {

    @Test
    void aLineListedTwiceCountsOnce() {
        var report = read("SF:a\nDA:1,99999999999\nDA:2,0\nend_of_record\nSF:a\nDA:1,0\nDA:0,1\nend_of_record\n");

        assertThat(report.counts()).containsExactly(Map.entry("covered", 1), Map.entry("total", 2));
    }

    @Test
    void aHeaderAloneIsNoEvidence() {
        assertThat(verdict("<coverage lines-covered='5' lines-valid='5'/>")).isEqualTo(Verdict.NO_EVIDENCE);
    }

    @Test
    void anAbsurdLineNumberIsRefused() {
        assertThat(read(Report.Unreadable.class, "SF:a\nDA:2000000000,1\nend_of_record\n")
                        .why())
                .contains("limit");
    }

    @Test
    void callersCannotChangeTheLines() {
        var lines = read(Report.Coverage.class, "SF:a\nDA:1,1\nend_of_record\n")
                .files()
                .get("a");

        lines.executable().clear();
        lines.hit().clear();

        assertThat(lines.total()).isOne();
        assertThat(lines.covered()).isOne();
    }
}
