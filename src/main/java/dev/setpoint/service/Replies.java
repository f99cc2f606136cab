package dev.setpoint.service;

import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Event.Replied.Verb;
import dev.setpoint.workflow.Interview;
import dev.setpoint.workflow.RunState;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which of a stopped run's steps a person's command finishes. */
final class Replies {
    private Replies() {}

    /** {@code by} says how the reply arrived. */
    static List<Event.Replied> to(RunState run, Verb verb, String text, String by) {
        List<Halt.Wait> waits = run.ended().map(Event.Ended::waits).orElse(List.of());
        // Where several units have stopped, an answer is for the one that asked.
        Optional<Halt.Wait> meant = waits.stream()
                .filter(wait -> verb == Verb.ANSWER
                        ? wait.key().endsWith("/hold")
                        : verb != Verb.RESUME && wait.stop().reason() == Reason.NEEDS_APPROVAL)
                .min(Comparator.comparing(wait -> wait.stop().reason() != Reason.QUESTION));
        if (meant.isEmpty() && verb != Verb.RESUME) {
            throw Reason.USAGE.halt("Run " + run.folder().id() + " is not waiting for "
                    + (verb == Verb.ANSWER ? "an answer" : "an approval") + ". `setpoint status` says what it needs.");
        }
        long now = System.currentTimeMillis();
        return Stream.concat(
                        meant.stream().map(wait -> new Event.Replied(now, wait.key(), verb, text, by)),
                        waits.stream()
                                .filter(wait -> !needsWords(wait)
                                        && wait.stop().reason() != Reason.HOST_TURN
                                        && (verb == Verb.RESUME || !wait.key().endsWith("/hold")))
                                .map(wait -> new Event.Replied(now, wait.key(), Verb.RESUME, "", by)))
                .toList();
    }

    private static boolean needsWords(Halt.Wait wait) {
        return (wait.stop().reason() == Reason.QUESTION && !Interview.asks(wait))
                || wait.stop().reason() == Reason.NEEDS_APPROVAL;
    }
}
