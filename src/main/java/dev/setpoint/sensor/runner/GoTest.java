package dev.setpoint.sensor.runner;

import dev.setpoint.sensor.report.Report;
import dev.setpoint.sensor.report.Reports;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.sensor.report.TestReport.Fault;
import dev.setpoint.workspace.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code go test}, through a shim that asks for JSON: in {@code GOFLAGS} that would change {@code go list} too. */
final class GoTest implements Runner {
    private static final Pattern MODULE = Pattern.compile("(?m)^module\\s+\"?([^\\s\"]+)");
    private static final Pattern TEST = Pattern.compile("(?m)^func ((?:Test|Example|Fuzz|Benchmark)[^(\\s]*)\\(");
    private static final Pattern BUILD_HEADING = Pattern.compile("\\A(build failed: .*|FAIL\t.*)\\R(#.*\\R)*+(?=.)");

    @Override
    public String name() {
        return "go test";
    }

    @Override
    public boolean attach(Invocation call) throws IOException {
        if (!call.project().hasAny("go.mod")) {
            return false;
        }
        // Without a cache that it can write, every measurement would compile the standard library.
        if (!call.sharesCaches("GOCACHE")
                || !Files.isDirectory(call.project().store().host().home().resolve(".cache/go-build"))) {
            call.environment()
                    .put("GOCACHE", call.workspace().cache().resolve("go").toString());
        }
        return call.shim("go", "go.sh", call.folder("go"));
    }

    @Override
    public Optional<TestReport> read(Invocation call, Job.Exit exit) throws IOException {
        return Recording.readAll(call, "go", GoTest::read);
    }

    private static Optional<TestReport> read(Recording run) throws IOException {
        // With no events it never reached a package, and its exit code says so.
        if (!(Reports.read(run.file("output")) instanceof Report.Tests events)) {
            return Optional.empty();
        }
        Map<String, String> files = declarations(run.sources());
        List<TestCase> cases = new ArrayList<>();
        for (TestCase test : events.tests().cases()) {
            String[] id = test.id().split(" › ", 2);
            String function = id[id.length - 1].split("/", 2)[0];
            String file = files.getOrDefault(id[0] + " › " + function, "");
            cases.add(run.sources().place(test, file, "func " + function + "("));
        }
        List<Fault> faults = new ArrayList<>();
        for (Fault fault : events.tests().faults()) {
            String file = fault.file().isEmpty() ? "" : run.resolve(fault.file());
            String message = BUILD_HEADING.matcher(fault.message()).replaceFirst("");
            faults.add(
                    run.sources().project().has(file)
                            ? new Fault(message, file, fault.line())
                            : new Fault(message, "", 0));
        }
        return Optional.of(new TestReport(
                cases, faults.stream().distinct().toList(), events.tests().complete()));
    }

    /** The file of each test function, by the test's id. */
    private static Map<String, String> declarations(Sources sources) throws IOException {
        Map<String, String> files = new HashMap<>();
        for (String file : sources.project().named("", name -> name.endsWith("_test.go"))) {
            String importPath = importPath(sources, Project.folderOf(file));
            TEST.matcher(sources.text(file))
                    .results()
                    .forEach(test -> files.putIfAbsent(importPath + " › " + test.group(1), file));
        }
        return files;
    }

    private static String importPath(Sources sources, String folder) throws IOException {
        Matcher module = MODULE.matcher(sources.text(Project.join(folder, "go.mod")));
        if (module.find()) {
            return module.group(1);
        }
        return folder.isEmpty()
                ? ""
                : importPath(sources, Project.folderOf(folder)) + "/" + folder.substring(folder.lastIndexOf('/') + 1);
    }

    @Override
    public Optional<String> suite(Project project, String folder) throws IOException {
        if (!project.onPath("go")
                || project.named(folder, name -> name.endsWith("_test.go")).isEmpty()) {
            return Optional.empty();
        }
        if (project.has(Project.join(folder, "go.work"))) {
            return Optional.of("go test $(go list -m -f '{{.Path}}/...')");
        }
        return project.has(Project.join(folder, "go.mod")) ? Optional.of("go test ./...") : Optional.empty();
    }

    @Override
    public boolean covers(Script check, Project project, String folder) throws IOException {
        String harmless = "test|\\./\\.\\.\\.|-(v|json|race|cover.*|(count|timeout|shuffle|p)=.*)";
        return !project.has(Project.join(folder, "go.work"))
                && check.calls().stream()
                        .anyMatch(call -> call.runsAll(folder, "go", harmless)
                                && call.words().containsAll(List.of("test", "./...")));
    }

    @Override
    public List<Configuration> configuration() {
        return List.of(Configuration.part("go.mod", "(?m)^(?:ignore|godebug)\\s*(?:\\([^)]*\\)|.*)\\R?"));
    }
}
