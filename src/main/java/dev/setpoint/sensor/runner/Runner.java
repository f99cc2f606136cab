package dev.setpoint.sensor.runner;

import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.workspace.Job;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** One test runner. A new one is a class like the others here, and a line in {@link Runners}. */
public interface Runner {

    /** What to call it in a report. */
    String name();

    /** Arranges for the runner to report, should the check start it. Returns false if the check can't. */
    boolean attach(Invocation call) throws IOException;

    /** What it reported; nothing if it did not run. If it ran and left no whole report, that is an incomplete one. */
    Optional<TestReport> read(Invocation call, Job.Exit exit) throws IOException;

    /** The command that runs all the tests of the project in {@code folder}, if that is one of this runner's. */
    default Optional<String> suite(Project project, String folder) throws IOException {
        return Optional.empty();
    }

    /** Whether {@code check} already runs all that {@link #suite} in {@code folder} would. */
    default boolean covers(Script check, Project project, String folder) throws IOException {
        return false;
    }

    /** The files that decide which tests it runs and what counts as passing. */
    default List<Configuration> configuration() {
        return List.of();
    }
}
