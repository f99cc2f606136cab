package dev.setpoint.service;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Journal;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.Request;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** What a run hands to its successor when its own journal can't be replayed. */
final class Succession {
    private Succession() {}

    /** The same goal, start and checks, with the work, guidance and spending so far. */
    static Request request(RunState run) {
        Request old = run.request();
        List<String> guidance = Stream.concat(
                        old.inherited().guidance().stream(),
                        run.replies().stream().map(Event.Replied::text))
                .filter(text -> !text.isEmpty())
                .toList();
        // A turn that was cut short has the newest work, though nothing has measured it.
        String tree = run.turns().values().stream()
                .reduce((first, second) -> second)
                .filter(turn ->
                        !turn.answer().ending().spendsAttempt() && !turn.tree().isEmpty())
                .map(Note.Turn::tree)
                .orElse(run.work());
        return new Request(
                old.goal(),
                old.checkout(),
                old.start(),
                old.checks(),
                new Request.Inheritance(
                        run.folder().id(),
                        run.spent(),
                        run.attempts(),
                        tree.equals(old.start().tree()) ? "" : tree,
                        guidance));
    }

    /** Copies the baseline's readings and the person's approvals. Like any step's, they answer only the same request. */
    static void handOver(RunState run, Journal from, Journal to) throws IOException {
        for (Event event : from.events()) {
            if (event instanceof Event.Finished finished && finished.key().startsWith("start/")) {
                to.finish(finished.key(), finished.request(), Journal.value(run.folder(), finished, JsonNode.class));
            } else if (event instanceof Event.Replied reply && reply.key().startsWith("approval/")) {
                to.append(new Event.Replied(
                        System.currentTimeMillis(), reply.key(), reply.verb(), reply.text(), reply.by()));
            }
        }
    }
}
