package dev.setpoint.workflow;

import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Assignment;
import dev.setpoint.agent.Cast;
import dev.setpoint.control.Usage;
import dev.setpoint.journal.Journal;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.List;

/**
 * A turn that has been handed to the user's own agent, which works in their checkout.
 *
 * @param checkout the tree that the checkout held when it was handed over
 */
public record HostTurn(String key, Note.Turn turn, Remit remit, String checkout) {
    /** Whether it is a review, which the host must leave to a fresh helper. */
    public boolean forHelper() {
        return turn.role().endsWith(Cast.REVIEWER);
    }

    /** Records the turn as taken, with the checkout as it is {@code now}. The workflow finds it when it next runs. */
    public void finish(Journal journal, Store store, String answer, String now) throws IOException {
        String from = turn.from().tree();
        String tree = turn.role().equals(Assignment.EXECUTOR) ? now : from;
        if (turn.role().equals(Assignment.QA)) {
            // What the host has yet to put back is no test of QA's.
            tree = store.edit(from, store.changes(checkout, now));
        }
        journal.note(
                key + Turns.NOTE,
                turn.kind(),
                turn.with(
                        forHelper() && !now.equals(checkout) && !now.equals(from)
                                ? Answer.ofWriter(Usage.UNKNOWN)
                                : new Answer(Answer.Ending.DONE, answer, Usage.UNKNOWN),
                        tree));
    }

    /** Records the signal of a tool call that the host's hooks saw. */
    public void observed(Journal journal, int number, String description, List<String> files, boolean succeeded) {
        String step = key + "/tool-" + number;
        Note signal = ToolSignal.of(step, turn.role(), remit, description, files, succeeded);
        journal.note(step, signal.kind(), signal);
    }
}
