package dev.setpoint.temporal;

import com.google.common.base.Throwables;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.workflow.Witness;
import io.temporal.client.WorkflowFailedException;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import io.temporal.failure.TimeoutFailure;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Follows one step until it ends: passes on what its heartbeats say, and cancels it when the run wants that. */
final class Watch {
    private static final Duration FIRST_LOOK = Duration.ofSeconds(1);
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(2);

    /** A live worker answers a cancellation in a few seconds, and Ctrl-C must not wait for a dead one. */
    private static final Duration WIND_DOWN = Duration.ofSeconds(12);

    private final Link link;
    private final Fleet fleet;
    private final String id;
    private final Witness witness;
    private final Consumer<Pulse> heard;
    private final BooleanSupplier unwanted;

    Watch(Link link, Fleet fleet, String id, Witness witness, Consumer<Pulse> heard, BooleanSupplier unwanted) {
        this.link = link;
        this.fleet = fleet;
        this.id = id;
        this.witness = witness;
        this.heard = heard;
        this.unwanted = unwanted;
    }

    /** How a step ended. With neither a receipt nor a stop it was cancelled, or the server has forgotten it. */
    record End(Optional<Receipt> receipt, Optional<Stop> stop) {
        static final End NOTHING = new End(Optional.empty(), Optional.empty());

        static End of(Stop stop) {
            return new End(Optional.empty(), Optional.of(stop));
        }
    }

    End untilItEnds() {
        CompletableFuture<Receipt> result = link.result(id);
        long nextLook = System.currentTimeMillis() + FIRST_LOOK.toMillis();
        long giveUp = Long.MAX_VALUE;
        End ifCancelled = End.NOTHING;
        while (System.currentTimeMillis() < giveUp) {
            try {
                return new End(Optional.of(result.get(100, TimeUnit.MILLISECONDS)), Optional.empty());
            } catch (TimeoutException notYet) {
                // There is more to do than wait.
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw Halt.cancelled();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof WorkflowFailedException failed) {
                    return failed(failed).map(End::of).orElse(ifCancelled);
                }
                if (link.describe(id, witness).isEmpty()) {
                    return End.NOTHING;
                }
                result = link.result(id);
            }
            if (System.currentTimeMillis() >= nextLook) {
                ifCancelled = look().map(End::of).orElse(ifCancelled);
                nextLook = System.currentTimeMillis() + BETWEEN_LOOKS.toMillis();
            }
            if (giveUp == Long.MAX_VALUE && (ifCancelled.stop.isPresent() || unwanted.getAsBoolean())) {
                link.cancel(id, witness);
                giveUp = System.currentTimeMillis() + WIND_DOWN.toMillis();
            }
        }
        return ifCancelled;
    }

    /** Returns a stop if no worker will take the step. */
    private Optional<Stop> look() {
        Optional<Link.Standing> standing = link.describe(id, witness);
        standing.flatMap(Link.Standing::pulse).ifPresent(heard);
        Optional<Need> need = standing.flatMap(Link.Standing::need);
        if (standing.filter(Link.Standing::waiting).isPresent()) {
            return need.flatMap(wanted -> fleet.missing(wanted, witness));
        }
        need.ifPresent(fleet::met);
        return Optional.empty();
    }

    /** Nothing if it was only cancelled. */
    private Optional<Stop> failed(WorkflowFailedException failure) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof CanceledFailure) {
                return Optional.empty();
            }
            if (cause instanceof TimeoutFailure silence
                    && silence.getLastHeartbeatDetails().getSize() > 0) {
                heard.accept(silence.getLastHeartbeatDetails().get(0, Pulse.class));
            }
            if (cause instanceof ApplicationFailure refusal && refusal.getType().equals(Step.HALT)) {
                return Optional.of(refusal.getDetails().get(0, Stop.class));
            }
        }
        Throwable last = Throwables.getRootCause(failure);
        return Optional.of(new Stop(
                Reason.NO_WORKER,
                "No worker could finish " + id + ". "
                        + (last instanceof ApplicationFailure told
                                ? told.getOriginalMessage()
                                : last instanceof TimeoutFailure
                                        ? "The last one fell silent, or ran out of time."
                                        : "It was ended in Temporal.")
                        + "\nMend that, then resume."));
    }
}
