package dev.setpoint.sensor.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.sensor.report.Reports;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.sensor.report.TestReport.Fault;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What Setpoint's own reporters write: a file per process, holding a JSON line per test or fault, and a last line that
 * says that every test it found has a result.
 */
final class EventLines {
    private EventLines() {}

    static Optional<TestReport> readAll(Path folder) throws IOException {
        List<TestReport> reports = new ArrayList<>();
        for (Path file : Disk.list(folder)) {
            if (file.toString().endsWith(".jsonl") && Files.isRegularFile(file)) {
                reports.add(
                        Files.size(file) > Reports.MAX_BYTES
                                ? ReportFiles.broken("the results are larger than " + (Reports.MAX_BYTES >> 20) + " MB")
                                : read(file));
            }
        }
        return reports.isEmpty() ? Optional.empty() : Optional.of(TestReport.merge(reports));
    }

    private static TestReport read(Path file) throws IOException {
        List<TestCase> cases = new ArrayList<>();
        List<Fault> faults = new ArrayList<>();
        boolean complete = false;
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            for (String line; (line = lines.readLine()) != null; ) {
                JsonNode event = Json.lenient(line);
                String where = event.path("file").asText();
                String message = Words.head(event.path("message").asText(), 1000);
                String trace = Words.tail(event.path("trace").asText(), 3000);
                complete = event.path("complete").asBoolean();
                if (event.has("test")) {
                    cases.add(new TestCase(
                            event.path("test").asText(),
                            status(event.path("status").asText()),
                            where,
                            event.path("line").asInt(),
                            message,
                            trace));
                } else if (event.has("message")) {
                    faults.add(new Fault(
                            (message + "\n" + trace).strip(),
                            where,
                            event.path("line").asInt()));
                }
            }
        }
        return new TestReport(cases, faults, complete);
    }

    private static TestCase.Status status(String name) {
        return switch (name) {
            case "passed" -> TestCase.Status.PASSED;
            case "flaky" -> TestCase.Status.FLAKY;
            case "skipped" -> TestCase.Status.SKIPPED;
            default -> TestCase.Status.FAILED;
        };
    }
}
