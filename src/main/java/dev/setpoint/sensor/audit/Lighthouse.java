package dev.setpoint.sensor.audit;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.sensor.browser.Browser;
import dev.setpoint.sensor.browser.UnavailableException;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Job;
import dev.setpoint.workspace.Output;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Sandbox;
import dev.setpoint.workspace.Shell;
import dev.setpoint.workspace.View;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Lighthouse's performance score, for a project that sets a budget for it. It runs confined, with a browser of its own. */
final class Lighthouse {
    private static final String OWN = "node_modules/.bin/lighthouse";

    private Lighthouse() {}

    /** From 0 to 1. */
    static double score(Pool pool, Project project, String folder, URI page, Browser.Options browser)
            throws IOException {
        Host host = pool.store().host();
        Optional<String> installed = Stream.of(Project.join(folder, OWN), OWN)
                .filter(project::installed)
                .findFirst();
        if (installed.isEmpty() && !project.onPath("lighthouse")) {
            throw UnavailableException.ofMachine(
                    "`budget_lighthouse` is set, but Lighthouse was not found. Install it: `npm install --save-dev lighthouse`.");
        }
        Path chromium = Browser.find(host, browser);
        Map<String, String> environment = pool.environment(name -> false);
        environment.put("CHROME_PATH", chromium.toString());
        // Chromium's sandbox can't start inside Setpoint's, which takes its place.
        boolean ownSandbox = browser.ownSandbox() && pool.sandbox() instanceof Sandbox.None;
        String flags = Browser.flags(page, browser).stream()
                .map(flag -> flag.replaceFirst("=(.* .*)", "=\"$1\""))
                .collect(joining(" ", "--chrome-flags=--headless ", ownSandbox ? "" : " --no-sandbox"));
        try (Workspace workspace = pool.lease(Pool.Use.MEASUREMENT, "")) {
            workspace.reset(View.of(project.tree()), false);
            Path report = workspace.scratch().resolve("lighthouse.json");
            String command = Stream.of(
                            installed.orElse("lighthouse"),
                            page.toString(),
                            "--only-categories=performance",
                            "--output=json",
                            "--output-path=" + report,
                            "--no-enable-error-reporting",
                            "--quiet",
                            flags)
                    .map(Shell::quote)
                    .collect(joining(" "));
            Output output = new Output();
            List<Path> programs = new ArrayList<>(Shell.filesRun(command, host, workspace.root()));
            programs.add(chromium);
            workspace.run(
                    Job.shell(
                            command,
                            "",
                            environment,
                            output,
                            programs,
                            browser.patience().multipliedBy(4),
                            () -> false),
                    false);
            JsonNode score = Json.lenient(Disk.text(report)).at("/categories/performance/score");
            if (!score.isNumber()) {
                throw UnavailableException.ofMachine(
                        "Lighthouse gave no score. Mend it, or remove `budget_lighthouse`. "
                                + Words.line(output.text(), 300));
            }
            return score.asDouble();
        }
    }
}
