package dev.setpoint.service;

import dev.setpoint.control.Reason;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.journal.Tail;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps a run's state up with a journal that another process writes. No event is held on to. */
public final class Follower {
    private final RunFolder folder;
    private final Tail tail;
    private final Consumer<Event> listener;
    private final Consumer<CallLine> calls;
    private @Nullable RunState state;

    /** Tool calls go to {@code calls}, and every other event to {@code listener}. */
    public Follower(RunFolder folder, Consumer<Event> listener, Consumer<CallLine> calls) {
        this.calls = calls;
        this.folder = folder;
        this.tail = new Tail(folder);
        this.listener = listener;
    }

    /** With all that has been written by now. */
    public RunState state() throws IOException {
        try {
            tail.read(this::skim, this::accept);
        } catch (IllegalArgumentException unknown) {
            throw Reason.STATE.halt(
                    "Run " + folder.id()
                            + " was recorded in a form that this Setpoint can't read. Its branch is intact; start anew with --fresh.");
        }
        return state == null ? new RunState(folder, List.of()) : state;
    }

    /** Whether lines that it has read are gone, as they are once a damaged journal is mended. */
    public boolean overtaken() {
        return folder.journal().toFile().length() < tail.offset();
    }

    private boolean skim(String line) {
        CallLine call = CallLine.of(line).orElse(null);
        if (call == null || state == null) {
            return false;
        }
        state.reach(call.at());
        calls.accept(call);
        return true;
    }

    private void accept(Event event) {
        if (state == null) {
            state = new RunState(folder, List.of(event));
        } else {
            state.accept(event);
        }
        listener.accept(event);
    }
}
