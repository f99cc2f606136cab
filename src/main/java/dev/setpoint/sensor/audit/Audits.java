package dev.setpoint.sensor.audit;

import dev.setpoint.journal.Json;
import dev.setpoint.sensor.Meter;
import dev.setpoint.sensor.browser.Recipe;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.workspace.Pool;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes audits.
 *
 * @param timeout how long a check may take
 * @param evidence gets a folder for each audit, with its screenshots and the app's log
 */
public record Audits(Pool pool, Meter meter, Rig rig, Duration timeout, Path evidence) {

    /**
     * Asks each sensor in turn.
     *
     * @param folder where in the tree to look
     * @param url a page that is already served; null to start the tree's own app
     */
    public Audit take(String tree, String folder, @Nullable URI url, List<Auditor> auditors, Consumer<String> progress)
            throws IOException {
        Project project = new Project(pool.store(), tree);
        Optional<Recipe> recipe = rig.recipe(project, folder);
        Path place = evidence.resolve(
                Json.hash(List.of(tree, folder, String.valueOf(url))).substring(0, 12));
        try (Site site = url == null && recipe.isEmpty()
                ? null
                : new Site(pool, project, recipe.orElse(new Recipe(folder, "")), url, rig, place)) {
            Subject subject = new Subject(project, folder, check -> meter.measure(tree, check, timeout, true), site);
            List<SkillReading> readings = new ArrayList<>();
            for (Auditor auditor : auditors) {
                progress.accept(auditor.skill());
                readings.add(auditor.audit(subject));
            }
            Audit audit = new Audit(readings, site == null ? "" : site.health(), site != null && site.broken());
            return Json.value(Json.lenient(pool.secrets().redact(Json.text(audit))), Audit.class);
        }
    }
}
