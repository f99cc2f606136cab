package dev.setpoint.sensor.runner;

import dev.setpoint.journal.Disk;
import dev.setpoint.plan.Glob;
import dev.setpoint.sensor.report.Report;
import dev.setpoint.sensor.report.Reports;
import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.workspace.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Any other runner: the check writes report files at paths that the user has named. */
final class ReportFiles implements Runner {
    private final List<String> globs;

    ReportFiles(List<String> globs) {
        this.globs = globs;
    }

    @Override
    public String name() {
        return "report file";
    }

    @Override
    public boolean attach(Invocation call) throws IOException {
        // A report that came with the tree is not a measurement of it.
        for (Path stale : find(call, globs)) {
            Files.delete(stale);
        }
        return !globs.isEmpty();
    }

    @Override
    public Optional<TestReport> read(Invocation call, Job.Exit exit) throws IOException {
        return readAll(find(call, globs));
    }

    /** The test results in these files. A file that can't be read is a fault, never a pass. */
    static Optional<TestReport> readAll(List<Path> files) {
        List<TestReport> reports = new ArrayList<>();
        for (Path file : files) {
            Report report = Reports.read(file);
            if (report instanceof Report.Tests tests) {
                reports.add(tests.tests());
            } else if (report instanceof Report.Unreadable unreadable) {
                reports.add(broken("the report " + file.getFileName() + " is unreadable: " + unreadable.why()));
            }
        }
        return reports.isEmpty() ? Optional.empty() : Optional.of(TestReport.merge(reports));
    }

    static TestReport broken(String why) {
        return new TestReport(List.of(), List.of(new TestReport.Fault(why, "", 0)), false);
    }

    /** The workspace's regular files that match, outside git's and packages' folders. */
    static List<Path> find(Invocation call, List<String> globs) throws IOException {
        List<Path> found = new ArrayList<>();
        if (!globs.isEmpty()) {
            find(call.workspace().files(), call.workspace().files(), Glob.anyOf(globs), found);
        }
        return found;
    }

    private static void find(Path root, Path folder, Predicate<String> wanted, List<Path> found) throws IOException {
        for (Path entry : Disk.list(folder)) {
            BasicFileAttributes kind =
                    Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (kind.isDirectory() && !entry.endsWith(".git") && !entry.endsWith("node_modules")) {
                find(root, entry, wanted, found);
            } else if (kind.isRegularFile()
                    && wanted.test(root.relativize(entry).toString())) {
                found.add(entry);
            }
        }
    }
}
