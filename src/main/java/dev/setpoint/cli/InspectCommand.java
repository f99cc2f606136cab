package dev.setpoint.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.sensor.report.Report;
import dev.setpoint.sensor.report.Reports;
import dev.setpoint.sensor.report.TestCase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Show how a test, lint or coverage report is read.")
final class InspectCommand implements Subcommand {
    private static final int MOST_LISTED = 50;

    @Parameters(paramLabel = "FILE", description = "The report; its format is told from its content.")
    String file = "";

    @Override
    public int run(Console console) {
        Path path = console.host().typed(file);
        if (!Files.exists(path)) {
            throw Reason.USAGE.halt("There is no file " + path + ". Name the report that your tool wrote.");
        }
        Report report = Reports.read(path);
        Reason reason = switch (report.verdict()) {
            case PASS, FLAKY, COVERAGE -> Reason.CHECKS_PASS;
            case FAIL, FINDINGS -> Reason.CHECK_FAILED;
            case INCOMPLETE, NO_EVIDENCE, UNREADABLE -> Reason.NO_EVIDENCE;
        };
        String counts = report instanceof Report.Unreadable unreadable
                ? unreadable.why()
                : report.counts().entrySet().stream()
                        .map(count -> count.getValue() + " " + count.getKey())
                        .collect(joining(", "));
        details(report).limit(MOST_LISTED).forEach(line -> console.say("  " + Words.line(Style.safe(line), 200)));
        console.say(console.style().bold(report.verdict().label()) + ": " + Style.safe(counts));
        ObjectNode line = Summary.result(new Stop(reason, counts))
                .put("verdict", report.verdict().label());
        report.counts().forEach(line::put);
        console.emit("result", line);
        return reason.outcome().exitCode();
    }

    private static Stream<String> details(Report report) {
        if (report instanceof Report.Tests tests) {
            return Stream.concat(
                    tests.tests().faults().stream().map(fault -> "error: " + fault.message()),
                    tests.tests().cases().stream()
                            .filter(test -> test.status() != TestCase.Status.PASSED)
                            .map(test -> Words.label(test.status()) + ": " + test.id() + "  " + test.message()));
        }
        if (report instanceof Report.Lint lint) {
            return lint.findings().stream()
                    .map(finding ->
                            finding.file() + ":" + finding.line() + " " + finding.rule() + "  " + finding.message());
        }
        return report instanceof Report.Coverage coverage
                ? coverage.files().entrySet().stream()
                        .map(source ->
                                source.getKey() + "  " + source.getValue().covered() + " of "
                                        + source.getValue().total() + " lines")
                : Stream.empty();
    }
}
