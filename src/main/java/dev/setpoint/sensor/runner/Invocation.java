package dev.setpoint.sensor.runner;

import dev.setpoint.brief.Template;
import dev.setpoint.journal.Disk;
import dev.setpoint.workspace.Output;
import dev.setpoint.workspace.Sandbox;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;

/** One run of a check, which runners prepare before it starts and read after it ends. */
public final class Invocation {
    private final Workspace workspace;
    private final Project project;
    private final Script script;
    private final Map<String, String> environment;
    private final Output output = new Output();
    private final String command;

    public Invocation(
            Workspace workspace, Project project, Script script, String command, Map<String, String> environment) {
        this.workspace = workspace;
        this.project = project;
        this.script = script;
        this.command = command;
        this.environment = environment;
        // This tells a runner that a test started it, and is inherited if a test started Setpoint.
        environment.remove("SETPOINT_IN_RUNNER");
    }

    public String command() {
        return command;
    }

    public Output output() {
        return output;
    }

    /** The workspace's files that match. */
    public List<Path> find(List<String> globs) throws IOException {
        return ReportFiles.find(this, globs);
    }

    Project project() {
        return project;
    }

    Script script() {
        return script;
    }

    Workspace workspace() {
        return workspace;
    }

    Map<String, String> environment() {
        return environment;
    }

    /** Adds to a variable that holds a list, keeping what the user has in it. */
    void append(String variable, String separator, String value) {
        environment.merge(variable, value, (theirs, ours) -> theirs.isEmpty() ? ours : theirs + separator + ours);
    }

    /** Like {@link #append}, for a search path on which {@code folder} must come first. */
    void prepend(String variable, Path folder) {
        environment.merge(variable, folder.toString(), (theirs, ours) -> theirs.isEmpty() ? ours : ours + ":" + theirs);
    }

    /** Has the shell script {@code resource} stand in for {@code program}, if that is installed. It lives in {@code folder}. */
    boolean shim(String program, String resource, Path folder) throws IOException {
        if (!project.onPath(program)) {
            return false;
        }
        Path shim = folder.resolve("bin").resolve(program);
        Disk.write(shim, Template.resource("runner/shim.sh") + "\n" + Template.resource("runner/" + resource));
        Files.setPosixFilePermissions(shim, PosixFilePermissions.fromString("rwx------"));
        prepend("PATH", folder.resolve("bin"));
        return true;
    }

    /** Whether the check can use a cache in the user's home: the sandbox lends only those that {@code variable} hasn't moved. */
    boolean sharesCaches(String variable) {
        Sandbox sandbox = workspace.pool().sandbox();
        return sandbox.overlays() ? !environment.containsKey(variable) : sandbox instanceof Sandbox.None;
    }

    /** A folder outside the project, empty at first and at the same path for the check. */
    Path folder(String name) throws IOException {
        return Files.createDirectories(workspace.scratch().resolve(name));
    }

    /** Copies one of the runners' resources into {@code folder}. */
    Path install(String resource, Path folder) throws IOException {
        Path file = folder.resolve(resource);
        Disk.write(file, Template.resource("runner/" + resource));
        return file;
    }
}
