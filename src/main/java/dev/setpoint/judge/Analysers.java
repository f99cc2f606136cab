package dev.setpoint.judge;

import dev.setpoint.plan.Check;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.stability.Analyser;
import dev.setpoint.sensor.stability.Aspect;
import dev.setpoint.sensor.stability.Detection;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Secrets;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A project's build, type check and linters: those that its settings name, or else those that are detected. */
public final class Analysers {
    private Analysers() {}

    static List<Analyser> of(Project start, Settings settings, List<String> changed) throws IOException {
        List<Analyser> all = new ArrayList<>(of(start, settings, Aspect.BUILD, Setting.BUILD, changed));
        all.addAll(of(start, settings, Aspect.TYPES, Setting.TYPES, changed));
        all.addAll(of(start, settings, Aspect.LINT, Setting.LINT, changed));
        return all;
    }

    /** Those that are installed and concern any file of {@code tree}, as checks that must not get worse. */
    public static List<Check> ofAll(Store store, String tree, Settings settings) throws IOException {
        return of(
                        new Project(store, tree),
                        settings.map(new Secrets(store.host().environment())::redact),
                        List.copyOf(store.files(tree).keySet()))
                .stream()
                .filter(Analyser::installed)
                .map(analyser ->
                        new Check(analyser.check().command(), analyser.check().folder(), Check.Duty.GUARD))
                .toList();
    }

    private static List<Analyser> of(
            Project start, Settings settings, Aspect aspect, Setting setting, List<String> changed) throws IOException {
        Detection detection = new Detection(start);
        if (!settings.has(setting)) {
            return detection.concerning(aspect, changed);
        }
        List<Analyser> named = new ArrayList<>();
        for (String command : settings.list(setting)) {
            named.add(detection.named(aspect, command));
        }
        return named;
    }
}
