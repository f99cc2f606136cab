package dev.setpoint.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A scripted model on loopback that speaks all four providers' protocols, and refuses what their vendors would. The last step repeats. */
final class ApiServer implements AutoCloseable {
    static final String KEY = "dummy-key-for-the-scripted-api";

    sealed interface Step {}

    record Use(String tool, String arguments) {
        static Use of(String tool, Object... pairs) {
            ObjectNode arguments = Json.object();
            for (int i = 0; i < pairs.length; i += 2) {
                arguments.set((String) pairs[i], Json.tree(pairs[i + 1]));
            }
            return new Use(tool, arguments.toString());
        }
    }

    enum End {
        WHOLE,
        LIMIT,
        REFUSAL,
        /** The connection closes before the model has stopped. */
        CUT,
        /** The server reports an error in mid-stream. */
        ERROR
    }

    /** Each reports {@code prompt} tokens in, of which 200 came from a cache, and 50 out. */
    record Say(String text, List<Use> uses, End end, int prompt) implements Step {
        Say ending(End other) {
            return new Say(text, uses, other, prompt);
        }

        Say after(int tokens) {
            return new Say(text, uses, end, tokens);
        }
    }

    record Refuse(int status, String body, String retryAfter) implements Step {}

    record Hang() implements Step {}

    record Request(Dialect dialect, JsonNode body, long nanos) {}

    static Say say(String text) {
        return new Say(text, List.of(), End.WHOLE, 1000);
    }

    static Say use(Use... uses) {
        return new Say("", List.of(uses), End.WHOLE, 1000);
    }

    static Say use(String tool, Object... pairs) {
        return use(Use.of(tool, pairs));
    }

    final List<Request> requests = new CopyOnWriteArrayList<>();
    private final List<String> faults = new CopyOnWriteArrayList<>();
    private final Deque<Step> script = new ArrayDeque<>();
    private final HttpServer server;

    ApiServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::serve);
        server.start();
    }

    /** Every provider's address is this server, whichever of them have a key. */
    void connect(World world, String... keys) {
        String address = "127.0.0.1:" + server.getAddress().getPort();
        world.environment.putAll(Map.of(
                "ANTHROPIC_BASE_URL", "http://" + address,
                "OPENAI_BASE_URL", "http://" + address + "/v1/",
                "GOOGLE_GEMINI_BASE_URL", "http://" + address,
                "OLLAMA_HOST", address));
        Stream.of(keys).forEach(key -> world.environment.put(key, KEY));
    }

    synchronized void play(Step... steps) {
        requests.clear();
        script.clear();
        script.addAll(List.of(steps));
    }

    /** All the text in a request, whatever its place. */
    String told(int request) {
        return texts(requests.get(request).body()).collect(joining("\n"));
    }

    private static Stream<String> texts(JsonNode node) {
        return node.isTextual() ? Stream.of(node.asText()) : node.valueStream().flatMap(ApiServer::texts);
    }

    private synchronized void serve(HttpExchange exchange) throws IOException {
        JsonNode body = Json.lenient(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        Dialect dialect;
        try {
            dialect = Dialect.at(exchange.getRequestURI().toString());
            dialect.validate(exchange.getRequestHeaders(), body);
        } catch (AssertionError fault) {
            faults.add(fault.getMessage() + "\nin " + Words.tail(body.toString(), 3000));
            send(exchange, 400, "{}");
            return;
        }
        requests.add(new Request(dialect, body, System.nanoTime()));
        Step step = script.size() > 1 ? script.pop() : script.getFirst();
        if (step instanceof Refuse refusal) {
            if (!refusal.retryAfter().isEmpty()) {
                exchange.getResponseHeaders().set("Retry-After", refusal.retryAfter());
            }
            send(exchange, refusal.status(), refusal.body());
        } else if (step instanceof Say say) {
            send(exchange, 200, dialect.stream(say, "call_" + requests.size() + "_"));
        } else {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().flush();
        }
    }

    private static void send(HttpExchange exchange, int status, String body) throws IOException {
        exchange.sendResponseHeaders(status, 0);
        exchange.getResponseBody().write(body.getBytes(UTF_8));
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
        assertThat(faults).as("requests that the vendor would refuse").isEmpty();
    }
}
