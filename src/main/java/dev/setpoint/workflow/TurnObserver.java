package dev.setpoint.workflow;

import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Prediction;
import dev.setpoint.control.Signal;
import dev.setpoint.control.Usage;
import dev.setpoint.workspace.Workspace;
import java.util.List;
import java.util.Optional;

/** Gives each tool call of a turn its control signal. */
final class TurnObserver implements Agent.Observer {
    private final Errand.Turn call;
    private final Workspace workspace;
    private final Witness.OfTurn witness;
    private int calls;
    private volatile boolean wrote;

    TurnObserver(Errand.Turn call, Workspace workspace, Witness.OfTurn witness) {
        this.call = call;
        this.workspace = workspace;
        this.witness = witness;
    }

    @Override
    public void tool(String description, List<String> files, boolean succeeded) {
        predicted(description, files, succeeded, Prediction.NONE);
    }

    @Override
    public Optional<Signal> predicted(
            String description, List<String> files, boolean succeeded, Prediction prediction) {
        String root = workspace.root() + "/";
        wrote |= !files.isEmpty();
        String step = call.key() + "/tool-" + ++calls;
        Signal signal = ToolSignal.of(
                step,
                call.role(),
                call.remit(),
                workspace.pool().secrets().redact(description.replace(root, "")),
                files.stream()
                        .map(file -> file.startsWith(root) ? file.substring(root.length()) : file)
                        .toList(),
                succeeded,
                new Prediction(workspace.pool().secrets().redact(prediction.text()), prediction.fails()));
        witness.note(step, new Note.Control(signal, false));
        return Optional.of(signal);
    }

    /** Whether any call so far tried to write a file. */
    boolean wrote() {
        return wrote;
    }

    @Override
    public void spent(Usage usage) {
        witness.spent(usage);
    }

    @Override
    public boolean exhausted() {
        return witness.exhausted();
    }
}
