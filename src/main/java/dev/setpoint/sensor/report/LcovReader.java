package dev.setpoint.sensor.report;

import java.io.IOException;

/** LCOV tracefiles. Only the line records count, not branches, functions or totals. */
final class LcovReader {

    private LcovReader() {}

    static boolean recognises(String head) {
        return head.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .limit(1)
                .anyMatch(line -> line.startsWith("TN:") || line.startsWith("SF:"));
    }

    static Report read(Lines lines) throws IOException {
        var coverage = new CoveredLines();
        var file = "";
        while (lines.next()) {
            var line = lines.line();
            if (line.startsWith("SF:")) {
                requireClosed(file, lines);
                file = line.substring(3);
            } else if (line.startsWith("DA:")) {
                var fields = line.substring(3).split(",", -1);
                if (file.isEmpty() || fields.length < 2) {
                    throw BadReportException.malformed("LCOV", lines.number(), "expected DA:line,hits after SF:file");
                }
                coverage.add(file, Text.number(fields[0]), Text.number(fields[1]) > 0);
            } else if (line.equals("end_of_record")) {
                file = "";
            }
        }
        requireClosed(file, lines);
        return coverage.report("lcov");
    }

    private static void requireClosed(String file, Lines lines) throws BadReportException {
        if (!file.isEmpty()) {
            throw BadReportException.malformed("LCOV", lines.number(), "no end_of_record for " + file);
        }
    }
}
