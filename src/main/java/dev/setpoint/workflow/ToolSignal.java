package dev.setpoint.workflow;

import dev.setpoint.agent.Assignment;
import dev.setpoint.agent.Prediction;
import dev.setpoint.control.Deviation;
import dev.setpoint.control.Deviation.Band;
import dev.setpoint.control.Deviation.Category;
import dev.setpoint.control.Signal;
import dev.setpoint.control.Words;
import dev.setpoint.plan.Glob;
import dev.setpoint.sensor.integrity.TestFiles;
import java.util.List;
import java.util.function.Predicate;

/** The control signal of one tool call, from what can be seen without measuring. */
final class ToolSignal {
    private ToolSignal() {}

    /** {@code files} are what it wrote: relative to the workspace, or absolute if outside it. */
    static Signal of(
            String step,
            String role,
            Remit remit,
            String description,
            List<String> files,
            boolean succeeded,
            Prediction prediction) {
        List<String> inside =
                files.stream().filter(file -> !file.startsWith("/")).toList();
        Predicate<String> declared = Glob.anyOf(remit.writes()).or(TestFiles::holds);
        Deviation deviation = Deviation.NONE;
        String observed = "it succeeded";
        String correction = "none";
        if (files.stream().anyMatch(file -> file.startsWith("/") && !file.startsWith("/tmp/"))) {
            deviation = new Deviation(1, Category.STRUCTURAL, Band.RED);
            observed = "it aimed outside the workspace";
            correction = "only the workspace is kept";
        } else if (prediction.fails() && succeeded) {
            deviation = deviation.atLeast(Band.YELLOW, Category.FUNCTIONAL);
            observed = "it succeeded, though it was expected to fail";
            correction = "find out why before building on it";
        } else if (prediction.fails()) {
            observed = "it failed, as expected";
        } else if (!succeeded) {
            // Running a failing test is how work starts, so one failed call is no reason to stop.
            deviation = deviation.atLeast(Band.YELLOW, Category.FUNCTIONAL);
            observed = "it failed";
            correction = "the agent has the error";
        } else if (!role.equals(Assignment.QA) && inside.stream().anyMatch(TestFiles::holds)) {
            deviation = deviation.atLeast(Band.YELLOW, Category.STRUCTURAL);
            observed = "it wrote a test file";
            correction = "the original tests will be run too";
        } else if (!remit.writes().isEmpty() && !inside.stream().allMatch(declared)) {
            deviation = deviation.atLeast(Band.YELLOW, Category.STRUCTURAL);
            observed = "it wrote outside the unit's declared files";
            correction = "that will be reported as drift";
        }
        String expected = Words.line(description, 160)
                + (prediction.text().isBlank() ? "" : " → " + Words.line(prediction.text(), 160));
        return new Signal(step, remit.phase(), expected, observed, deviation, correction, "");
    }
}
