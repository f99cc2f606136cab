package dev.setpoint.sensor.runner;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.report.TestCase.Status;
import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.sensor.report.TestReport.Fault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of one {@code cargo test}: a build, then a section for each test binary and for each crate's doctests. */
final class CargoOutput {
    private static final Pattern SECTION = Pattern.compile("(?m)^(?= {5}Running | {3}Doc-tests )");
    private static final Pattern BINARY = Pattern.compile("\\A {5}Running .*?/([^/\\s]+-\\p{XDigit}{16})\\b");
    private static final Pattern BATCH = Pattern.compile("(?m)^running (\\d{1,8}) tests?$");
    private static final Pattern SUMMARY = Pattern.compile("(?m)^test result: \\w+\\. (\\d{1,8}) passed");
    private static final Pattern DETAILS = Pattern.compile("(?m)^(?:failures|successes):$");
    /** On one thread the name is written before the test runs, so what its subprocesses print comes in between. */
    private static final Pattern RESULT = Pattern.compile(
            "(?m)test (\\S+|\\S.* \\(line \\d+\\))(?: - [a-z ]+)? \\.\\.\\. (?:(ignored)|(?s:.*?)(ok|FAILED)(?: \\(.*\\))?$)");

    private static final Pattern DOCTEST = Pattern.compile("(.+?) - (.*?) ?\\(line (\\d{1,8})\\)");

    private final Recording run;
    private final Map<String, JsonNode> binaries = new HashMap<>();
    private final List<TestCase> cases = new ArrayList<>();
    private final List<Fault> faults = new ArrayList<>();
    private boolean complete = true;

    CargoOutput(Recording run) {
        this.run = run;
    }

    /** Nothing if it neither ran a test nor says where the build failed. */
    Optional<TestReport> read() throws IOException {
        // Our line break keeps the build a section of its own, even if it printed nothing.
        String[] sections = SECTION.split("\n" + run.text("output"), -1);
        for (String section : sections) {
            section.lines()
                    .filter(line -> line.startsWith("{\"reason\":\"compiler-artifact\""))
                    .map(Json::lenient)
                    .forEach(built ->
                            binaries.put(built.path("executable").asText().replaceFirst(".*/", ""), built));
        }
        for (String section : sections) {
            Matcher binary = BINARY.matcher(section);
            JsonNode built = binary.find() ? binaries.get(binary.group(1)) : null;
            if (built != null) {
                binary(built, section);
            } else if (section.startsWith("   Doc-tests ")) {
                complete &= batches("", section) > 0;
            } else {
                faults.addAll(RustSources.compileErrors(run, section));
            }
        }
        return sections.length == 1 && faults.isEmpty()
                ? Optional.empty()
                : Optional.of(new TestReport(cases, faults, complete));
    }

    private void binary(JsonNode built, String section) throws IOException {
        String crate = run.resolve(built.at("/target/src_path").asText());
        if (batches(crate, section) > 0) {
            return;
        }
        // A program with `harness = false` is one test. Any other has ended before it began.
        if (run.sources()
                .text(run.resolve(built.path("manifest_path").asText()))
                .contains("harness")) {
            boolean failed = section.contains("\nerror: test failed");
            TestCase test =
                    failed ? RustSources.result(crate, Status.FAILED, section) : TestCase.of(crate, Status.PASSED);
            cases.add(run.sources().place(test, crate, "fn main("));
        } else {
            complete = false;
        }
    }

    /** Reads each batch that a section announces, and returns how many there are. {@code crate} is empty for doctests. */
    private int batches(String crate, String section) throws IOException {
        int count = 0;
        Matcher batch = BATCH.matcher(section);
        for (int from = 0; batch.find(from); count++) {
            // A failed test's output may quote a whole run, and a binary's own summary is its last.
            Matcher summary = SUMMARY.matcher(section).region(batch.end(), section.length());
            int passed = -1;
            from = section.length();
            while ((passed < 0 || !crate.isEmpty()) && summary.find()) {
                passed = Integer.parseInt(summary.group(1));
                from = summary.start();
            }
            List<TestCase> results = results(crate, section.substring(batch.end(), from));
            cases.addAll(results);
            complete &= results.size() == Integer.parseInt(batch.group(1))
                    && results.stream().filter(test -> test.status().passed()).count() == passed;
            if (passed < 0 && section.contains("\nerror: test failed")) {
                faults.add(new Fault("the tests crashed\n" + Words.tail(section.strip(), 2000), crate, 0));
            }
        }
        return count;
    }

    private List<TestCase> results(String crate, String batch) throws IOException {
        String[] parts = DETAILS.split(batch, 2);
        List<TestCase> results = new ArrayList<>();
        for (Matcher result = RESULT.matcher(parts[0]); result.find(); ) {
            String name = result.group(1);
            Status status = result.group(2) != null
                    ? Status.SKIPPED
                    : result.group(3).equals("ok") ? Status.PASSED : Status.FAILED;
            String output = status == Status.FAILED ? printedBy(name, parts[parts.length - 1]) : "";
            Matcher doctest = DOCTEST.matcher(name);
            if (doctest.matches()) {
                String file = run.resolve(doctest.group(1));
                String id = file + (doctest.group(2).isEmpty() ? "" : " › " + doctest.group(2)) + " › doctest";
                results.add(RustSources.result(id, status, output).at(file, Integer.parseInt(doctest.group(3))));
            } else {
                results.add(RustSources.test(run.sources(), crate, name, status, output));
            }
        }
        return results;
    }

    private static String printedBy(String name, String details) {
        Matcher output = Pattern.compile(
                        "(?ms)^---- " + Pattern.quote(name) + " stdout ----$(.*?)(?=^---- |^failures:$|\\z)")
                .matcher(details);
        return output.find() ? output.group(1) : "";
    }
}
