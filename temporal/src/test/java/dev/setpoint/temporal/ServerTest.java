package dev.setpoint.temporal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.setpoint.control.Halt;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Host;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerInterceptors;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.handler.ssl.ClientAuth;
import io.grpc.stub.StreamObserver;
import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.api.workflowservice.v1.DescribeNamespaceResponse;
import io.temporal.api.workflowservice.v1.GetSystemInfoRequest;
import io.temporal.api.workflowservice.v1.GetSystemInfoResponse;
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc;
import io.temporal.client.WorkflowClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The way in to a real cluster, against a gRPC server on loopback that demands a client certificate and a key. */
class ServerTest {
    static final String KEY = "dummy-key-for-the-cluster";

    @TempDir
    static Path folder;

    static io.grpc.Server cluster;

    @BeforeAll
    static void start() throws Exception {
        for (String name : List.of("server", "client")) {
            Process openssl = new ProcessBuilder(
                            "/bin/sh",
                            "-c",
                            "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -keyout $0.key -out $0.pem"
                                    + " -subj /CN=$0.test -addext subjectAltName=DNS:$0.test",
                            name)
                    .directory(folder.toFile())
                    .start();
            assertThat(openssl.waitFor()).isZero();
        }
        Files.writeString(folder.resolve("key"), KEY + "\n");
        ServerInterceptor guard = new ServerInterceptor() {
            @Override
            public <Q, A> ServerCall.Listener<Q> interceptCall(
                    ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
                String given = headers.get(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER));
                if (("Bearer " + KEY).equals(given)) {
                    return next.startCall(call, headers);
                }
                call.close(Status.UNAUTHENTICATED.withDescription("not " + given), new Metadata());
                return new ServerCall.Listener<>() {};
            }
        };
        WorkflowServiceGrpc.WorkflowServiceImplBase service = new WorkflowServiceGrpc.WorkflowServiceImplBase() {
            @Override
            public void getSystemInfo(GetSystemInfoRequest request, StreamObserver<GetSystemInfoResponse> answer) {
                answer.onNext(GetSystemInfoResponse.getDefaultInstance());
                answer.onCompleted();
            }

            @Override
            public void describeNamespace(
                    DescribeNamespaceRequest request, StreamObserver<DescribeNamespaceResponse> answer) {
                if (request.getNamespace().equals("shop")) {
                    answer.onNext(DescribeNamespaceResponse.getDefaultInstance());
                    answer.onCompleted();
                } else {
                    answer.onError(Status.NOT_FOUND.asException());
                }
            }
        };
        cluster = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .sslContext(GrpcSslContexts.forServer(
                                folder.resolve("server.pem").toFile(),
                                folder.resolve("server.key").toFile())
                        .trustManager(folder.resolve("client.pem").toFile())
                        .clientAuth(ClientAuth.REQUIRE)
                        .build())
                .addService(ServerInterceptors.intercept(service, guard))
                .build()
                .start();
    }

    @AfterAll
    static void stop() {
        cluster.shutdownNow();
    }

    /** With every credential right, but for {@code changes}. */
    static String connect(String namespace, String changes) throws IOException {
        Map<String, String> environment = new HashMap<>(Map.of(
                "TEMPORAL_API_KEY", KEY,
                "TEMPORAL_TLS_SERVER_CA_CERT_PATH", "server.pem",
                "TEMPORAL_TLS_SERVER_NAME", "server.test",
                "TEMPORAL_TLS_CLIENT_CERT_PATH", "client.pem",
                "TEMPORAL_TLS_CLIENT_KEY_PATH", "client.key"));
        Pattern.compile("(\\w+)=(\\S*)")
                .matcher(changes)
                .results()
                .forEach(change -> environment.put("TEMPORAL_" + change.group(1), change.group(2)));
        Settings settings = Settings.none()
                .with(Setting.TEMPORAL, "127.0.0.1:" + cluster.getPort())
                .with(Setting.NAMESPACE, namespace);
        WorkflowClient client =
                new Server(settings, new Host(environment, folder)).connect("test", Duration.ofSeconds(1));
        client.getWorkflowServiceStubs().shutdownNow();
        return client.getOptions().getNamespace();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "API_KEY= API_KEY_FILE=key"})
    void aKeyComesFromTheEnvironmentOrAFile(String changes) throws IOException {
        assertThat(connect("shop", changes)).isEqualTo("shop");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            other | -                                          | has no namespace "other"
            shop  | API_KEY=a-wrong-key-123                    | refuses this client (UNAUTHENTICATED: not Bearer [secret:TEMPORAL_API_KEY])
            shop  | TLS_CLIENT_CERT_PATH= TLS_CLIENT_KEY_PATH= | can't be reached with TLS
            shop  | TLS_SERVER_CA_CERT_PATH=client.pem         | can't be reached with TLS
            shop  | TLS_SERVER_NAME=another.test               | can't be reached with TLS
            shop  | TLS=false                                  | can't be reached without TLS
            shop  | TLS=maybe                                  | TEMPORAL_TLS must be true or false
            shop  | TLS_CLIENT_KEY_PATH=                       | Set both
            shop  | TLS_CLIENT_KEY_PATH=client.pem             | PKCS #8
            shop  | API_KEY_FILE=absent                        | not a readable file
            """)
    void whatIsWrongIsNamed(String namespace, String changes, String message) {
        assertThatThrownBy(() -> connect(namespace, changes))
                .isInstanceOf(Halt.class)
                .hasMessageContaining(message);
    }
}
