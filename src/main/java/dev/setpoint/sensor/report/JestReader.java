package dev.setpoint.sensor.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.sensor.report.TestCase.Status;
import java.io.IOException;

/** The JSON of {@code jest --json}, which Vitest's JSON reporter imitates. */
final class JestReader {
    private static final String JEST_FILE_ERROR = "Test suite failed to run";

    private final Json json;
    private final Results results = new Results();
    private int announced = -1;
    private boolean runFailed;
    private boolean anyPending;

    /** Only Jest counts the files that failed to run. */
    private boolean writtenByJest;

    private JestReader(Json json) {
        this.json = json;
    }

    static Report read(Json json) throws IOException {
        return new JestReader(json).run();
    }

    private Report run() throws IOException {
        json.fields(this::runField);
        if (announced < 0) {
            throw BadReportException.foreign("JSON with testResults but no numTotalTests");
        }
        // "pending" is Jest's word for skipped, and Vitest's for not finished.
        if (results.size() < announced || (anyPending && !writtenByJest)) {
            results.markIncomplete();
        }
        if (runFailed && results.failures() == 0 && results.size() > 0) {
            results.fault("the run failed, though no test did", "", 0);
        }
        return results.report("jest-json");
    }

    private void runField(String name) throws IOException {
        switch (name) {
            case "testResults" -> json.elements(this::file);
            case "numTotalTests" -> announced = json.number();
            case "success" -> runFailed |= json.text().equals("false");
            case "numFailedTests" -> runFailed |= json.number() > 0;
            case "numRuntimeErrorTestSuites" -> {
                writtenByJest = true;
                runFailed |= json.number() > 0;
            }
            case "wasInterrupted" -> {
                if (json.text().equals("true")) {
                    results.markIncomplete();
                }
            }
            default -> {}
        }
    }

    private void file() throws IOException {
        int first = results.size();
        int failuresBefore = results.failures();
        var file = new TestFile();
        json.fields(name -> {
            switch (name) {
                case "assertionResults" -> json.elements(() -> test(json.tree()));
                case "name" -> file.name = json.text();
                case "status" -> file.failed = json.text().equals("failed");
                case "message" -> file.message = json.text();
                default -> {}
            }
        });
        results.prefix(first, file.name);
        results.amend(first, test -> test.at(file.name, lineOf(test, file.name)));

        var ownError = ownError(file.message);
        if (file.failed && (results.failures() == failuresBefore || !ownError.isBlank())) {
            results.fault(
                    Text.or(ownError, Text.or(file.message, "the file failed, though no test in it did")),
                    file.name,
                    0);
        }
    }

    /** Vitest's message is the file's own error. Jest's repeats the failed tests too, each under a bullet. */
    private static String ownError(String message) {
        int start = message.indexOf(JEST_FILE_ERROR);
        if (start >= 0) {
            return message.substring(start);
        }
        return message.contains("●") ? "" : message;
    }

    private void test(JsonNode test) {
        var id = "";
        for (var describe : test.path("ancestorTitles")) {
            id = Results.id(id, describe.asText());
        }
        var status = status(test);
        results.add(
                Results.id(id, test.path("title").asText()),
                status,
                "",
                test.path("location").path("line").asInt(),
                status == Status.SKIPPED && test.path("failing").asBoolean() ? "expected to fail" : "",
                test.path("failureMessages").path(0).asText());
    }

    private Status status(JsonNode test) {
        var status = test.path("status").asText();
        anyPending |= status.equals("pending");
        return switch (status) {
            case "passed" -> {
                if (test.path("failing").asBoolean()) {
                    yield Status.SKIPPED;
                }
                // Jest counts the attempts; Vitest keeps the errors of the earlier ones.
                boolean retried = test.path("invocations").asInt() > 1
                        || !test.path("failureMessages").isEmpty();
                yield retried ? Status.FLAKY : Status.PASSED;
            }
            case "pending", "skipped", "todo", "disabled" -> Status.SKIPPED;
            default -> Status.FAILED;
        };
    }

    /** The line of the first stack frame in the test's own file, or else of its declaration. */
    private static int lineOf(TestCase test, String file) {
        int frame = test.trace().isEmpty() ? -1 : test.trace().indexOf(file + ":");
        if (frame < 0) {
            return test.line();
        }
        int start = frame + file.length() + 1;
        int end = test.trace().indexOf(':', start);
        int line = end < 0 ? 0 : Text.number(test.trace().substring(start, end));
        return line > 0 ? line : test.line();
    }

    private static final class TestFile {
        String name = "";
        String message = "";
        boolean failed;
    }
}
