package dev.setpoint.sensor.runner;

import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.workspace.Job;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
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
        if (!call.project().hasAnyEnding(".py")) {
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
        Set<String> starts = starts(project, folder);
        if (starts.isEmpty() || new Pytest().suite(project, folder).isPresent()) {
            return Optional.empty();
        }
        return Stream.concat(
                        Stream.of(".venv/bin/python", "venv/bin/python")
                                .filter(python -> project.installed(Project.join(folder, python))),
                        PYTHONS.stream().filter(project::onPath))
                .findFirst()
                .map(python -> starts.size() == 1
                        ? python + " -m unittest discover"
                                + (starts.contains(".") ? "" : " -s " + String.join("", starts))
                        : "for start in " + String.join(" ", starts) + "; do " + python
                                + " -m unittest discover -s \"$start\" || failed=1; done; [ -z \"$failed\" ]");
    }

    /** Where discovery must start, as shell words: it looks into packages, but not into plain folders. */
    private static Set<String> starts(Project project, String folder) throws IOException {
        Set<String> starts = new TreeSet<>();
        for (String file : project.named(folder, name -> name.endsWith(".py") && name.startsWith("test"))) {
            String start = Project.folderOf(file);
            while (!start.equals(folder) && project.has(Project.join(start, "__init__.py"))) {
                start = Project.folderOf(start);
            }
            String word = start.equals(folder)
                    ? "."
                    : Shell.quote(Path.of(folder).relativize(Path.of(start)).toString());
            if (!starts.contains(word) && project.text(file).contains("unittest")) {
                starts.add(word);
            }
        }
        return starts;
    }

    @Override
    public boolean covers(Script check, Project project, String folder) throws IOException {
        Set<String> starts = starts(project, folder);
        String harmless = "discover|-[vbqfs]|--(verbose|buffer|quiet)|" + Pattern.quote(String.join("", starts)) + "/?";
        return starts.size() == 1
                && check.calls().stream().anyMatch(call -> call.runsAll(folder, "unittest", harmless));
    }
}
