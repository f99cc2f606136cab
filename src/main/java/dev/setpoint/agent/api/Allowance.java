package dev.setpoint.agent.api;

import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Answer;
import dev.setpoint.control.Usage;
import dev.setpoint.control.Words;
import dev.setpoint.workspace.Pool;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** What a turn has spent, and whether it may go on. */
final class Allowance {
    static final Duration POLL = Duration.ofMillis(50);

    private final Duration timeout;
    private final long began = System.nanoTime();
    private final Pool pool;
    private final Agent.Observer observer;
    private final Optional<Price> price;
    private Usage spent;

    Allowance(Duration timeout, Pool pool, Agent.Observer observer, Optional<Price> price) {
        this.timeout = timeout;
        this.pool = pool;
        this.observer = observer;
        this.price = price;
        this.spent = price.isPresent() ? Usage.NONE : Usage.UNKNOWN;
    }

    Usage spent() {
        return spent;
    }

    void charge(Count count) {
        double cost = price.map(known -> known.of(count.fresh(), count.written(), count.read(), count.answered()))
                .orElse(0.0);
        spent = spent.plus(
                new Usage(count.fresh() + count.written(), count.read(), count.answered(), cost, price.isPresent()));
        observer.spent(spent);
    }

    Duration left() {
        return timeout.minusNanos(System.nanoTime() - began);
    }

    /** Ends the turn if it is cancelled, or its time or the run's budget is gone. */
    void check() {
        if (pool.cancelled() || observer.exhausted() || Thread.currentThread().isInterrupted()) {
            throw new Ended(Answer.Ending.INTERRUPTED, "");
        }
        if (left().isNegative()) {
            throw new Ended(
                    Answer.Ending.TIMED_OUT, "it was stopped after " + Words.duration(timeout.toMillis()) + ".");
        }
    }

    void pause(Duration time) {
        for (long end = System.nanoTime() + time.toNanos(); System.nanoTime() - end < 0; check()) {
            LockSupport.parkNanos(POLL.toNanos());
        }
    }
}
