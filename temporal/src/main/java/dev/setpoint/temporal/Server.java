package dev.setpoint.temporal;

import com.google.common.base.Throwables;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Secrets;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContext;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContextBuilder;
import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.common.converter.DefaultDataConverter;
import io.temporal.common.converter.JacksonJsonPayloadConverter;
import io.temporal.common.converter.NullPayloadConverter;
import io.temporal.serviceclient.GrpcCompression;
import io.temporal.serviceclient.RpcRetryOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** A Temporal server and the way in. Credentials come from the environment each time, and are never recorded. */
record Server(Settings settings, Host host) {
    /** The variables are those of Temporal's own tools, but for the key's file. No job is given any of them. */
    static final String VARIABLES = "TEMPORAL_(API_KEY|TLS).*";

    private static final String KEY = "TEMPORAL_API_KEY";
    private static final String KEY_FILE = "TEMPORAL_API_KEY_FILE";
    private static final String TLS = "TEMPORAL_TLS";
    private static final String AUTHORITY = "TEMPORAL_TLS_SERVER_CA_CERT_PATH";
    private static final String NAME = "TEMPORAL_TLS_SERVER_NAME";
    private static final String CERTIFICATE = "TEMPORAL_TLS_CLIENT_CERT_PATH";
    private static final String PRIVATE_KEY = "TEMPORAL_TLS_CLIENT_KEY_PATH";

    /** gRPC would print each failed attempt. A logger that nothing refers to forgets its level. */
    private static final Logger GRPC = Logger.getLogger("io.grpc");

    /** {@code patience} is how long each later call is tried again. Halts, with the fix, unless the server answers now. */
    WorkflowClient connect(String identity, Duration patience) throws IOException {
        GRPC.setLevel(Level.OFF);
        WorkflowServiceStubs service = WorkflowServiceStubs.newServiceStubs(options()
                // Payloads are small, so compressing them costs both sides more than it saves.
                .setGrpcCompression(GrpcCompression.NONE)
                .setConnectionBackoffResetFrequency(Duration.ofSeconds(2))
                .setRpcRetryOptions(RpcRetryOptions.newBuilder()
                        .setExpiration(patience)
                        .setMaximumInterval(Duration.ofSeconds(2))
                        .validateBuildWithDefaults())
                .build());
        String namespace = settings.text(Setting.NAMESPACE);
        try {
            service.blockingStub()
                    .withDeadlineAfter(15, TimeUnit.SECONDS)
                    .describeNamespace(DescribeNamespaceRequest.newBuilder()
                            .setNamespace(namespace)
                            .build());
        } catch (StatusRuntimeException e) {
            service.shutdownNow();
            throw Reason.NO_SERVER.halt(new Secrets(host.environment()).redact(complaint(e)));
        }
        return WorkflowClient.newInstance(
                service,
                WorkflowClientOptions.newBuilder()
                        .setNamespace(namespace)
                        .setIdentity(identity)
                        .setDataConverter(new DefaultDataConverter(
                                new NullPayloadConverter(), new JacksonJsonPayloadConverter(Json.mapper())))
                        .build());
    }

    WorkflowServiceStubsOptions.Builder options() throws IOException {
        WorkflowServiceStubsOptions.Builder options =
                WorkflowServiceStubsOptions.newBuilder().setTarget(settings.text(Setting.TEMPORAL));
        Optional<String> key = host.variable(KEY);
        Optional<Path> keyFile = file(KEY_FILE);
        if (keyFile.isPresent()) {
            options.addApiKey(() -> read(keyFile.get()));
        } else if (key.isPresent()) {
            options.addApiKey(key::get);
        }
        options.setEnableHttps(secure());
        if (secure()) {
            options.setSslContext(tls());
            host.variable(NAME)
                    .ifPresent(name -> options.setChannelInitializer(channel -> channel.overrideAuthority(name)));
        }
        return options;
    }

    /** Any credential turns TLS on, so that a key is never sent in the clear by oversight. */
    private boolean secure() {
        String given = host.variable(TLS).orElse("");
        if (!given.matches("(?i)|true|false|1|0")) {
            throw Reason.SETTINGS.halt(TLS + " must be true or false, not \"" + given + "\".");
        }
        return given.isEmpty()
                ? Stream.of(KEY, KEY_FILE, AUTHORITY, NAME, CERTIFICATE, PRIVATE_KEY)
                        .anyMatch(name -> host.variable(name).isPresent())
                : given.matches("(?i)true|1");
    }

    private SslContext tls() throws IOException {
        Optional<Path> certificate = file(CERTIFICATE);
        Optional<Path> key = file(PRIVATE_KEY);
        if (certificate.isPresent() != key.isPresent()) {
            throw Reason.SETTINGS.halt("Set both " + CERTIFICATE + " and " + PRIVATE_KEY + ", or neither.");
        }
        SslContextBuilder tls = GrpcSslContexts.forClient();
        try {
            file(AUTHORITY).ifPresent(authority -> tls.trustManager(authority.toFile()));
            if (certificate.isPresent()) {
                tls.keyManager(certificate.get().toFile(), key.orElseThrow().toFile());
            }
        } catch (IllegalArgumentException e) {
            throw Reason.SETTINGS.halt(
                    e.getMessage()
                            + ". Certificates are PEM files, and a private key is PKCS #8: `openssl pkcs8 -topk8 -nocrypt` converts one.");
        }
        return tls.build();
    }

    private Optional<Path> file(String variable) {
        Optional<Path> file = host.variable(variable).map(host::typed);
        if (file.isPresent() && !(Files.isRegularFile(file.get()) && Files.isReadable(file.get()))) {
            throw Reason.SETTINGS.halt(variable + " names " + file.get() + ", which is not a readable file.");
        }
        return file;
    }

    /** Read for each call, so that a key can be replaced under a running worker. */
    private static String read(Path file) {
        try {
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String complaint(StatusRuntimeException failure) {
        String server = "Temporal at " + settings.text(Setting.TEMPORAL);
        return switch (failure.getStatus().getCode()) {
            case NOT_FOUND ->
                server + " has no namespace \"" + settings.text(Setting.NAMESPACE) + "\". Name one with --namespace.";
            case UNAUTHENTICATED, PERMISSION_DENIED ->
                server + " refuses this client (" + cause(failure) + "). Check --namespace, and " + KEY + " or "
                        + CERTIFICATE + ".";
            default ->
                server + (secure() ? " can't be reached with TLS (" : " can't be reached without TLS (")
                        + cause(failure) + "). Check the address, or start a server with `temporal server start-dev`.";
        };
    }

    static String cause(Throwable failure) {
        return Words.line(String.valueOf(Throwables.getRootCause(failure).getMessage()), 200);
    }
}
