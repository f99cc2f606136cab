package dev.setpoint.sensor.audit;

import dev.setpoint.plan.Check;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.runner.Project;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What is audited: a tree, and the app that it makes. */
public final class Subject implements AutoCloseable {
    /** Runs a check on the measured tree, in a clean, confined copy. */
    public interface Checks {
        Reading run(Check check) throws IOException;
    }

    private final Project project;
    private final String folder;
    private final Checks checks;

    public Subject(Project project, String folder, Checks checks) {
        this.project = project;
        this.folder = folder;
        this.checks = checks;
    }

    public Project project() {
        return project;
    }

    /** The front end's folder, relative to the repository's root; empty for the root. */
    public String folder() {
        return folder;
    }

    public Reading run(Check check) throws IOException {
        return checks.run(check);
    }

    /** Each sensor's reading, in their order. */
    public List<SkillReading> audit(List<Auditor> auditors, Consumer<String> progress) throws IOException {
        List<SkillReading> readings = new ArrayList<>();
        for (Auditor auditor : auditors) {
            progress.accept(auditor.skill());
            readings.add(auditor.audit(this));
        }
        return readings;
    }

    @Override
    public void close() throws IOException {}
}
