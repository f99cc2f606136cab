package dev.setpoint.agent.api;

import static java.util.Objects.requireNonNullElse;

import dev.langchain4j.data.message.AiMessage;
import org.jspecify.annotations.Nullable;

/** What the model said. {@code why} is its reason for stopping, in its own or its vendor's words. */
record Reply(AiMessage message, Finish finish, String why, Count count) implements Outcome {
    enum Finish {
        WHOLE,
        TRUNCATED,
        REFUSED,
        /** The server could not read the model's tool call. */
        GARBLED,
        WINDOW_FULL;

        static Finish of(String word) {
            return switch (word) {
                case "max_tokens", "length", "MAX_TOKENS" -> TRUNCATED;
                case "refusal", "content_filter", "SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII" ->
                    REFUSED;
                case "MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL" -> GARBLED;
                case "model_context_window_exceeded" -> WINDOW_FULL;
                default -> WHOLE;
            };
        }
    }

    static Reply of(@Nullable AiMessage message, Finish finish, String why, Count count) {
        return new Reply(message == null ? AiMessage.from("") : message, finish, why, count);
    }

    String text() {
        return requireNonNullElse(message.text(), "").strip();
    }
}
