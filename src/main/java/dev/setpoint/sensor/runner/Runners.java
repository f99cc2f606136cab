package dev.setpoint.sensor.runner;

import dev.setpoint.plan.Check;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The runners that Setpoint knows, and what follows from asking them all. */
public final class Runners {
    private static final List<Runner> KNOWN = List.of(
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

    /** The project's whole suite, less what {@code checks} run anyway. It is the outermost one on the way to {@code subfolder}. */
    public static List<Check> suite(Project project, String subfolder, List<Check> checks) throws IOException {
        List<Script> scripts = new ArrayList<>();
        for (Check check : checks) {
            scripts.add(Script.of(check.command(), check.folder(), project));
        }
        String folder = "";
        for (String name : (subfolder + "/").split("/", -1)) {
            Map<String, Boolean> found = suitesIn(project, folder, scripts);
            if (!found.isEmpty()) {
                String where = folder;
                return found.entrySet().stream()
                        .filter(suite -> !suite.getValue())
                        .map(suite -> new Check(suite.getKey(), where, Check.Duty.GUARD))
                        .toList();
            }
            folder = Project.join(folder, name);
        }
        return List.of();
    }

    /** Each suite's command, and whether a check covers it. */
    private static Map<String, Boolean> suitesIn(Project project, String folder, List<Script> checks)
            throws IOException {
        Map<String, Boolean> found = new LinkedHashMap<>();
        List<Script.Call> alreadyRun =
                checks.stream().flatMap(check -> check.calls().stream()).toList();
        Optional<String> scripted = PackageScripts.suite(project, folder);
        List<Script> covering = new ArrayList<>(checks);
        if (scripted.isPresent()) {
            Script script = Script.of(scripted.get(), folder, project);
            found.put(scripted.get(), alreadyRun.containsAll(script.calls()));
            covering.add(script);
        }
        for (Runner runner : KNOWN) {
            Optional<String> command = runner.suite(project, folder);
            if (command.isPresent()) {
                boolean covered = false;
                for (Script check : covering) {
                    covered |= runner.covers(check, project, folder);
                }
                found.put(command.get(), covered);
            }
        }
        return found;
    }
}
