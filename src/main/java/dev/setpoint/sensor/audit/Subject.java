package dev.setpoint.sensor.audit;

import dev.setpoint.plan.Check;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.runner.Project;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is audited: a tree, and the app that it makes. */
public final class Subject {
    /** Runs a check on the measured tree, in a clean, confined copy. */
    public interface Checks {
        Reading run(Check check) throws IOException;
    }

    private final Project project;
    private final String folder;
    private final Checks checks;
    private final @Nullable Site site;

    Subject(Project project, String folder, Checks checks, @Nullable Site site) {
        this.project = project;
        this.folder = folder;
        this.checks = checks;
        this.site = site;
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

    /** The app, which starts when it is first visited; nothing if the tree makes none. */
    Optional<Site> site() {
        return Optional.ofNullable(site);
    }
}
