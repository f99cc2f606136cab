package dev.setpoint.agent;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Usage;
import dev.setpoint.control.Words;
import dev.setpoint.workspace.Job;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a turn ended.
 *
 * @param text what the agent said, or what went wrong
 */
public record Answer(Ending ending, String text, Usage usage) {

    public enum Ending {
        DONE(null, true),
        CRASHED(Reason.AGENT_CRASHED, true),
        TIMED_OUT(Reason.AGENT_TIMEOUT, true),
        OVERFLOW(Reason.CONTEXT_OVERFLOW, true),
        USAGE_LIMIT(Reason.USAGE_LIMIT, false),
        RATE_LIMIT(Reason.RATE_LIMIT, false),
        AUTHENTICATION(Reason.AUTHENTICATION, false),
        PROVIDER(Reason.PROVIDER, false),
        /** Setpoint stopped it, or was itself killed. */
        INTERRUPTED(null, false);

        private final @Nullable Reason reason;
        private final boolean spendsAttempt;

        Ending(@Nullable Reason reason, boolean spendsAttempt) {
            this.reason = reason;
            this.spendsAttempt = spendsAttempt;
        }

        /** False where the agent was stopped through no fault of its own. */
        public boolean spendsAttempt() {
            return spendsAttempt;
        }

        /** In words for the user, from what the agent {@code said}. {@code logIn} tells how to mend a refused login. */
        public String told(String client, String logIn, String said) {
            return switch (this) {
                case DONE, INTERRUPTED -> said;
                case AUTHENTICATION ->
                    client + "'s key or login was refused (" + Words.line(said, 200) + "). " + logIn + ", then resume.";
                case USAGE_LIMIT ->
                    client + " reached its usage limit: " + Words.line(said, 300) + " No attempt was spent.";
                case RATE_LIMIT ->
                    client + " is being rate-limited (" + Words.line(said, 200)
                            + "). No attempt was spent; resume in a minute or two.";
                case PROVIDER ->
                    client + " could not use its model (" + Words.line(said, 300)
                            + "). No attempt was spent; check the model and the connection, then resume.";
                case OVERFLOW -> client + " ran out of context.";
                case CRASHED, TIMED_OUT -> client + " failed: " + Words.line(said, 300);
            };
        }
    }

    /** What went wrong, or why the agent gave up or stopped to ask. */
    public Optional<Stop> trouble() {
        Matcher plea = Pattern.compile("(?ms)^(?:\\*\\*)?(BLOCKED|ASK):(?:\\*\\*)?(.*)")
                .matcher(text);
        if (!ending.spendsAttempt || !plea.find()) {
            return Optional.ofNullable(ending.reason).map(reason -> new Stop(reason, text));
        }
        String why = Words.head(plea.group(2).strip(), 2000);
        return Optional.of(
                plea.group(1).equals("ASK")
                        ? new Stop(Reason.QUESTION, "The agent asks: " + why)
                        : new Stop(Reason.BLOCKED, "The agent gave up: " + why));
    }

    /** A turn that the provider refused outright cost nothing, and is not counted. */
    public boolean counts() {
        return ending.spendsAttempt || ending == Ending.INTERRUPTED || usage.tokens() > 0;
    }

    /** In place of the answer of a reviewer that tried to change what it judged. */
    public static Answer ofWriter(Usage usage) {
        return new Answer(Ending.CRASHED, "The reviewer tried to write files, so its verdict is void.", usage);
    }

    /** The answer of a process that did not exit cleanly. */
    static Answer of(Job.Exit exit, String complaint, Assignment assignment, Usage usage) {
        if (exit.abandoned()) {
            return new Answer(Ending.INTERRUPTED, "", usage);
        }
        if (exit.timedOut()) {
            return new Answer(
                    Ending.TIMED_OUT,
                    "The agent was stopped after "
                            + Words.duration(assignment.timeout().toMillis()) + ".",
                    usage);
        }
        String said = Words.tail(complaint.strip(), 500);
        return new Answer(
                Ending.CRASHED, "The agent exited with " + exit.code() + (said.isEmpty() ? "." : ": " + said), usage);
    }
}
