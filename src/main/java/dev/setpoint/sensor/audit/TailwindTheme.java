package dev.setpoint.sensor.audit;

import dev.setpoint.control.Words;
import dev.setpoint.sensor.browser.Tab;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.workspace.Job;
import dev.setpoint.workspace.Output;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Shell;
import dev.setpoint.workspace.View;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A Tailwind configuration is a program, so it is run, confined, by the project's own Tailwind. */
final class TailwindTheme {
    private static final String MARK = "setpoint-theme:";

    private TailwindTheme() {}

    /** The theme's colours, spacing and type, as JSON. */
    static String of(Pool pool, Project project, String file) throws IOException {
        List<String> printed = new CopyOnWriteArrayList<>();
        Output output = new Output(List.of(MARK), printed::add);
        try (Workspace workspace = pool.lease(Pool.Use.MEASUREMENT, "")) {
            workspace.reset(View.of(project.tree()), false);
            List<String> command = List.of(
                    "node",
                    "--input-type=commonjs",
                    "-",
                    workspace.root().resolve(file).toString(),
                    MARK);
            Job.Exit exit = workspace.run(
                    new Job(
                            command,
                            Project.folderOf(file),
                            pool.environment(name -> false),
                            Tab.script(TailwindTheme.class, "tailwind.js"),
                            output,
                            null,
                            Shell.filesRun("node", pool.store().host(), workspace.root()),
                            Duration.ofSeconds(30),
                            () -> false),
                    false);
            if (!exit.clean() || printed.isEmpty()) {
                throw DesignTokens.malformed(
                        file,
                        exit.timedOut()
                                ? "it was still running after 30 s"
                                : Words.line(output.text().replace(workspace.root() + "/", ""), 200));
            }
        }
        return printed.getFirst().substring(MARK.length());
    }
}
