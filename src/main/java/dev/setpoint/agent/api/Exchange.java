package dev.setpoint.agent.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEvent;
import dev.langchain4j.http.client.sse.ServerSentEventContext;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One request and its streamed reply. It stands in for LangChain4j's HTTP client, which hides a refusal's headers and
 * takes a stream that was cut for a whole one.
 */
final class Exchange implements HttpClient, HttpClientBuilder, StreamingChatResponseHandler {
    private static final Duration CONNECT = Duration.ofSeconds(15);
    private static final int LONGEST_COMPLAINT = 64 * 1024;
    /** It follows no redirect, so a key goes only to the address that the user gave. */
    private static final java.net.http.HttpClient HTTP = java.net.http.HttpClient.newBuilder()
            .version(java.net.http.HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT)
            .build();

    private final Endpoint endpoint;
    private final StringBuilder refusal = new StringBuilder();
    private volatile InputStream stream = InputStream.nullInputStream();
    private volatile long heard = System.nanoTime();
    private volatile long sent;
    private final AtomicInteger events = new AtomicInteger();
    private String finish = "";
    private String error = "the stream ended early";
    private @Nullable Failure failure;
    private @Nullable ChatResponse response;

    Exchange(Endpoint endpoint) {
        this.endpoint = endpoint;
    }

    /** Returns once the reply has ended, in whatever way. */
    Outcome perform(ChatRequest request) {
        endpoint.client(this).chat(request, this);
        if (failure != null) {
            return failure;
        }
        Reply.Finish how = refusal.isEmpty() ? Reply.Finish.of(finish) : Reply.Finish.REFUSED;
        if (finish.isEmpty() || (response == null && how == Reply.Finish.WHOLE)) {
            return new Failure(Failure.NO_STATUS, error, Optional.empty());
        }
        return Reply.of(
                response == null ? null : response.aiMessage(),
                how,
                refusal.isEmpty() ? finish : refusal.toString(),
                Count.of(response == null ? null : response.tokenUsage())
                        .or(this::estimate)
                        .orElseThrow());
    }

    /** For a stream that began and told no count. A server sends about one event for each token. */
    Optional<Count> estimate() {
        return events.get() == 0
                ? Optional.empty()
                : Optional.of(new Count(sent / Count.CHARACTERS_PER_TOKEN, 0, 0, events.get()));
    }

    Duration silence() {
        return Duration.ofNanos(System.nanoTime() - heard);
    }

    void hangUp() throws IOException {
        stream.close();
    }

    @Override
    public void execute(HttpRequest request, ServerSentEventParser parser, ServerSentEventListener listener) {
        var post = java.net.http.HttpRequest.newBuilder(URI.create(request.url()))
                .POST(BodyPublishers.ofString(endpoint.mended(request.body())));
        request.headers().forEach((name, values) -> values.forEach(value -> post.header(name, value)));
        sent = request.body().replaceAll("[A-Za-z0-9+/]{1000,}+", "").length();
        try {
            HttpResponse<InputStream> answer = HTTP.send(post.build(), HttpResponse.BodyHandlers.ofInputStream());
            try (InputStream body = answer.body()) {
                stream = body;
                if (answer.statusCode() != 200) {
                    failure = new Failure(
                            answer.statusCode(),
                            new String(body.readNBytes(LONGEST_COMPLAINT), UTF_8),
                            answer.headers().firstValue("retry-after"));
                    return;
                }
                listener.onOpen(SuccessfulHttpResponse.builder()
                        .statusCode(200)
                        .headers(answer.headers().map())
                        .build());
                parser.parse(body, new Tap(listener));
                listener.onClose();
            }
        } catch (IOException | RuntimeException e) {
            onError(e);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /** Reads each event before the library does. */
    private final class Tap implements ServerSentEventListener {
        private final ServerSentEventListener library;

        Tap(ServerSentEventListener library) {
            this.library = library;
        }

        @Override
        public void onEvent(ServerSentEvent event, ServerSentEventContext context) {
            heard = System.nanoTime();
            JsonNode data = Json.lenient(event.data());
            if (data.hasNonNull("error")) {
                failure = new Failure(data.at("/error/code").asInt(Failure.NO_STATUS), event.data(), Optional.empty());
                return;
            }
            events.incrementAndGet();
            refusal.append(data.at("/choices/0/delta/refusal").asText(""));
            finish = finish.isEmpty() ? endpoint.finish(data) : finish;
            library.onEvent(event, context);
        }

        @Override
        public void onError(Throwable cause) {
            Exchange.this.onError(cause);
        }
    }

    @Override
    public void onCompleteResponse(ChatResponse complete) {
        response = complete;
    }

    @Override
    public void onError(Throwable cause) {
        error = cause instanceof ConnectException ? "nothing answers there" : cause.toString();
    }

    @Override
    public SuccessfulHttpResponse execute(HttpRequest request) {
        throw new UnsupportedOperationException("Every request is streamed.");
    }

    @Override
    public HttpClient build() {
        return this;
    }

    @Override
    public Duration connectTimeout() {
        return CONNECT;
    }

    @Override
    public HttpClientBuilder connectTimeout(Duration unused) {
        return this;
    }

    @Override
    public Duration readTimeout() {
        return Model.LONGEST_SILENCE;
    }

    @Override
    public HttpClientBuilder readTimeout(Duration unused) {
        return this;
    }
}
