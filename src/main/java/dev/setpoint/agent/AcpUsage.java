package dev.setpoint.agent;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.control.Usage;

/** What an ACP agent has told of its turn's usage. */
final class AcpUsage {
    private Usage tokens = Usage.UNKNOWN;
    private double cost;

    /** A request has ended. The size of the context is what it took, and stands until the turn's total comes. */
    Usage update(JsonNode update) {
        tokens = tokens.plus(new Usage(update.path("used").asLong(), 0, 0, 0, false));
        if (update.at("/cost/currency").asText().equals("USD")) {
            cost = update.at("/cost/amount").asDouble();
        }
        return soFar();
    }

    Usage total(JsonNode usage) {
        long input = usage.path("inputTokens").asLong();
        long cached = usage.path("cachedReadTokens").asLong();
        long output = usage.path("outputTokens").asLong();
        // Some agents count cached tokens among the input, as their total shows.
        boolean included = usage.path("totalTokens").asLong() == input + output && cached <= input;
        Usage total = new Usage(
                input
                        - (included ? cached : 0)
                        + usage.path("cachedWriteTokens").asLong(),
                cached,
                output + usage.path("thoughtTokens").asLong(),
                0,
                false);
        // Some give only the last request as the total.
        tokens = total.tokens() >= tokens.tokens() ? total : tokens;
        return soFar();
    }

    /** A model whose price the agent doesn't know is reported as free. */
    private Usage soFar() {
        return new Usage(tokens.input(), tokens.cached(), tokens.output(), cost, cost > 0);
    }
}
