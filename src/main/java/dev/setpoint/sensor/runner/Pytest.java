package dev.setpoint.sensor.runner;

import dev.setpoint.journal.Disk;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.workspace.Job;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * pytest, through a plugin of Setpoint's own. A command that sets {@code PYTHONPATH} itself hides the plugin, so pytest
 * is also asked for its JUnit file, which says less and keeps only the last of several runs.
 */
final class Pytest implements Runner {
    private static final String PROGRAM = "pytest|py\\.test";
    private static final Predicate<String> TEST_FILE =
            Pattern.compile("test_.*\\.py|.*_test\\.py").asMatchPredicate();
    private static final Pattern SELECTS_NOTHING = Pattern.compile(
            "-[qvsx]+|-r\\w+|--(quiet|verbose|exitfirst|no-header|tb=.*|color=.*|durations=.*|cov.*|strict.*)");

    @Override
    public String name() {
        return "pytest";
    }

    @Override
    public boolean attach(Invocation call) throws IOException {
        if (!call.project().hasAnyEnding(".py")) {
            return false;
        }
        Path folder = call.folder("pytest");
        call.install("setpoint_pytest.py", folder);
        // Found as an installed plugin, not named with -p, so that losing PYTHONPATH can't stop pytest.
        Disk.write(
                folder.resolve("setpoint_pytest-1.dist-info/METADATA"),
                "Metadata-Version: 2.1\nName: setpoint_pytest\nVersion: 1\n");
        Disk.write(
                folder.resolve("setpoint_pytest-1.dist-info/entry_points.txt"),
                "[pytest11]\nsetpoint = setpoint_pytest\n");
        call.append("PYTHONPATH", ":", folder.toString());
        call.environment().put("SETPOINT_PYTEST_ADDOPTS", call.environment().getOrDefault("PYTEST_ADDOPTS", ""));
        call.append(
                "PYTEST_ADDOPTS",
                " ",
                "--continue-on-collection-errors -o junit_family=xunit1 --junitxml="
                        + Shell.quote(folder.resolve("junit.xml").toString()));
        return true;
    }

    @Override
    public Optional<TestReport> read(Invocation call, Job.Exit exit) throws IOException {
        Path junit = call.folder("pytest").resolve("junit.xml");
        Optional<TestReport> own = EventLines.readAll(call.folder("pytest"));
        return own.isPresent() || !Files.exists(junit)
                ? own
                : ReportFiles.readAll(List.of(junit)).map(Pytest::fromJunit);
    }

    /** The JUnit file counts lines from 0, and shows a module that won't load as a test that later vanishes. */
    private static TestReport fromJunit(TestReport report) {
        Predicate<TestCase> unloadable = test -> test.message().equals("collection failure");
        return new TestReport(
                report.cases().stream()
                        .filter(unloadable.negate())
                        .map(test -> test.at(test.file(), test.line() + 1))
                        .toList(),
                Stream.concat(
                                report.faults().stream(),
                                report.cases().stream()
                                        .filter(unloadable)
                                        .map(test -> new TestReport.Fault(test.trace(), test.file(), 0)))
                        .toList(),
                report.complete());
    }

    @Override
    public Optional<String> suite(Project project, String folder) throws IOException {
        if (!project.hasAnyEnding(".py")) {
            return Optional.empty();
        }
        List<String> inner =
                project
                        .named(
                                folder,
                                Pattern.compile("pyproject\\.toml|setup\\.py").asMatchPredicate())
                        .stream()
                        .map(Project::folderOf)
                        .toList();
        // Tests that all belong to projects further in are theirs to run.
        if (project.named(folder, TEST_FILE).stream()
                .allMatch(test ->
                        !inner.contains(folder) && inner.stream().anyMatch(home -> Project.within(home, test)))) {
            return Optional.empty();
        }
        return Stream.of(".venv", "venv")
                .filter(venv -> project.installed(Project.join(folder, venv + "/bin/pytest")))
                .findFirst()
                .map(venv -> venv + "/bin/python -m pytest")
                .or(() -> Optional.of("pytest")
                        .filter(project::onPath)
                        .map(found -> "PYTHONPATH=\"$PWD:$PWD/src:$PYTHONPATH\" pytest"));
    }

    @Override
    public boolean covers(Script check, Project project, String folder) throws IOException {
        List<String> tests = project.named(folder, TEST_FILE);
        return check.of(PROGRAM).stream().anyMatch(call -> {
            List<String> operands = call.after(PROGRAM).stream()
                    .filter(SELECTS_NOTHING.asMatchPredicate().negate())
                    .toList();
            List<String> roots = operands.isEmpty()
                    ? List.of(call.folder())
                    : operands.stream()
                            .map(path -> Project.join(call.folder(), path))
                            .toList();
            return operands.stream().noneMatch(word -> word.startsWith("-"))
                    && tests.stream().allMatch(test -> roots.stream().anyMatch(root -> Project.within(root, test)));
        });
    }

    @Override
    public List<Configuration> configuration() {
        return List.of(
                Configuration.file(
                        "{pytest.ini,.pytest.ini,pytest.toml,.pytest.toml,conftest.py,sitecustomize.py,usercustomize.py}"),
                // With the current folder on the path, these would stand in for the runner itself.
                Configuration.file(
                        "/{pytest.py,pytest,_pytest,pluggy,pluggy.py,unittest.py,unittest,setpoint_pytest.py}"),
                Configuration.file("entry_points.txt"),
                Configuration.sections("pyproject.toml", "tool\\.pytest[^]]*"),
                Configuration.sections("{setup.cfg,tox.ini}", "tool:pytest|pytest|testenv[^]]*"));
    }
}
