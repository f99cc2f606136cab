package dev.setpoint.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.setpoint.journal.Event;
import dev.setpoint.journal.Json;
import dev.setpoint.workflow.RunState;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.trace.IdGenerator;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Sends one process's {@link Spans} to the collector that OpenTelemetry's variables name. A run is one trace, however often it is resumed. */
final class Traces {

    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** The SDK would print a stack trace for each failure. Held here, since a logger that nobody holds forgets its level. */
    private static final Logger SDK_LOG = Logger.getLogger("io.opentelemetry");

    private static final Map<String, String> DEFAULTS = Map.of(
            "otel.exporter.otlp.protocol", "http/protobuf",
            "otel.java.exporter.otlp.retry.disabled", "true");
    private static final Map<String, String> ONLY_TRACES =
            Map.of("otel.metrics.exporter", "none", "otel.logs.exporter", "none");

    private final AtomicInteger undelivered = new AtomicInteger();
    private @Nullable OpenTelemetrySdk sdk;
    private @Nullable Spans spans;

    /** {@code start} opens or resumes the run. */
    Traces(RunState run, Event start) {
        SDK_LOG.setLevel(Level.OFF);
        String hash = Json.hash((run.folder().id() + run.opened().at()).getBytes(UTF_8));
        SpanContext root = SpanContext.createFromRemoteParent(
                hash.substring(0, 32), hash.substring(32, 48), TraceFlags.getSampled(), TraceState.getDefault());
        boolean first = start instanceof Event.Opened;
        try {
            sdk = AutoConfiguredOpenTelemetrySdk.builder()
                    .disableShutdownHook()
                    .addPropertiesSupplier(() -> DEFAULTS)
                    .addPropertiesCustomizer(given -> ONLY_TRACES)
                    .addResourceCustomizer((resource, given) ->
                            resource.getAttributes().asMap().containsValue("unknown_service:java")
                                    ? resource.toBuilder()
                                            .put("service.name", "setpoint")
                                            .build()
                                    : resource)
                    .addSpanExporterCustomizer((exporter, given) -> new Counted(exporter, undelivered))
                    .addTracerProviderCustomizer(
                            (provider, given) -> provider.setIdGenerator(new Ids(root, new AtomicBoolean(first))))
                    .build()
                    .getOpenTelemetrySdk();
        } catch (RuntimeException _) {
            // Its message may quote a header, and so a key.
            return;
        }
        spans = new Spans(
                sdk.getTracer("setpoint", Build.current().version()),
                first ? Context.root() : Context.root().with(Span.wrap(root)),
                run,
                start);
    }

    void accept(Event event) {
        if (spans != null) {
            spans.accept(event);
        }
    }

    /** Sends what is left, and returns what went wrong, if anything did. */
    Optional<String> finish() {
        if (sdk == null) {
            return Optional.of(
                    "No traces were sent. Check the OTEL_ variables: the endpoint must be an http or https address, and the protocol http/protobuf.");
        }
        return sdk.shutdown().join(PATIENCE.toMillis(), TimeUnit.MILLISECONDS).isDone() && undelivered.get() == 0
                ? Optional.empty()
                : Optional.of(
                        "Some traces did not reach the collector. Check that it takes OTLP over HTTP at that endpoint.");
    }

    /** The first span of a run has an id that later processes can work out, and hang theirs under. */
    private record Ids(SpanContext root, AtomicBoolean first) implements IdGenerator {
        @Override
        public String generateSpanId() {
            return first.getAndSet(false)
                    ? root.getSpanId()
                    : IdGenerator.random().generateSpanId();
        }

        @Override
        public String generateTraceId() {
            return root.getTraceId();
        }
    }

    private record Counted(SpanExporter exporter, AtomicInteger undelivered) implements SpanExporter {
        @Override
        public CompletableResultCode export(Collection<SpanData> batch) {
            undelivered.incrementAndGet();
            CompletableResultCode counted = new CompletableResultCode();
            CompletableResultCode sent = exporter.export(batch);
            sent.whenComplete(() -> {
                if (sent.isSuccess()) {
                    undelivered.decrementAndGet();
                }
                counted.succeed();
            });
            return counted;
        }

        @Override
        public CompletableResultCode flush() {
            return exporter.flush();
        }

        @Override
        public CompletableResultCode shutdown() {
            return exporter.shutdown();
        }
    }
}
