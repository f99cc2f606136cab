package dev.setpoint.sensor.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.sensor.report.TestCase.Status;
import java.io.IOException;

/** The output of Playwright's JSON reporter. */
final class PlaywrightReader {
    private final Json json;
    private final Results results = new Results();
    private boolean hasConfig;

    private PlaywrightReader(Json json) {
        this.json = json;
    }

    static Report read(Json json) throws IOException {
        var reader = new PlaywrightReader(json);
        json.fields(reader::runField);
        if (!reader.hasConfig) {
            throw BadReportException.foreign("JSON with suites but no config");
        }
        return reader.results.report("playwright-json");
    }

    private void runField(String name) throws IOException {
        switch (name) {
            case "config" -> hasConfig = true;
            case "suites" -> json.elements(this::suite);
            case "errors" -> json.elements(() -> fault(json.tree()));
            default -> {}
        }
    }

    /** A file, whose title is its path, or a describe block. */
    private void suite() throws IOException {
        int first = results.size();
        var title = new StringBuilder();
        json.fields(name -> {
            switch (name) {
                case "title" -> title.append(json.text());
                case "specs" -> json.elements(() -> spec(json.tree()));
                case "suites" -> json.elements(this::suite);
                default -> {}
            }
        });
        results.prefix(first, title.toString());
    }

    /** A spec is a test as written, and holds one run of it for each project. */
    private void spec(JsonNode spec) {
        for (var test : spec.path("tests")) {
            var attempts = test.path("results");
            var error = attempts.path(attempts.size() - 1).path("error");
            var status = status(test);
            var where = status == Status.FAILED && error.path("location").isObject() ? error.path("location") : spec;
            results.add(
                    Results.id(
                            spec.path("title").asText(),
                            test.path("projectName").asText()),
                    status,
                    where.path("file").asText(),
                    where.path("line").asInt(),
                    message(test, status, error),
                    error.path("stack").asText());
        }
    }

    private Status status(JsonNode test) {
        var expected = test.path("expectedStatus").asText();
        return switch (test.path("status").asText()) {
            case "expected" -> expected.equals("passed") ? Status.PASSED : Status.SKIPPED;
            case "flaky" -> expected.equals("passed") ? Status.FLAKY : Status.SKIPPED;
            case "skipped" -> {
                // Nobody asked to skip it: the run was stopped, or an earlier test in its series failed.
                if (!expected.equals("skipped")) {
                    results.markIncomplete();
                }
                yield Status.SKIPPED;
            }
            default -> Status.FAILED;
        };
    }

    private static String message(JsonNode test, Status status, JsonNode error) {
        if (test.path("expectedStatus").asText().equals("failed")) {
            return status == Status.FAILED ? Text.or(text(error), "expected to fail, but passed") : "expected to fail";
        }
        return status == Status.SKIPPED
                ? test.path("annotations").path(0).path("description").asText()
                : text(error);
    }

    private void fault(JsonNode error) {
        var where = error.path("location");
        results.fault(
                text(error), where.path("file").asText(), where.path("line").asInt());
    }

    /** What was thrown has a value instead of a message if it is not an Error. */
    private static String text(JsonNode error) {
        return Text.or(error.path("message").asText(), error.path("value").asText());
    }
}
