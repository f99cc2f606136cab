package dev.setpoint.control;

import java.util.List;

/** Every reason for which a run or command ends. Scripts rely on these names; docs/commands.md lists them. */
public enum Reason {
    CHECKS_PASS(Outcome.CONVERGED),

    APPROVED(Outcome.CONVERGED),
    SPECIFIED(Outcome.CONVERGED),

    STUCK(Outcome.NOT_CONVERGED),
    OSCILLATING(Outcome.NOT_CONVERGED),
    BLOCKED(Outcome.NOT_CONVERGED),
    AGENT_CRASHED(Outcome.NOT_CONVERGED),
    AGENT_TIMEOUT(Outcome.NOT_CONVERGED),
    CONTEXT_OVERFLOW(Outcome.NOT_CONVERGED),
    MAX_ATTEMPTS(Outcome.NOT_CONVERGED),
    MAX_ROUNDS(Outcome.NOT_CONVERGED),
    MAX_TURNS(Outcome.NOT_CONVERGED),
    MAX_TIME(Outcome.NOT_CONVERGED),
    MAX_COST(Outcome.NOT_CONVERGED),
    MAX_TOKENS(Outcome.NOT_CONVERGED),
    REJECTED(Outcome.NOT_CONVERGED),
    CHECK_FAILED(Outcome.NOT_CONVERGED),

    QUESTION(Outcome.WAITING),
    HOST_TURN(Outcome.WAITING),
    SPEC_READY(Outcome.WAITING),
    PLAN_READY(Outcome.WAITING),
    RED_SIGNAL(Outcome.WAITING),
    NEEDS_APPROVAL(Outcome.WAITING),
    USAGE_LIMIT(Outcome.WAITING),
    RATE_LIMIT(Outcome.WAITING),

    NOTHING_FAILS(Outcome.UNVERIFIED),
    NO_EVIDENCE(Outcome.UNVERIFIED),
    NO_VERDICT(Outcome.UNVERIFIED),

    USAGE(Outcome.ERROR),
    SETTINGS(Outcome.ERROR),
    REPOSITORY(Outcome.ERROR),
    NO_AGENT(Outcome.ERROR),
    NO_SANDBOX(Outcome.ERROR),
    CHECK_CANNOT_START(Outcome.ERROR),
    AUTHENTICATION(Outcome.ERROR),
    PROVIDER(Outcome.ERROR),
    ALREADY_RUNNING(Outcome.ERROR),
    APPLY_CONFLICT(Outcome.ERROR),
    GITHUB(Outcome.ERROR),
    REMOTE(Outcome.ERROR),
    ENTANGLED(Outcome.ERROR),
    NO_SERVER(Outcome.ERROR),
    NO_WORKER(Outcome.ERROR),
    STORE(Outcome.ERROR),
    STATE(Outcome.ERROR),
    INTERNAL(Outcome.ERROR),

    CANCELLED(Outcome.CANCELLED),
    SUPERSEDED(Outcome.CANCELLED);

    private final Outcome outcome;

    Reason(Outcome outcome) {
        this.outcome = outcome;
    }

    public Outcome outcome() {
        return outcome;
    }

    /** The exception that ends the work for this reason. The message names the cause and the fix. */
    public Halt halt(String message) {
        return new Halt(new Stop(this, message), List.of());
    }
}
