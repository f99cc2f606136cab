package dev.setpoint.agent.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Pattern;

/** A request that brought no reply. Vendors share few status codes, so their words count too. */
record Failure(int status, String body, Optional<String> retryAfter) implements Outcome {
    /** The connection failed, or the stream did. */
    static final int NO_STATUS = 0;

    enum Cause {
        KEY,
        QUOTA,
        RATE,
        OVERFLOW,
        NO_TOOLS,
        NO_IMAGES,
        GARBLED_CALL,
        PASSING,
        LASTING
    }

    Cause cause() {
        if (status == 401 || status == 403 || says("API_KEY_INVALID")) {
            return Cause.KEY;
        }
        if (status == 402 || says("insufficient_quota|credit balance|usage limits|RequestsPerDay")) {
            return Cause.QUOTA;
        }
        if (status == 429 || says("rate_limit_error")) {
            return Cause.RATE;
        }
        if (status == 413
                || says(
                        "prompt is too long|context_length_exceeded|maximum context length|exceeds? (the )?(available )?context|input token count.*exceeds")) {
            return Cause.OVERFLOW;
        }
        if (says("does not support tools|requires --jinja|--enable-auto-tool-choice")) {
            return Cause.NO_TOOLS;
        }
        if (says("error parsing tool call|failed to parse tool call")) {
            return Cause.GARBLED_CALL;
        }
        if (status != 404 && says("\\bimage|multimodal")) {
            return Cause.NO_IMAGES;
        }
        return status == NO_STATUS || status == 408 || status >= 500 ? Cause.PASSING : Cause.LASTING;
    }

    private boolean says(String words) {
        return Pattern.compile(words, Pattern.CASE_INSENSITIVE).matcher(body).find();
    }

    /** How long the server asks to be left alone: in seconds or until a date, or as Gemini does, in the body. */
    Optional<Duration> delay() {
        String asked = retryAfter
                .orElseGet(() -> Json.lenient(body).findPath("retryDelay").asText())
                .strip();
        if (asked.matches("\\d{1,9}(\\.\\d+)?s?")) {
            return Optional.of(Duration.ofMillis((long) (1000 * Double.parseDouble(asked.replace("s", "")))));
        }
        try {
            return Optional.of(
                    Duration.between(Instant.now(), ZonedDateTime.parse(asked, DateTimeFormatter.RFC_1123_DATE_TIME)));
        } catch (DateTimeParseException none) {
            return Optional.empty();
        }
    }

    String message() {
        JsonNode error = Json.lenient(body).path("error");
        String said = error.isTextual() ? error.asText() : error.path("message").asText(body);
        return (status == NO_STATUS ? "" : "HTTP " + status + ": ") + said;
    }
}
