package dev.setpoint.sensor.runner;

import dev.setpoint.journal.Disk;
import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.workspace.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gradle, through an init script. The wrapper can't be shimmed, so the script goes into a Gradle home of the check's own. */
final class Gradle implements Runner {
    private static final String PROGRAM = "gradlew?";
    private static final String BUILD_SCRIPTS = "*.{gradle,gradle.kts}";
    private static final Pattern COMPILE_ERROR = Pattern.compile(
            "(?m)^(?:e: file://)?(/.+?):(\\d{1,8})(?:: error:|(?<=\\.kt:\\d{1,8}):\\d+) (.*(?:\\R +.*)*+)");

    @Override
    public String name() {
        return "Gradle";
    }

    @Override
    public boolean attach(Invocation call) throws IOException {
        if (!call.project().hasAnyEnding(".gradle") && !call.project().hasAnyEnding(".gradle.kts")) {
            return false;
        }
        Path home = call.folder("gradle-home");
        Path theirs = Path.of(call.environment()
                .getOrDefault("GRADLE_USER_HOME", call.project().store().host().home() + "/.gradle"));
        for (String name : List.of("caches", "wrapper", "jdks")) {
            Path kept = Files.isDirectory(theirs.resolve(name)) && call.sharesCaches("GRADLE_USER_HOME")
                    ? theirs.resolve(name)
                    : Files.createDirectories(call.workspace().cache().resolve("gradle/" + name));
            Files.createSymbolicLink(home.resolve(name), kept);
        }
        // Links, so that the sandbox still decides which of these a check may read.
        call.install("setpoint.gradle", home.resolve("init.d"));
        for (Path file : Stream.concat(Disk.list(theirs).stream(), Disk.list(theirs.resolve("init.d")).stream())
                .filter(Files::isRegularFile)
                .toList()) {
            Files.createSymbolicLink(home.resolve(theirs.relativize(file)), file);
        }
        call.environment().put("GRADLE_USER_HOME", home.toString());
        call.environment().put("SETPOINT_GRADLE_RESULTS", call.folder("gradle").toString());
        // A daemon would outlive the check, and a cached configuration would skip the init script.
        call.append(
                "GRADLE_OPTS",
                " ",
                "-Dorg.gradle.daemon=false -Dorg.gradle.configuration-cache=false -Dorg.gradle.welcome=never");
        return true;
    }

    @Override
    public Optional<TestReport> read(Invocation call, Job.Exit exit) throws IOException {
        List<TestReport> parts = new ArrayList<>();
        List<Path> tasks = Disk.list(call.folder("gradle"));
        for (Path task : tasks) {
            Optional<TestReport> report = EventLines.readAll(task);
            if (report.isPresent()) {
                String module = new Sources(call).relative(Disk.text(task.resolve("module")));
                parts.add(JvmSources.locate(report.get(), call.project(), module));
            }
        }
        parts.add(new TestReport(
                List.of(), Sources.compileErrors(COMPILE_ERROR, call.output().text()), true));
        return tasks.isEmpty() ? Optional.empty() : Optional.of(TestReport.merge(parts));
    }

    @Override
    public Optional<String> suite(Project project, String folder) throws IOException {
        if (project.has(Project.join(folder, "gradlew"))) {
            return Optional.of("./gradlew test");
        }
        Set<String> paths = project.paths();
        boolean built = Stream.of("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")
                .anyMatch(name -> paths.contains(Project.join(folder, name)));
        return built && project.onPath("gradle") ? Optional.of("gradle test") : Optional.empty();
    }

    @Override
    public boolean covers(Script check, Project project, String folder) {
        String harmless =
                "test|check|build|clean|-[qi]|--(offline|continue|rerun.*|no-daemon|quiet|info|stacktrace|console=.*)";
        return check.calls().stream()
                .anyMatch(call -> call.runsAll(folder, PROGRAM, harmless) && call.names("test|check|build"));
    }

    @Override
    public List<Configuration> configuration() {
        String task = "(?<![\\w.])(?:(?:tasks\\.)?test"
                + "|tasks\\.(?:named|getByName|withType)(?:<\\w*Test>(?:\\([^()]*\\))?|\\([\"']?[tT]est\\b[^()]*\\)))";
        return List.of(
                Configuration.file("{gradlew,gradle-wrapper.jar,init.gradle,init.gradle.kts}"),
                Configuration.blocks(BUILD_SCRIPTS, task + "(?:\\.configure(?:Each)?)?"),
                Configuration.part(
                        BUILD_SCRIPTS, "(?m)^[ \\t]*" + task + "\\.\\w+(?: *=[^{}\\n]*| *\\([^{}\\n]*)$\\R?"),
                // This file also holds the versions of dependencies.
                Configuration.part(
                        "gradle.properties",
                        "(?im)^(?![^=\\n]*version)[^=#\\n]*(?:(?<!la)test|junit\\.\\w+\\.)[^=\\n]*=.*\\R?"));
    }
}
