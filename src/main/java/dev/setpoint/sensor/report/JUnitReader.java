package dev.setpoint.sensor.report;

import dev.setpoint.sensor.report.TestCase.Status;
import java.io.IOException;
import java.util.Set;

/** JUnit XML, in its many dialects. The cases are the evidence; a suite's counts can only cast doubt on them. */
final class JUnitReader {
    /** What Surefire calls a failure before or after a class's tests. No such test is left once it is mended. */
    private static final Set<String> WHOLE_CLASS = Set.of("", "initializationError", "executionError");

    private final Xml xml;
    private final Results results = new Results();

    /** Runs of a test, retries included: Surefire's {@code tests} counts those. */
    private int attempts;

    /** Failures written down, including those that don't fail the run: a retried attempt, a todo. */
    private int failuresShown;

    private JUnitReader(Xml xml) {
        this.xml = xml;
    }

    static Report read(Xml root) throws IOException {
        var reader = new JUnitReader(root);
        reader.suite("", "");
        return reader.results.report("junit");
    }

    private void suite(String outerPath, String outerFile) throws IOException {
        // The name on <testsuites> is the run's, and may hold a date.
        var name = xml.name().equals("testsuite") ? xml.attribute("name") : "";
        var path = Results.id(outerPath, name);
        var file = Text.or(xml.attribute("file"), outerFile);
        int announced = xml.number("tests");
        boolean announcesFailure = xml.number("failures") > 0 || xml.number("errors") > 0;
        int attemptsBefore = attempts;
        int failuresBefore = failuresShown;

        for (int suite = xml.depth(); xml.nextChild(suite); ) {
            switch (xml.name()) {
                case "testsuite", "testsuites" -> suite(path, file);
                case "testcase" -> testCase(path, file);
                case "error", "failure" -> fault(path, problem().summary(), file);
                default -> {}
            }
        }

        if (announcesFailure && failuresShown == failuresBefore) {
            fault(path, "the suite counts a failure but lists none", file);
        }
        int listed = attempts - attemptsBefore;
        // pytest counts subtests but doesn't list them.
        if (listed < announced && !(name.equals("pytest") && listed > 0)) {
            results.markIncomplete();
        }
    }

    private void testCase(String suitePath, String suiteFile) throws IOException {
        var name = xml.attribute("name");
        var className = xml.attribute("classname");
        var file = Text.or(xml.attribute("file"), suiteFile);
        int line = xml.number("line");
        var outcome = outcome();

        // node:test calls every class "test"; jest-junit and CTest repeat the name.
        boolean generic = className.isBlank() || className.equals("test") || className.equals(name);
        var group = generic ? suitePath : className;
        if (outcome.status == Status.FAILED && WHOLE_CLASS.contains(name)) {
            fault(group, outcome.summary(), file);
        } else if (!name.isEmpty()) {
            results.add(Results.id(group, name), outcome.status, file, line, outcome.message, outcome.trace);
        } else {
            // pytest, when it is stopped during a test.
            results.markIncomplete();
        }
    }

    /** Consumes a test case. */
    private Outcome outcome() throws IOException {
        var declared = xml.attribute("status");
        var outcome = Outcome.of(
                switch (declared) {
                    case "disabled", "notrun", "skipped" -> Status.SKIPPED;
                    case "fail", "failed", "error" -> Status.FAILED;
                    default -> Status.PASSED;
                });
        boolean todo = false;
        boolean failureShown = false;
        var printed = "";
        attempts++;

        for (int test = xml.depth(); xml.nextChild(test); ) {
            switch (xml.name()) {
                case "failure", "error" -> {
                    failureShown = true;
                    outcome = outcome.worse(problem());
                }
                case "skipped" -> {
                    todo |= xml.attribute("type").equals("todo");
                    outcome = outcome.worse(skip(declared));
                }
                case "flakyFailure", "flakyError", "rerunFailure", "rerunError" -> {
                    attempts++;
                    failureShown = true;
                    outcome = outcome.worse(Outcome.of(xml.name().startsWith("flaky") ? Status.FLAKY : Status.FAILED));
                }
                case "system-out" -> printed = xml.text();
                default -> {}
            }
        }

        // nextest passes a test whose process exits before Rust's harness has given a result.
        if (outcome.status.passed()
                && printed.startsWith("\nrunning 1 test\n")
                && Text.hasRoom(printed)
                && !printed.contains("\ntest result: ")) {
            results.markIncomplete();
        }
        // CTest says why a test failed only in its output.
        if (declared.equals("fail") && outcome.trace.isBlank() && !printed.isBlank()) {
            outcome = new Outcome(Status.FAILED, printed, printed);
        }
        if (failureShown || outcome.status == Status.FAILED) {
            failuresShown++;
        }
        // node:test writes a failing todo as both skipped and failed, and exits with 0.
        return todo ? new Outcome(Status.SKIPPED, "todo", "") : outcome;
    }

    private Outcome problem() throws IOException {
        var message = xml.attribute("message");
        var type = xml.attribute("type");
        var trace = xml.text();
        return new Outcome(Status.FAILED, trace.isBlank() ? Text.or(message, type) : message, trace);
    }

    private Outcome skip(String declared) throws IOException {
        var message = xml.attribute("message");
        // CTest fails a test that it cannot start, but writes it like one that asked to be skipped.
        boolean unstartable = declared.equals("notrun")
                && (message.startsWith("Unable to find executable")
                        || message.startsWith("Required Files Missing")
                        || message.startsWith("Fixture dependency failed"));
        return new Outcome(unstartable ? Status.FAILED : Status.SKIPPED, Text.or(message, xml.text()), "");
    }

    private void fault(String where, String what, String file) {
        failuresShown++;
        results.fault(where.isEmpty() ? what : where + ": " + what, file, 0);
    }

    private record Outcome(Status status, String message, String trace) {

        static Outcome of(Status status) {
            return new Outcome(status, "", "");
        }

        /** Between equals, the first that gives a reason. */
        Outcome worse(Outcome other) {
            int order = other.status.compareTo(status);
            return order > 0 || (order == 0 && message.isBlank() && trace.isBlank()) ? other : this;
        }

        String summary() {
            return (trace.contains(message) ? trace : message + "\n" + trace).strip();
        }
    }
}
