package dev.setpoint.sensor.runner;

import java.util.List;
import java.util.stream.Stream;

/** The runners that Setpoint knows, and what follows from asking them all. */
public final class Runners {
    static final List<Runner> KNOWN = List.of(
            new NodeTest(),
            new Pytest(),
            new Maven(),
            new Jest(),
            new Vitest(),
            new Playwright(),
            new Unittest(),
            new GoTest(),
            new Cargo(),
            new Nextest(),
            new Gradle(),
            new CTest());

    private Runners() {}

    /** The known runners, and one for the report files that {@code globs} name. */
    public static List<Runner> with(List<String> globs) {
        return Stream.concat(KNOWN.stream(), Stream.of(new ReportFiles(globs))).toList();
    }

    public static List<Configuration> configuration() {
        return Stream.concat(
                        PackageScripts.CONFIGURATION.stream(),
                        KNOWN.stream().flatMap(runner -> runner.configuration().stream()))
                .toList();
    }
}
