package dev.setpoint.sensor.report;

import dev.setpoint.sensor.report.TestCase.Status;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Visual Studio's TRX, as {@code dotnet test} writes it. */
final class TrxReader {
    private static final Pattern FRAME = Pattern.compile("\\) in (.+):line (\\d+)");

    private final Xml xml;
    private final Results results = new Results();

    /** The testId of each case, in order. Definitions, which give the class, come later. */
    private final List<String> testIds = new ArrayList<>();

    private final Map<String, String> classByTestId = new HashMap<>();
    private final List<String> runErrors = new ArrayList<>();
    private String runOutcome = "";
    private int announced;
    private int listed;

    private TrxReader(Xml xml) {
        this.xml = xml;
    }

    static Report read(Xml root) throws IOException {
        return new TrxReader(root).run();
    }

    private Report run() throws IOException {
        for (int run = xml.depth(); xml.nextDescendant(run); ) {
            switch (xml.name()) {
                case "UnitTestResult" -> result();
                case "UnitTest" -> definition();
                case "ResultSummary" -> runOutcome = xml.attribute("outcome");
                case "Counters" -> announced = xml.number("total");
                case "RunInfo" -> runInfo();
                default -> {}
            }
        }
        judgeRun();
        var testId = testIds.iterator();
        results.amend(0, test -> inClass(test, classByTestId.getOrDefault(testId.next(), "")));
        return results.report("trx");
    }

    private void result() throws IOException {
        var name = xml.attribute("testName");
        var testId = xml.attribute("testId");
        var status = status(xml.attribute("outcome"));
        var message = "";
        var trace = "";
        int casesBefore = results.size();
        int failuresBefore = results.failures();
        listed++;

        for (int result = xml.depth(); xml.nextDescendant(result); ) {
            switch (xml.name()) {
                case "UnitTestResult" -> result();
                case "Message" -> message = Text.or(message, xml.text());
                case "StackTrace" -> trace = xml.text();
                default -> {}
            }
        }

        // MSTest nests data rows in a result that only sums them up.
        boolean hasRows = results.size() > casesBefore;
        if (hasRows && (status != Status.FAILED || results.failures() > failuresBefore)) {
            return;
        }
        var frame = FRAME.matcher(trace);
        boolean located = frame.find();
        results.add(
                name, status, located ? frame.group(1) : "", located ? Text.number(frame.group(2)) : 0, message, trace);
        testIds.add(testId);
    }

    private Status status(String outcome) {
        return switch (outcome) {
            case "Passed", "Warning" -> Status.PASSED;
            case "NotExecuted", "Inconclusive" -> Status.SKIPPED;
            case "Pending", "InProgress", "Disconnected", "PassedButRunAborted" -> {
                results.markIncomplete();
                yield outcome.startsWith("Passed") ? Status.PASSED : Status.SKIPPED;
            }
            default -> Status.FAILED;
        };
    }

    private void definition() throws IOException {
        var testId = xml.attribute("id");
        for (int test = xml.depth(); xml.nextChild(test); ) {
            if (xml.name().equals("TestMethod")) {
                // The assembly and its version may follow the class.
                var className = xml.attribute("className");
                int assembly = className.indexOf(", ");
                classByTestId.put(testId, assembly < 0 ? className : className.substring(0, assembly));
            }
        }
    }

    private void runInfo() throws IOException {
        if (xml.attribute("outcome").equals("Error")) {
            var text = xml.text().strip();
            // xUnit repeats each failed test here.
            if (!text.endsWith("[FAIL]")) {
                runErrors.add(text);
            }
        }
    }

    private void judgeRun() {
        switch (runOutcome) {
            case "Completed", "Passed", "Warning" -> {}
            case "Failed", "Error" -> {
                runErrors.forEach(error -> results.fault(error, "", 0));
                if (results.failures() == 0) {
                    results.fault("the run failed, though no test did", "", 0);
                }
            }
            default -> results.markIncomplete();
        }
        if (listed < announced) {
            results.markIncomplete();
        }
    }

    /** Some adapters qualify a test's name with its class, and some don't. */
    private static TestCase inClass(TestCase test, String className) {
        var name = test.id();
        boolean qualified = !className.isEmpty() && name.startsWith(className + ".");
        return Results.renamed(test, Results.id(className, qualified ? name.substring(className.length() + 1) : name));
    }
}
