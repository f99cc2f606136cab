package dev.setpoint.sensor.runner;

import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.workspace.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Python's unittest, through a {@code sitecustomize} that listens to its text runner, however that is started. */
final class Unittest implements Runner {
    private static final List<String> PYTHONS = List.of("python3", "python");

    @Override
    public String name() {
        return "unittest";
    }

    @Override
    public boolean attach(Invocation call) throws IOException {
        if (call.project().named("", name -> name.endsWith(".py")).isEmpty()) {
            return false;
        }
        Path folder = call.folder("unittest");
        call.install("sitecustomize.py", folder);
        call.install("setpoint_unittest.py", folder);
        call.prepend("PYTHONPATH", folder);
        for (String python : PYTHONS) {
            call.shim(python, "python.sh", folder);
        }
        return true;
    }

    @Override
    public Optional<TestReport> read(Invocation call, Job.Exit exit) throws IOException {
        return EventLines.readAll(call.folder("unittest"));
    }

    /** pytest runs these tests too, so this is only for a project that has no pytest. */
    @Override
    public Optional<String> suite(Project project, String folder) throws IOException {
        Optional<String> start = start(project, folder);
        if (start.isEmpty() || new Pytest().suite(project, folder).isPresent()) {
            return Optional.empty();
        }
        return Stream.concat(
                        Stream.of(".venv/bin/python", "venv/bin/python")
                                .filter(python -> project.installed(Project.join(folder, python))),
                        PYTHONS.stream().filter(project::onPath))
                .findFirst()
                .map(python -> python + " -m unittest discover" + (start.get().isEmpty() ? "" : " -s " + start.get()));
    }

    /** Where discovery must start: it looks into packages, but not into plain folders. */
    private static Optional<String> start(Project project, String folder) throws IOException {
        for (String name : List.of("tests", "test", "")) {
            String place = Project.join(folder, name);
            for (String file : project.named(place, test -> test.matches("test.*\\.py"))) {
                boolean inPackage = project.has(Project.join(Project.folderOf(file), "__init__.py"));
                if ((inPackage || Project.folderOf(file).equals(place))
                        && project.text(file).contains("unittest")) {
                    return Optional.of(project.has(Project.join(place, "__init__.py")) ? "" : name);
                }
            }
        }
        return Optional.empty();
    }

    @Override
    public boolean covers(Script check, Project project, String folder) throws IOException {
        String harmless = "discover|-[vbqfs]|--(verbose|buffer|quiet)|"
                + start(project, folder).orElse("") + "/?";
        return check.calls().stream().anyMatch(call -> call.runsAll(folder, "unittest", harmless));
    }
}
