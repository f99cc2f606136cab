package dev.setpoint.judge;

import dev.setpoint.control.Finding;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Assessment.Evidence.Status;
import dev.setpoint.plan.Piece;
import dev.setpoint.sensor.audit.Audit;
import dev.setpoint.sensor.audit.Auditor;
import dev.setpoint.sensor.audit.Auditors;
import dev.setpoint.sensor.audit.Defect;
import dev.setpoint.sensor.audit.EndToEnd;
import dev.setpoint.sensor.audit.SkillReading;
import dev.setpoint.sensor.browser.Recipe;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.stability.Aspect;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Change;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The stability row of a web app: what the skills' sensors find now and didn't at the start blocks. */
public final class FrontEndGate {
    /** The stage has rows of its own for ESLint and tsc. */
    private static final String COVERED = "code-review";

    private final Sensors sensors;
    private final Project start;
    private final Settings settings;

    public FrontEndGate(Sensors sensors, Project start, Settings settings) {
        this.sensors = sensors;
        this.start = start;
        this.settings = settings;
    }

    /** Nothing if the tree is no web app, or the change is to no file that its app is made of. */
    Optional<StabilityRow> row(String key, String tree, List<Change> product) throws IOException {
        List<String> paths = product.stream()
                .map(Change::path)
                .filter(path -> !path.endsWith(".md"))
                .toList();
        if (settings.switchedOff().contains(Piece.AUDIT) || paths.isEmpty()) {
            return Optional.empty();
        }
        Optional<Recipe> recipe = settings.rig().recipe(new Project(start.store(), tree), "");
        if (recipe.isEmpty()) {
            return settings.rig()
                    .recipe(start, "")
                    .map(
                            lost -> StabilityRow.of(
                                    Aspect.AUDIT,
                                    Status.NOT_RUN,
                                    "The app that was there at the start is no longer found. Set `app_command` in setpoint.toml."));
        }
        // The user's own command may make its pages from anything.
        if (settings.rig().command().isEmpty()
                && paths.stream().noneMatch(path -> recipe.get().holds(path) || Recipe.forBrowsers(path))) {
            return Optional.empty();
        }
        Audit now = sensors.audit(key + "/audit", tree, skills(settings));
        return Optional.of(compare(before(now), now));
    }

    /** The defects of {@code now} that the work is to blame for. */
    public List<Defect> blamed(Audit now) throws IOException {
        return blamed(before(now), now);
    }

    /** The start is measured only if there is something to compare. */
    private Audit before(Audit now) throws IOException {
        return (now.defects().isEmpty() && !now.broken())
                        || settings.rig().recipe(start, "").isEmpty()
                ? new Audit(List.of(), "", false)
                : sensors.audit("start/audit", start.tree(), skills(settings));
    }

    private static List<Defect> blamed(Audit before, Audit now) {
        return now.since(before).stream()
                .filter(defect -> before.covers(defect) && !defect.doubtful() && !EndToEnd.ofTheSuite(defect))
                .toList();
    }

    /** Those that a run is audited by. */
    public static List<String> skills(Settings settings) {
        return Auditors.named(settings.list(Setting.AUDITS)).stream()
                .map(Auditor::skill)
                .filter(skill -> settings.has(Setting.AUDITS) || !skill.equals(COVERED))
                .toList();
    }

    static StabilityRow compare(Audit before, Audit now) {
        List<Defect> fresh = blamed(before, now);
        List<Defect> old =
                now.defects().stream().filter(defect -> !fresh.contains(defect)).toList();
        List<String> troubles = now.with(SkillReading.Status.NOT_RUN).stream()
                .map(SkillReading::note)
                .distinct()
                .toList();

        List<Finding> findings = new ArrayList<>();
        if (now.broken() && (!before.broken() || !now.pages().containsAll(before.pages()))) {
            troubles.forEach(trouble -> findings.add(Finding.of(
                            Finding.Kind.BROKEN,
                            "the app",
                            trouble.lines().findFirst().orElse(""),
                            Aspect.AUDIT.criterion())
                    .showing(trouble)));
        }
        fresh.forEach(defect -> findings.add(Finding.of(
                        defect.rule().startsWith("budget-") ? Finding.Kind.OVER_BUDGET : Finding.Kind.LINT,
                        defect.skill() + " " + defect.rule()
                                + (defect.place().file().isEmpty()
                                        ? " at " + defect.place().name()
                                        : ""),
                        defect.message(),
                        Aspect.AUDIT.criterion())
                .at(defect.place().file(), defect.place().line())
                .showing(defect.lead())));

        List<String> measured = now.with(SkillReading.Status.MEASURED).stream()
                .map(SkillReading::skill)
                .toList();
        List<String> result = new ArrayList<>(
                troubles.stream().map(trouble -> Words.line(trouble, 300)).toList());
        if (!measured.isEmpty()) {
            result.add(Words.count(fresh.size(), "new finding") + " and " + old.size() + " old ("
                    + String.join(", ", measured) + ")");
        }
        boolean compared = old.stream().allMatch(before::covers);
        if (!compared) {
            result.add("Some can't be told from old ones, since the start could not be measured.");
        }
        return StabilityRow.of(
                        Aspect.AUDIT,
                        !findings.isEmpty()
                                ? Status.FAILED
                                : troubles.isEmpty() && compared ? Status.PASSED : Status.NOT_RUN,
                        String.join(" ", result))
                .noting(old.stream()
                        .map(defect -> (defect.doubtful()
                                        ? "May be for want of a server: "
                                        : before.covers(defect) ? "Already there: " : "Not measured at the start: ")
                                + defect.place().name() + ": " + defect.message())
                        .toList())
                .blocking(findings);
    }
}
