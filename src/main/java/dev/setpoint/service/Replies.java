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
import java.util.Set;
import java.util.stream.Stream;

/** Which of a stopped run's steps a person's command finishes. */
public final class Replies {
    /** What the user says goes into every later brief, uncut, and can't be taken back. */
    static final int LONGEST = 20_000;

    private static final Set<Reason> NEED_A_FLAG =
            Set.of(Reason.MAX_ATTEMPTS, Reason.MAX_TURNS, Reason.MAX_TIME, Reason.MAX_COST, Reason.MAX_TOKENS);

    private Replies() {}

    /** The step that an answer, an approval or a rejection would finish. */
    public static Optional<Halt.Wait> meant(RunState run, Verb verb) {
        // Where several units have stopped, an answer is for the one that asked.
        return waits(run).stream()
                .filter(wait -> verb == Verb.ANSWER
                        ? wait.key().endsWith("/hold")
                        : verb != Verb.RESUME && wait.stop().reason() == Reason.NEEDS_APPROVAL)
                .min(Comparator.comparing(wait -> wait.stop().reason() != Reason.QUESTION));
    }

    /** Whether to resume without a word would get the run any further. */
    public static boolean resumable(RunState run) {
        return run.ended()
                        .filter(end -> NEED_A_FLAG.contains(end.stop().reason()))
                        .isEmpty()
                && (waits(run).isEmpty() || waits(run).stream().anyMatch(Replies::lifts));
    }

    private static boolean lifts(Halt.Wait wait) {
        return !needsWords(wait) && wait.stop().reason() != Reason.HOST_TURN;
    }

    private static List<Halt.Wait> waits(RunState run) {
        return run.ended().map(Event.Ended::waits).orElse(List.of());
    }

    /** {@code by} says how the reply arrived. */
    static List<Event.Replied> to(RunState run, Verb verb, String text, String by) {
        if (text.length() > LONGEST) {
            throw Reason.USAGE.halt(
                    "A reply has at most " + LONGEST + " characters, and this has " + text.length() + ". Shorten it.");
        }
        List<Halt.Wait> waits = waits(run);
        Optional<Halt.Wait> meant = meant(run, verb);
        if (meant.isEmpty() && verb != Verb.RESUME) {
            throw Reason.USAGE.halt("Run " + run.folder().id() + " is not waiting for "
                    + (verb == Verb.ANSWER ? "an answer" : "an approval") + ". `setpoint status` says what it needs.");
        }
        long now = System.currentTimeMillis();
        return Stream.concat(
                        meant.stream().map(wait -> new Event.Replied(now, wait.key(), verb, text, by)),
                        waits.stream()
                                .filter(wait -> lifts(wait)
                                        && (verb == Verb.RESUME || !wait.key().endsWith("/hold")))
                                .map(wait -> new Event.Replied(now, wait.key(), Verb.RESUME, "", by)))
                .toList();
    }

    private static boolean needsWords(Halt.Wait wait) {
        return (wait.stop().reason() == Reason.QUESTION && !Interview.asks(wait))
                || wait.stop().reason() == Reason.NEEDS_APPROVAL;
    }
}
