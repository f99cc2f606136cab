package dev.setpoint.sensor.runner;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Disk;
import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.workspace.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** A runner that is a Node program. One preload spots them all, and gives each a reporter of Setpoint's own. */
abstract class NodeRunner implements Runner {
    private final String program;
    private final String suite;
    private final String harmless;

    /**
     * @param suite the command that runs every test, from the program's name on
     * @param harmless the arguments that leave no test out
     */
    NodeRunner(String suite, String harmless) {
        this.program = suite.split(" ", 2)[0];
        this.suite = suite;
        this.harmless = harmless;
    }

    @Override
    public boolean attach(Invocation call) throws IOException {
        if (!call.project().hasAny("package.json") && call.script().of(program).isEmpty()) {
            return false;
        }
        Path shared = preload(call);
        call.install(program + ".cjs", shared);
        call.folder("javascript/" + program);
        return true;
    }

    /** Has every Node process of the check load the preload, and returns its folder. */
    static Path preload(Invocation call) throws IOException {
        Path shared = call.folder("javascript");
        if (Disk.list(shared).isEmpty()) {
            call.install("events.cjs", shared);
            call.append("NODE_OPTIONS", " ", "--require \"" + call.install("preload.cjs", shared) + "\"");
            call.shim("node", "node.sh", shared);
        }
        return shared;
    }

    @Override
    public Optional<TestReport> read(Invocation call, Job.Exit exit) throws IOException {
        return EventLines.readAll(call.folder("javascript/" + program));
    }

    /** A test script says what the suite is, so this is only for a package that has none. */
    @Override
    public Optional<String> suite(Project project, String folder) throws IOException {
        JsonNode manifest = PackageScripts.manifest(project, folder);
        boolean declared = Stream.of("dependencies", "devDependencies")
                .map(manifest::path)
                .anyMatch(packages -> packages.has(program) || packages.has("@" + program + "/test"));
        return declared
                        && project.installed(Project.join(folder, "node_modules/.bin/" + program))
                        && PackageScripts.suite(project, folder).isEmpty()
                ? Optional.of("node_modules/.bin/" + suite)
                : Optional.empty();
    }

    @Override
    public boolean covers(Script check, Project project, String folder) {
        return check.calls().stream().anyMatch(call -> call.runsAll(folder, program, harmless));
    }
}
