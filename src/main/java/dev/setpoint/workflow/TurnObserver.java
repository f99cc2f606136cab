package dev.setpoint.workflow;

import dev.setpoint.agent.Agent;
import dev.setpoint.control.Budget;
import dev.setpoint.control.Deviation;
import dev.setpoint.control.Deviation.Band;
import dev.setpoint.control.Deviation.Category;
import dev.setpoint.control.Signal;
import dev.setpoint.control.Usage;
import dev.setpoint.control.Words;
import dev.setpoint.sensor.integrity.TestFiles;
import dev.setpoint.workspace.Workspace;
import java.util.List;
import java.util.function.Consumer;

/** Gives each tool call of a turn its control signal, from what can be seen without measuring, and watches the budget. */
final class TurnObserver implements Agent.Observer {
    private final Steps steps;
    private final RunState state;
    private final Budget budget;
    private final String key;
    private final Workspace workspace;
    private final Consumer<Usage> record;
    private int calls;

    TurnObserver(Steps steps, RunState state, Budget budget, String key, Workspace workspace, Consumer<Usage> record) {
        this.steps = steps;
        this.state = state;
        this.budget = budget;
        this.key = key;
        this.workspace = workspace;
        this.record = record;
    }

    @Override
    public void tool(String description, List<String> files, boolean succeeded) {
        String root = workspace.root() + "/";
        List<String> outside = files.stream()
                .filter(file -> file.startsWith("/") && !file.startsWith(root) && !file.startsWith("/tmp/"))
                .toList();
        boolean test = files.stream()
                .anyMatch(file -> file.startsWith(root) && TestFiles.holds(file.substring(root.length())));
        Deviation deviation = Deviation.NONE;
        String observed = "it succeeded";
        String correction = "none";
        if (!outside.isEmpty()) {
            deviation = new Deviation(1, Category.STRUCTURAL, Band.RED);
            observed = "it aimed outside the workspace";
            correction = "only the workspace is kept";
        } else if (!succeeded) {
            // Running a failing test is how work starts, so one failed call is no reason to stop.
            deviation = deviation.atLeast(Band.YELLOW, Category.FUNCTIONAL);
            observed = "it failed";
            correction = "the agent has the error";
        } else if (test) {
            deviation = deviation.atLeast(Band.YELLOW, Category.STRUCTURAL);
            observed = "it wrote a test file";
            correction = "the original tests will be run too";
        }
        String step = key + "/tool-" + ++calls;
        String expected = Words.line(workspace.pool().secrets().redact(description.replace(root, "")), 160);
        steps.note(
                step,
                new Note.Control(new Signal(step, "execution", expected, observed, deviation, correction, ""), false));
    }

    @Override
    public void spent(Usage usage) {
        record.accept(usage);
    }

    @Override
    public boolean exhausted() {
        Budget.Spent spent = state.spentByNow();
        // The turn under way is counted already, and may finish.
        return budget.exhaustedBy(new Budget.Spent(0, spent.millis(), spent.usage()))
                .isPresent();
    }
}
