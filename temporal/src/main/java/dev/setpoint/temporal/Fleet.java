package dev.setpoint.temporal;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.Witness;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Tells a step that waits for a busy worker from one that waits for none. */
final class Fleet {
    private static final Duration BETWEEN_CALLS = Duration.ofSeconds(5);

    /** For a need that has been met before: its workers may be restarting, or finding a restarted server. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Link link;
    private final Map<Need, Call> calls = new HashMap<>();
    private final Map<Need, Long> lastMet = new HashMap<>();
    private final Map<Need, Long> missedSince = new HashMap<>();

    private record Call(long at, CompletableFuture<Verdict> verdict) {}

    private record Verdict(long at, boolean answered) {}

    Fleet(Link link) {
        this.link = link;
    }

    synchronized void met(Need need) {
        lastMet.put(need, System.currentTimeMillis());
        missedSince.remove(need);
    }

    /** Waits for the answer. */
    boolean meets(Need need, Witness witness) {
        return call(need, witness).verdict.join().answered;
    }

    /** For a step that waits. Returns at once, with the ending of the run if there is no point in waiting on. */
    synchronized Optional<Stop> missing(Need need, Witness witness) {
        Call call = call(need, witness);
        Long met = lastMet.get(need);
        if (!call.verdict.isDone() || (met != null && met >= call.at)) {
            return Optional.empty();
        }
        if (call.verdict.join().answered) {
            met(need);
            return Optional.empty();
        }
        String none = "No worker with " + need.inWords() + " answers on the task queue " + need.queue() + ".";
        long since = missedSince.computeIfAbsent(need, _ -> call.at);
        if (met != null && System.currentTimeMillis() - since < PATIENCE.toMillis()) {
            witness.note(
                    "fleet/" + need.name() + "/" + since,
                    new Note.Notice(
                            none + " The run waits for one, for up to " + Words.duration(PATIENCE.toMillis()) + "."));
            return Optional.empty();
        }
        return Optional.of(new Stop(
                Reason.NO_WORKER,
                none + " Start one with `setpoint worker` and this run's --temporal and --store, then resume."));
    }

    private synchronized Call call(Need need, Witness witness) {
        long now = System.currentTimeMillis();
        Call last = calls.get(need);
        if (last == null || (last.verdict.isDone() && now - last.verdict.join().at > BETWEEN_CALLS.toMillis())) {
            // A call that failed says nothing about the workers.
            last = new Call(
                    now,
                    link.rollCall(need, witness)
                            .handle((answered, failure) ->
                                    new Verdict(System.currentTimeMillis(), failure != null || answered)));
            calls.put(need, last);
        }
        return last;
    }
}
