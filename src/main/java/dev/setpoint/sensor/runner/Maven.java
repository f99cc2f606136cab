package dev.setpoint.sensor.runner;

import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.workspace.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Maven, through Surefire's and Failsafe's report files in every module. */
final class Maven implements Runner {
    private static final String PROGRAM = "mvnw?";
    private static final String RUNS_TESTS = "test|package|verify|install|integration-test|surefire:test";
    private static final List<String> REPORTS = List.of("**/{surefire,failsafe}-reports/TEST-*.xml");
    private static final Pattern COMPILE_ERROR =
            Pattern.compile("(?m)^\\[ERROR] (/.+?):\\[(\\d+),\\d+] (.*(?:\\R  .*)*+)");

    @Override
    public String name() {
        return "Maven";
    }

    @Override
    public boolean attach(Invocation call) throws IOException {
        if (call.script().of(PROGRAM).isEmpty()) {
            return false;
        }
        for (Path stale : ReportFiles.find(call, REPORTS)) {
            Files.delete(stale);
        }
        // Otherwise an old failure in one module would hide every module after it.
        call.append("MAVEN_OPTS", " ", "-Dmaven.test.failure.ignore=true");
        return true;
    }

    @Override
    public Optional<TestReport> read(Invocation call, Job.Exit exit) throws IOException {
        List<TestReport> parts = new ArrayList<>();
        Map<String, List<Path>> byModule = ReportFiles.find(call, REPORTS).stream()
                .collect(Collectors.groupingBy(
                        file -> call.workspace()
                                .files()
                                .relativize(file)
                                .toString()
                                .replaceFirst("/?[^/]+/[^/]+/[^/]+$", ""),
                        TreeMap::new,
                        Collectors.toList()));
        for (Map.Entry<String, List<Path>> module : byModule.entrySet()) {
            Optional<TestReport> report = ReportFiles.readAll(module.getValue());
            if (report.isPresent()) {
                parts.add(JvmSources.locate(report.get(), call.project(), module.getKey()));
            }
        }
        if (parts.isEmpty() && call.script().of(PROGRAM).stream().noneMatch(Maven::runsTests)) {
            return Optional.empty();
        }
        String output = call.output().text();
        boolean crashed = output.contains("The forked VM terminated without properly saying goodbye");
        parts.add(new TestReport(List.of(), Sources.compileErrors(COMPILE_ERROR, output), !crashed));
        return Optional.of(TestReport.merge(parts));
    }

    @Override
    public Optional<String> suite(Project project, String folder) throws IOException {
        boolean wrapped = project.has(Project.join(folder, "mvnw"));
        boolean usable = project.has(Project.join(folder, "pom.xml")) && (wrapped || project.onPath("mvn"));
        return usable ? Optional.of(wrapped ? "./mvnw -B test" : "mvn -B test") : Optional.empty();
    }

    @Override
    public boolean covers(Script check, Project project, String folder) {
        return check.of(PROGRAM).stream()
                .anyMatch(call -> call.folder().equals(folder)
                        && runsTests(call)
                        && call.words().stream()
                                .noneMatch(word -> word.matches(
                                        "-D(test|groups|excludedGroups)=.*|-pl|--projects|-f|--file|-rf")));
    }

    private static boolean runsTests(Script.Call call) {
        return call.after(PROGRAM).stream().anyMatch(word -> word.matches(RUNS_TESTS))
                && !call.names("-D(skipTests|maven\\.test\\.skip)(=true)?");
    }

    @Override
    public List<Configuration> configuration() {
        return List.of(
                Configuration.file("{mvnw,.mvn}"),
                Configuration.part("pom.xml", "(?s)<execution>\\s*<id>default-testCompile<.*?</execution>"),
                Configuration.part(
                        "pom.xml",
                        "(?s)<plugin>\\s*(?:<groupId>[^<]*</groupId>\\s*)?<artifactId>maven-(?:surefire|failsafe)-plugin<.*?</plugin>"),
                Configuration.part(
                        "pom.xml",
                        "(?s)<(testSourceDirectory|testOutputDirectory|testResources|skipTests|maven\\.test\\.[\\w.]+|surefire\\.(?!version)[\\w.]+|argLine|excludedGroups|groups)>.*?</\\1>"));
    }
}
