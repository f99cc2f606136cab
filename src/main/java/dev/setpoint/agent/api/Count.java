package dev.setpoint.agent.api;

import static java.util.Objects.requireNonNullElse;

import dev.langchain4j.model.anthropic.AnthropicTokenUsage;
import dev.langchain4j.model.googleai.GoogleAiGeminiTokenUsage;
import dev.langchain4j.model.openai.OpenAiTokenUsage;
import dev.langchain4j.model.output.TokenUsage;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of one request, none counted twice.
 *
 * @param written to a cache, where that has a price of its own
 * @param read from a cache
 * @param answered thinking included
 */
record Count(long fresh, long written, long read, long answered) {
    static final int CHARACTERS_PER_TOKEN = 4;

    /** Nothing if the server told none. Anthropic counts cached tokens beside the input, and the others within it. */
    static Optional<Count> of(@Nullable TokenUsage usage) {
        if (usage == null || usage.inputTokenCount() == null) {
            return Optional.empty();
        }
        long input = usage.inputTokenCount();
        long output = orZero(usage.outputTokenCount());
        if (usage instanceof AnthropicTokenUsage own) {
            return Optional.of(new Count(
                    input, orZero(own.cacheCreationInputTokens()), orZero(own.cacheReadInputTokens()), output));
        }
        long read = 0;
        if (usage instanceof OpenAiTokenUsage own && own.inputTokensDetails() != null) {
            read = orZero(own.inputTokensDetails().cachedTokens());
        } else if (usage instanceof GoogleAiGeminiTokenUsage own) {
            read = orZero(own.cachedContentTokenCount());
            output += orZero(own.thoughtsTokenCount());
        }
        return Optional.of(new Count(input - read, 0, read, output));
    }

    private static long orZero(@Nullable Integer count) {
        return requireNonNullElse(count, 0);
    }

    long total() {
        return fresh + written + read + answered;
    }
}
