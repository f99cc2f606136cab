package dev.setpoint.sensor.runner;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Json;
import dev.setpoint.sensor.report.Report;
import dev.setpoint.sensor.report.Reports;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.sensor.report.TestReport.Fault;
import dev.setpoint.workspace.Job;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** CTest, through a shim that asks for its JUnit file. */
final class CTest implements Runner {
    private static final Pattern COMMAND = Pattern.compile("(?m)^[ \\t]*(\\w+)\\s*\\(\\s*([^\\s()]*)[^()]*\\)\\R?");
    private static final Pattern TEST_SOURCE =
            Pattern.compile("\\s(?:\\S*/)?(?:tests?/\\S+|test_\\S+|\\S+_test)\\.(?:c|cc|cpp)\\b");
    private static final Pattern COMPILE_ERROR =
            Pattern.compile("(?m)^(/.+?):(\\d{1,8}):\\d+: (?:fatal )?error: (.*(?:\\R +.*)*+)");

    @Override
    public String name() {
        return "CTest";
    }

    @Override
    public boolean attach(Invocation call) throws IOException {
        return call.project().hasAny("CMakeLists.txt") && call.shim("ctest", "ctest.sh", call.folder("ctest"));
    }

    @Override
    public Optional<TestReport> read(Invocation call, Job.Exit exit) throws IOException {
        Optional<TestReport> report = Recording.readAll(call, "ctest", CTest::read);
        List<Fault> errors = Sources.compileErrors(COMPILE_ERROR, call.output().text());
        // The build comes first in the check, and a failed one keeps CTest from starting.
        return report.isEmpty()
                        && !errors.isEmpty()
                        && !call.script().of("ctest").isEmpty()
                ? Optional.of(new TestReport(List.of(), errors, true))
                : report;
    }

    private static Optional<TestReport> read(Recording run) throws IOException {
        if (!(Reports.read(run.file("junit.xml")) instanceof Report.Tests junit)) {
            return Optional.of(new TestReport(List.of(), List.of(), false));
        }
        JsonNode listing = Json.lenient(run.text("tests.json"));
        Map<String, JsonNode> listed = new HashMap<>();
        listing.path("tests").forEach(test -> listed.put(test.path("name").asText(), test));
        List<TestCase> cases = new ArrayList<>();
        for (TestCase test : junit.tests().cases()) {
            // The suite is named after the machine.
            String name = test.id().replaceFirst(".*? › ", "");
            TestCase named = new TestCase(name, test.status(), "", 0, test.message(), test.trace());
            cases.add(locate(
                    named, listed.getOrDefault(name, Json.object()), listing.path("backtraceGraph"), run.sources()));
        }
        return Optional.of(
                new TestReport(cases, junit.tests().faults(), junit.tests().complete()));
    }

    /** A test is in the script that it runs, or in the first source of its program; failing that, where it is added. */
    private static TestCase locate(TestCase test, JsonNode listed, JsonNode graph, Sources sources) throws IOException {
        JsonNode added = graph.path("nodes").path(listed.path("backtrace").asInt(-1));
        String list = sources.relative(
                graph.path("files").path(added.path("file").asInt(-1)).asText());
        String program = listed.at("/command/0").asText().replaceFirst(".*/", "");
        List<String> candidates = new ArrayList<>();
        Matcher target = Pattern.compile("add_executable\\s*\\(\\s*" + Pattern.quote(program) + "\\s([^()]*)")
                .matcher(sources.text(list));
        for (String source : target.find() ? target.group(1).split("\\s+", -1) : new String[0]) {
            candidates.add(Project.join(Project.folderOf(list), source));
        }
        listed.path("command").forEach(word -> candidates.add(sources.relative(word.asText())));
        candidates.sort(Comparator.comparing(file -> !file.contains("test")));
        for (String file : candidates) {
            if (sources.project().has(file)) {
                return sources.place(test, file, "main(");
            }
        }
        return test.at(list, added.path("line").asInt());
    }

    @Override
    public Optional<String> suite(Project project, String folder) throws IOException {
        boolean tested = Pattern.compile("(?i)enable_testing\\s*\\(|include\\s*\\(\\s*CTest\\b")
                .matcher(project.text(Project.join(folder, "CMakeLists.txt")))
                .find();
        return tested && project.onPath("ctest")
                ? Optional.of("cmake -B build && cmake --build build && ctest --test-dir build")
                : Optional.empty();
    }

    @Override
    public boolean covers(Script check, Project project, String folder) {
        return check.of("ctest").stream()
                .anyMatch(call -> Project.within(folder, call.folder())
                        && !call.names("-[REIL].*|--(tests-|exclude-|label-|rerun-failed|preset).*"));
    }

    @Override
    public List<Configuration> configuration() {
        return List.of(
                Configuration.file("{CTestCustom.cmake,CTestCustom.cmake.in,CTestConfig.cmake}"),
                Configuration.fields("CMakePresets.json", List.of("/testPresets")),
                new Configuration("CMakeLists.txt", CTest::withoutNewTests),
                Configuration.part("CMakeLists.txt", "(?im)^[ \\t]*add_test\\s*\\([^()]*\\)\\R?"),
                Configuration.part(
                        "CMakeLists.txt",
                        "(?im)^[ \\t]*(?:set_tests_properties\\s*\\(|set_property\\s*\\(\\s*TEST\\b)[^()]*\\)\\R?"));
    }

    /** The original tests are measured without the new test files, so the build must not ask for those. */
    private static String withoutNewTests(String before, String after) {
        String kept = TEST_SOURCE
                .matcher(after)
                .replaceAll(source -> before.contains(source.group().strip()) ? "$0" : "\0");
        Set<String> old = COMMAND.matcher(before)
                .results()
                .map(command -> command.group(2))
                .collect(Collectors.toSet());
        Set<String> programs = COMMAND.matcher(kept)
                .results()
                .filter(command -> command.group().contains("\0") && !old.contains(command.group(2)))
                .map(command -> command.group(2))
                .collect(Collectors.toSet());
        return COMMAND.matcher(kept)
                .replaceAll(command ->
                        programs.stream().anyMatch(List.of(command.group().split("[\\s()]+", -1))::contains)
                                ? ""
                                : "$0")
                .replace("\0", "");
    }
}
