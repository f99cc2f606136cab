package dev.setpoint.workflow;

import static java.util.stream.Collectors.toSet;

import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Assignment;
import dev.setpoint.agent.Cast;
import dev.setpoint.agent.Prediction;
import dev.setpoint.control.Usage;
import dev.setpoint.journal.Journal;
import dev.setpoint.workspace.Change;
import dev.setpoint.workspace.Snapshot;
import dev.setpoint.workspace.Store;
import dev.setpoint.workspace.View;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A turn that has been handed to the user's own agent, which works in their checkout.
 *
 * @param checkout the tree that the checkout held when it was handed over
 * @param kept the files that were changed between steps, now or earlier: the user's, and never to be undone
 */
public record HostTurn(String key, Note.Turn turn, Remit remit, String checkout, List<String> kept) {
    /** {@code left} is the tree that the host's last turn left, if it has had one. */
    static HostTurn of(Store store, Call call, Note.Turn turn, Optional<String> left, List<String> keptSoFar)
            throws IOException {
        String checkout = Snapshot.ofCheckout(store).tree();
        Stream<String> since = store.changes(left.orElse(turn.from().tree()), checkout).stream()
                .map(Change::path);
        return new HostTurn(
                call.key(),
                turn,
                call.remit(),
                checkout,
                Stream.concat(keptSoFar.stream(), since).distinct().toList());
    }

    /** Whether it is a review, which the host must leave to a fresh helper. */
    public boolean forHelper() {
        return turn.role().endsWith(Cast.REVIEWER);
    }

    /**
     * What must change in a checkout that holds {@code now} for this step to start from it. For a review, that is every file
     * of the work under review, whoever changed it since.
     */
    public List<Change> undo(Store store, String now) throws IOException {
        View from = turn.from();
        Set<String> reviewed = !forHelper() || from.head().isEmpty()
                ? Set.of()
                : store.changes(from.head(), from.tree()).stream()
                        .map(Change::path)
                        .collect(toSet());
        Set<String> since =
                store.changes(checkout, now).stream().map(Change::path).collect(toSet());
        return store.changes(now, from.tree()).stream()
                .filter(change -> reviewed.contains(change.path())
                        || remit.locked().contains(change.path())
                        || !(kept.contains(change.path()) || since.contains(change.path())))
                .toList();
    }

    /** Records the turn as taken, with the checkout as it is {@code now}. The workflow finds it when it next runs. */
    public void finish(Journal journal, Store store, String answer, String now) throws IOException {
        String from = turn.from().tree();
        String tree = turn.role().equals(Assignment.EXECUTOR) ? now : from;
        if (turn.role().equals(Assignment.QA)) {
            // What was in the checkout already is no test of QA's.
            tree = store.edit(from, store.changes(checkout, now));
        }
        journal.note(
                key + Turns.NOTE, turn.kind(), turn.with(new Answer(Answer.Ending.DONE, answer, Usage.UNKNOWN), tree));
    }

    /** Records the signal of a tool call that the host's hooks saw. */
    public void observed(Journal journal, int number, String description, List<String> files, boolean succeeded) {
        String step = key + "/tool-" + number;
        Note signal = new Note.Control(
                ToolSignal.of(step, turn.role(), remit, description, files, succeeded, Prediction.NONE), false);
        journal.note(step, signal.kind(), signal);
    }
}
