package dev.setpoint.control;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/**
 * What a whole run may spend, across resumes.
 *
 * @param tokens 0 for none of the user's choosing
 */
public record Budget(int turns, Duration time, double cost, long tokens) {
    /** Binds in place of the cost limit once a turn's price is unknown. */
    public static final long UNPRICED_TOKENS = 50_000_000;

    /** What a run has spent. */
    public record Spent(int turns, long millis, Usage usage) {
        public static final Spent NOTHING = new Spent(0, 0, Usage.NONE);

        public String summary() {
            String tokens = usage.tokens() == 0 && !usage.priced()
                    ? "tokens unknown"
                    : String.format(Locale.ROOT, "%,d tokens", usage.tokens());
            String cost = usage.priced()
                    ? Words.dollars(usage.cost())
                    : usage.cost() > 0 ? "at least " + Words.dollars(usage.cost()) : "cost unknown";
            return String.join(" · ", Words.count(turns, "turn"), Words.duration(millis), tokens, cost);
        }
    }

    /** Why no further turn may start, if so. */
    public Optional<Stop> exhaustedBy(Spent spent) {
        Usage usage = spent.usage();
        if (spent.turns() >= turns) {
            return reached(Reason.MAX_TURNS, Words.count(turns, "turn"));
        }
        if (spent.millis() >= time.toMillis()) {
            return reached(Reason.MAX_TIME, Words.duration(time.toMillis()));
        }
        if (usage.cost() >= cost) {
            return reached(Reason.MAX_COST, Words.dollars(cost));
        }
        long mostTokens = tokensFor(usage);
        return usage.tokens() >= mostTokens
                ? reached(Reason.MAX_TOKENS, Words.count(mostTokens, "token"))
                : Optional.empty();
    }

    /** The cap on tokens that binds after {@code usage}; {@link Long#MAX_VALUE} if none does. */
    public long tokensFor(Usage usage) {
        return tokens > 0 ? tokens : usage.priced() ? Long.MAX_VALUE : UNPRICED_TOKENS;
    }

    private static Optional<Stop> reached(Reason reason, String limit) {
        return Optional.of(new Stop(reason, "The budget of " + limit + " is spent."));
    }
}
