package dev.setpoint.sensor.runner;

import dev.setpoint.journal.Disk;
import dev.setpoint.sensor.report.Reports;
import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.workspace.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a shim saved of one run of its program. */
record Recording(Path place, Sources sources) {

    /** Makes a report of one recording. */
    interface Reader {
        Optional<TestReport> read(Recording run) throws IOException;
    }

    /** Every run of the shim that lives in {@code folder}. One that was killed is incomplete, whatever it had said. */
    static Optional<TestReport> readAll(Invocation call, String folder, Reader reader) throws IOException {
        List<TestReport> reports = new ArrayList<>();
        Sources sources = new Sources(call);
        for (Path place : Disk.list(call.folder(folder))) {
            Recording run = new Recording(place, sources);
            if (!Files.isRegularFile(run.file("output"))) {
                continue;
            }
            Optional<TestReport> report = Files.size(run.file("output")) > Reports.MAX_BYTES
                    ? Optional.of(ReportFiles.broken("the output is larger than " + (Reports.MAX_BYTES >> 20) + " MB"))
                    : reader.read(run);
            if (report.isPresent()) {
                reports.add(report.get());
                reports.add(new TestReport(List.of(), List.of(), run.has("exit")));
            }
        }
        return reports.isEmpty() ? Optional.empty() : Optional.of(TestReport.merge(reports));
    }

    Path file(String name) {
        return place.resolve(name);
    }

    boolean has(String name) {
        return Files.isRegularFile(file(name));
    }

    String text(String name) throws IOException {
        return Output.plain(Disk.text(file(name)));
    }

    /** A path that the program printed, as one in the repository. */
    String resolve(String path) throws IOException {
        return sources.relative(Project.join(text("folder").strip(), path));
    }
}
