package dev.setpoint.agent.api;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** US dollars for a million tokens. */
public record Price(double input, double cached, double output) {
    private static final Pattern WRITTEN =
            Pattern.compile(String.join("[, ]+", Collections.nCopies(3, "\\$?(\\d{1,6}(?:\\.\\d+)?)")));

    /** Anthropic's list prices. A price that depends on the size of the prompt is left unknown. */
    private static final Map<String, Price> LISTED = Map.of(
            "anthropic/claude-opus-5-5", new Price(4, 0.2, 20),
            "anthropic/claude-opus-5", new Price(5, 0.5, 25),
            "anthropic/claude-sonnet-5-5", new Price(2, 0.1, 10),
            "anthropic/claude-sonnet-4-6", new Price(3, 0.3, 15),
            "anthropic/claude-haiku-4-5", new Price(1, 0.1, 5));

    /** What writing to Anthropic's five-minute cache costs, as a multiple of plain input. */
    private static final double CACHE_WRITE = 1.25;

    /** Reads "input, cached, output". */
    public static Optional<Price> read(String text) {
        return Optional.of(WRITTEN.matcher(text.strip()))
                .filter(Matcher::matches)
                .map(parts -> new Price(
                        Double.parseDouble(parts.group(1)),
                        Double.parseDouble(parts.group(2)),
                        Double.parseDouble(parts.group(3))));
    }

    static Optional<Price> of(String model, Map<String, String> usersOwn) {
        return read(usersOwn.getOrDefault(model, "")).or(() -> Optional.ofNullable(LISTED.get(model)));
    }

    double of(long fresh, long written, long read, long answered) {
        return ((fresh + CACHE_WRITE * written) * input + read * cached + answered * output) / 1e6;
    }
}
