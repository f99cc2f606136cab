package dev.setpoint.sensor.stability;

import dev.setpoint.journal.Disk;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.report.LintFinding;
import dev.setpoint.sensor.report.Report;
import dev.setpoint.sensor.report.Reports;
import dev.setpoint.sensor.runner.Invocation;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.runner.Script;
import dev.setpoint.workspace.Output;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one run of a command leaves besides test results: coverage, and an analyser's findings. */
public final class Byproducts {
    private static final long MOST_OUTPUT = 32L << 20;
    private static final List<String> USUAL_COVERAGE = List.of(
            "lcov.info",
            "coverage/lcov.info",
            "coverage.xml",
            "coverage/cobertura-coverage.xml",
            "target/site/jacoco/jacoco.xml",
            "build/reports/jacoco/test/jacocoTestReport.xml");
    private static final List<String> USUAL_LINT =
            List.of("**/target/checkstyle-result.xml", "**/build/reports/checkstyle/*.xml");

    private final Invocation call;
    private final Workspace workspace;
    private final Project project;
    private final boolean analysis;
    private final List<String> globs;
    private final List<String> folders;
    private final Path printed;

    /** {@code lint} is null for a check that runs tests. Files are named as the tree names them. */
    public record Found(Report.@Nullable Lint lint, Map<String, Coverage> coverage) {
        public static final Found NOTHING = new Found(null, Map.of());
    }

    /** To be made before the command starts. {@code reports} are the user's globs. */
    public Byproducts(
            Invocation call, Workspace workspace, Project project, Script script, Check check, List<String> reports)
            throws IOException {
        this.call = call;
        this.workspace = workspace;
        this.project = project;
        this.analysis = check.duty() == Check.Duty.ANALYSIS;
        this.globs =
                analysis ? Stream.concat(reports.stream(), USUAL_LINT.stream()).toList() : reports;
        this.folders = Stream.concat(script.calls().stream().map(Script.Call::folder), Stream.of(check.folder(), ""))
                .distinct()
                .toList();
        this.printed = workspace.files().resolveSibling("printed");
        if (analysis) {
            call.output().saveTo(printed, MOST_OUTPUT);
            for (Path stale : call.find(globs)) {
                Files.delete(stale);
            }
        }
    }

    /** {@code tidy} makes paths relative and takes keys out. */
    public Found read(UnaryOperator<String> tidy) throws IOException {
        List<Report> reports = files().stream().map(Reports::read).toList();
        Map<String, List<String>> byName = reports.isEmpty() && !analysis
                ? Map.of()
                : project.paths().stream().collect(Collectors.groupingBy(Byproducts::name));
        Map<String, Coverage> coverage = new TreeMap<>();
        for (Report report : reports) {
            if (report instanceof Report.Coverage lines) {
                lines.files()
                        .forEach((name, file) -> locate(tidy.apply(name), byName)
                                .ifPresent(path -> coverage.merge(path, Coverage.of(file), Coverage::and)));
            }
        }
        return new Found(analysis ? lint(reports, tidy, byName) : null, coverage);
    }

    private Set<Path> files() throws IOException {
        Set<Path> files = new LinkedHashSet<>(call.find(globs));
        for (String folder : folders) {
            for (String usual : USUAL_COVERAGE) {
                String path = Project.join(folder, usual);
                Path file = workspace.files().resolve(path);
                // A report that came with the tree is not a measurement of it.
                if (Files.exists(file)
                        && file.normalize().startsWith(workspace.files())
                        && workspace.inside(path)
                        && !project.has(path)) {
                    files.add(file);
                }
            }
        }
        return files;
    }

    /** From its report files if it wrote any, and otherwise from what it printed. */
    private Report.Lint lint(List<Report> reports, UnaryOperator<String> tidy, Map<String, List<String>> byName)
            throws IOException {
        List<Report.Lint> parts = new ArrayList<>();
        for (Report report : reports) {
            if (report instanceof Report.Lint lint) {
                parts.add(lint);
            }
        }
        if (parts.isEmpty()) {
            parts.add(
                    Reports.read(printed) instanceof Report.Lint lint
                            ? lint
                            : Diagnostics.read(Output.plain(Disk.text(printed))));
        }
        boolean complete = parts.stream().allMatch(Report.Lint::complete)
                && reports.stream().noneMatch(Report.Unreadable.class::isInstance)
                && printed.toFile().length() <= MOST_OUTPUT;
        Files.deleteIfExists(printed);
        List<LintFinding> findings = new ArrayList<>();
        for (Report.Lint part : parts) {
            for (LintFinding finding : part.findings()) {
                String name = tidy.apply(finding.file());
                // Printed text that names no file of the project only looks like a finding.
                locate(name, byName)
                        .or(() -> Optional.of(name).filter(any -> !part.format().equals("text")))
                        .ifPresent(file -> findings.add(
                                new LintFinding(finding.rule(), file, finding.line(), tidy.apply(finding.message()))));
            }
        }
        return new Report.Lint(parts.getFirst().format(), findings, complete);
    }

    /** Tools name a file from where they ran, or from a source root that they don't mention. */
    private Optional<String> locate(String name, Map<String, List<String>> byName) {
        List<String> alike = name.indexOf('\0') >= 0 ? List.of() : byName.getOrDefault(name(name), List.of());
        List<String> below =
                alike.stream().filter(path -> path.endsWith("/" + name)).toList();
        return alike.isEmpty()
                ? Optional.empty()
                : folders.stream()
                        .map(folder -> Project.join(folder, name))
                        .filter(alike::contains)
                        .findFirst()
                        .or(() ->
                                below.stream().filter(only -> below.size() == 1).findFirst());
    }

    private static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
