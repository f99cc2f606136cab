package dev.setpoint.agent.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiStreamingChatModel;
import dev.langchain4j.model.ollama.OllamaStreamingChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.setpoint.journal.Json;
import java.util.Map;

/** One model on one server, and how its vendor's protocol is spoken. */
record Endpoint(Provider provider, String name, String address, String key, int window, int mostOutput) {

    /** Thinking is asked back because Anthropic and Gemini refuse a history whose signatures are gone. */
    StreamingChatModel client(HttpClientBuilder http) {
        String someKey = key.isEmpty() ? "none" : key;
        return switch (provider) {
            case ANTHROPIC ->
                AnthropicStreamingChatModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(address.replaceFirst("/v1$", "") + "/v1/")
                        .apiKey(someKey)
                        .modelName(name)
                        .maxTokens(mostOutput)
                        .cacheSystemMessages(true)
                        .cacheAutomatically(true)
                        .returnThinking(true)
                        .sendThinking(true)
                        .build();
            case OPENAI ->
                OpenAiStreamingChatModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(address)
                        .apiKey(someKey)
                        .modelName(name)
                        .maxCompletionTokens(mostOutput)
                        .build();
            case GEMINI ->
                GoogleAiGeminiStreamingChatModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(address.replaceFirst("/v1beta$", "") + "/v1beta")
                        .apiKey(someKey)
                        .modelName(name)
                        .maxOutputTokens(mostOutput)
                        .returnThinking(true)
                        .sendThinking(true)
                        .build();
            // Left to itself, Ollama drops the start of a prompt that doesn't fit, and says nothing.
            case OLLAMA ->
                OllamaStreamingChatModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(address)
                        .customHeaders(
                                key.isEmpty() ? Map.<String, String>of() : Map.of("Authorization", "Bearer " + key))
                        .modelName(name)
                        .numCtx(window)
                        .numPredict(mostOutput)
                        .truncate(false)
                        .build();
        };
    }

    /** Gemini wants the results of parallel calls in one content, and LangChain4j gives each its own. */
    String mended(String body) {
        if (provider != Provider.GEMINI) {
            return body;
        }
        JsonNode request = Json.lenient(body);
        ArrayNode contents = request.withArrayProperty("contents");
        for (int i = contents.size() - 1; i > 0; i--) {
            if (isResult(contents.get(i)) && isResult(contents.get(i - 1))) {
                contents.get(i - 1)
                        .withArrayProperty("parts")
                        .addAll(contents.remove(i).withArrayProperty("parts"));
            }
        }
        return request.toString();
    }

    private static boolean isResult(JsonNode content) {
        return content.at("/parts/0").has("functionResponse");
    }

    /** Why the model stopped, in the vendor's word, if this event of a stream says so. */
    String finish(JsonNode event) {
        return switch (provider) {
            case ANTHROPIC -> event.at("/delta/stop_reason").asText("");
            case OPENAI -> event.at("/choices/0/finish_reason").asText("");
            case GEMINI ->
                event.at("/promptFeedback/blockReason").isTextual()
                        ? "SAFETY"
                        : event.at("/candidates/0/finishReason").asText("");
            case OLLAMA ->
                event.path("done").asBoolean() ? event.path("done_reason").asText("stop") : "";
        };
    }

    @Override
    public String toString() {
        return provider.prefix() + name + " at " + address;
    }
}
