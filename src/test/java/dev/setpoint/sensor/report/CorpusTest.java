package dev.setpoint.sensor.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Reads real tools' reports, which are kept outside the project under their own licences. */
class CorpusTest {
    private static final List<String> COUNTS = List.of("passed", "failed", "skipped", "findings", "covered", "total");

    @TestFactory
    Stream<DynamicTest> everyFileReadsAsExpected() throws IOException {
        var folder = System.getenv("SETPOINT_REPORT_CORPUS");
        if (folder == null) {
            // Surefire reports nothing at all for a factory that aborts.
            return Stream.of(dynamicTest(
                    "corpus", () -> abort("set SETPOINT_REPORT_CORPUS to a folder of reports with an expected.tsv")));
        }
        var rows = Files.readAllLines(Path.of(folder, "expected.tsv")).stream()
                .map(row -> List.of(row.split("\t", -1)))
                .toList();
        assertThat(rows).hasSizeGreaterThan(1);
        return rows.stream()
                .skip(1)
                .map(row -> dynamicTest(row.get(0), () -> check(Path.of(folder, row.get(0)), rows.get(0), row)));
    }

    private static void check(Path file, List<String> header, List<String> row) {
        var counts = new LinkedHashMap<String, Integer>();
        for (var name : COUNTS) {
            var cell = row.get(header.indexOf(name));
            if (!cell.equals("-")) {
                counts.put(name, Integer.valueOf(cell));
            }
        }

        var report = Reports.read(file);

        assertThat(file).exists();
        assertThat(report.verdict().label()).as("%s", file).isEqualTo(row.get(header.indexOf("verdict")));
        assertThat(report.counts()).as("%s", file).containsExactlyEntriesOf(counts);
        if (!(report instanceof Report.Unreadable)) {
            assertThat(report).hasFieldOrPropertyWithValue("format", row.get(header.indexOf("format")));
        }
    }
}
