package dev.setpoint.service;

import static java.util.stream.Collectors.joining;

import dev.setpoint.brief.Template;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.integrity.TestFiles;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.stability.Analyser;
import dev.setpoint.sensor.stability.Aspect;
import dev.setpoint.sensor.stability.Detection;
import dev.setpoint.settings.Settings;
import dev.setpoint.settings.SettingsFile;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Shell;
import dev.setpoint.workspace.Snapshot;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A first {@code setpoint.toml}. What was detected is commented out too, since a value would switch detection off. */
public record Starter(String file, Map<String, List<String>> detected) {

    public static Starter write(Host host) throws IOException {
        Store store = new Store(host, Checkout.find(host));
        Project project = new Project(store, Snapshot.ofCheckout(store).tree());
        List<String> product =
                project.paths().stream().filter(path -> !TestFiles.holds(path)).toList();
        Map<String, List<String>> detected = new LinkedHashMap<>();
        detected.put("suite", commands(Checks.of(project, Settings.none(), false)));
        for (Aspect aspect : List.of(Aspect.BUILD, Aspect.TYPES, Aspect.LINT)) {
            detected.put(
                    Words.label(aspect),
                    commands(new Detection(project)
                            .concerning(aspect, product).stream()
                                    .map(Analyser::check)
                                    .toList()));
        }
        Path file = store.checkout().root().resolve(SettingsFile.NAME);
        Object[] lists = detected.values().stream()
                .map(commands -> commands.stream().map(Json::text).collect(joining(", ", "[", "]")))
                .toArray();
        try {
            Files.writeString(
                    file, Template.resource("setpoint.toml.txt").formatted(lists), StandardOpenOption.CREATE_NEW);
        } catch (FileAlreadyExistsException _) {
            throw Reason.USAGE.halt(
                    file + " exists already, and was left alone. Edit it, or delete it to start again.");
        }
        return new Starter(file.toString(), detected);
    }

    /** Commands in the file run at the repository's root. */
    private static List<String> commands(List<Check> checks) {
        return checks.stream()
                .map(check -> (check.folder().isEmpty() ? "" : "cd " + Shell.quote(check.folder()) + " && ")
                        + check.command())
                .toList();
    }
}
