package dev.setpoint.sensor.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.setpoint.sensor.report.TestCase.Status;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The event stream of {@code go test -json}, with any plain text that the go command mixed in. */
final class GoTestReader {
    private static final Pattern EVENT = Pattern.compile("(?m)^\\{ ?\"(Time|Action|ImportPath)\":");
    private static final Pattern LOCATION = Pattern.compile("(?m)^\\s*+(\\S+\\.go):(\\d+)(?::\\d+)?:");

    private final Results results = new Results();

    /** Packages that have begun and not ended. */
    private final Map<String, Run> packages = new HashMap<>();

    /** Compiler output by import path. Before Go 1.24 it is plain text, kept under the empty path. */
    private final Map<String, StringBuilder> builds = new HashMap<>();

    private GoTestReader() {}

    static boolean recognises(String head) {
        var event = EVENT.matcher(head);
        return event.find() && head.indexOf("\"Action\"", event.start()) >= 0;
    }

    static Report read(Lines lines) throws IOException {
        var reader = new GoTestReader();
        while (lines.next()) {
            reader.line(lines.line());
        }
        if (!reader.packages.isEmpty()) {
            reader.results.markIncomplete();
        }
        return reader.results.report("go-test-json");
    }

    private void line(String line) throws IOException {
        if (line.startsWith("{")) {
            try {
                event(Event.parse(line));
            } catch (JsonProcessingException _) {
                results.markIncomplete();
            }
        } else if (line.startsWith("FAIL\t")) {
            buildFailed("", line);
        } else {
            collect(build(""), line + "\n");
        }
    }

    private void event(Event event) {
        switch (event.action) {
            case "build-output" -> collect(build(event.importPath), event.output);
            case "build-fail" -> buildFailed(event.importPath, "build failed: " + event.importPath);
            case "start" -> run(event);
            case "run" -> {
                if (run(event).open.put(event.test, new StringBuilder(0)) != null) {
                    results.markIncomplete();
                }
            }
            case "output" -> output(event);
            case "pass" -> end(event, Status.PASSED);
            case "fail" -> end(event, Status.FAILED);
            case "skip" -> end(event, Status.SKIPPED);
            default -> {}
        }
    }

    private void output(Event event) {
        var run = run(event);
        var text = event.output.stripLeading();
        run.panicked |= event.output.startsWith("panic: ");
        if (!text.startsWith("=== ") && !text.startsWith("--- ")) {
            collect(run.open.getOrDefault(event.test, run.output), event.output);
        }
    }

    private void end(Event event, Status status) {
        var run = run(event);
        if (event.test.isEmpty()) {
            packages.remove(event.pkg);
            endPackage(event, run, status);
            return;
        }
        var output = run.open.remove(event.test);
        var id = Results.id(event.pkg, event.test);
        run.testFailed |= status == Status.FAILED;
        if (status == Status.PASSED || output == null) {
            results.add(id, status, "", 0, "", "");
        } else {
            var text = output.toString().stripIndent();
            var where = Location.in(text);
            results.add(id, status, where.file, where.line, text, text);
        }
    }

    private void endPackage(Event event, Run run, Status status) {
        // A panic takes the package's remaining tests with it.
        if (!run.open.isEmpty() || (run.panicked && status == Status.FAILED)) {
            results.markIncomplete();
        }
        boolean explained = (run.testFailed && run.open.isEmpty()) || (event.failedBuild && results.failures() > 0);
        if (status == Status.FAILED && !explained) {
            var text = new StringBuilder("package " + event.pkg + " failed\n");
            run.open.forEach((test, output) -> collect(text, test + " did not finish\n" + output));
            fault(text.append(run.output).toString());
        }
    }

    private void buildFailed(String importPath, String headline) {
        fault(headline + "\n" + build(importPath));
        builds.remove(importPath);
    }

    private void fault(String text) {
        var where = Location.in(text);
        results.fault(text, where.file, where.line);
    }

    private Run run(Event event) {
        return packages.computeIfAbsent(event.pkg, name -> new Run());
    }

    private StringBuilder build(String importPath) {
        return builds.computeIfAbsent(importPath, path -> new StringBuilder());
    }

    private static void collect(StringBuilder output, String more) {
        if (Text.hasRoom(output)) {
            output.append(more, 0, Math.min(more.length(), Text.MAX_TRACE));
        }
    }

    /** One package's test binary. */
    private static final class Run {
        /** The output so far of each test that has begun and not ended. */
        final Map<String, StringBuilder> open = new LinkedHashMap<>();

        final StringBuilder output = new StringBuilder();
        boolean testFailed;
        boolean panicked;
    }

    private record Location(String file, int line) {

        static Location in(String output) {
            var match = LOCATION.matcher(output);
            return match.find() ? new Location(match.group(1), Text.number(match.group(2))) : new Location("", 0);
        }
    }

    private record Event(
            String action, String pkg, String test, String output, String importPath, boolean failedBuild) {

        static Event parse(String line) throws IOException {
            var action = "";
            var pkg = "";
            var test = "";
            var output = "";
            var importPath = "";
            boolean failedBuild = false;
            try (var json = Json.FACTORY.createParser(line)) {
                json.nextToken();
                for (var name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                    json.nextToken();
                    switch (name) {
                        case "Action" -> action = json.getValueAsString("");
                        case "Package" -> pkg = json.getValueAsString("");
                        case "Test" -> test = json.getValueAsString("");
                        case "Output" -> output = json.getValueAsString("");
                        case "ImportPath" -> importPath = json.getValueAsString("");
                        case "FailedBuild" -> failedBuild = true;
                        default -> {}
                    }
                    json.skipChildren();
                }
            }
            return new Event(action, pkg, test, output, importPath, failedBuild);
        }
    }
}
