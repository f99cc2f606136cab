package dev.setpoint.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** A scripted model on loopback, speaking Anthropic's Messages and OpenAI's Responses. The last reply repeats. */
final class ModelServer implements AutoCloseable {
    static final String KEY = "dummy-key-for-the-scripted-model";

    final long resetsAt = Instant.now().plus(Duration.ofHours(2)).getEpochSecond();

    sealed interface Reply {}

    record Say(String text) implements Reply {}

    record Command(String line) implements Reply {}

    /** A call of the client's own tool for writing a file. */
    record Write(Path file, String line) implements Reply {}

    /** A call of any tool by its name, such as an MCP server's. */
    record Use(String tool, Map<String, Object> arguments) implements Reply {}

    /** An answer that follows the schema the client was given. */
    record Structured(String json) implements Reply {}

    enum Trouble implements Reply {
        BAD_KEY,
        RATE_LIMIT,
        USAGE_LIMIT,
        OVERFLOW,
        HANG
    }

    final List<String> requests = new CopyOnWriteArrayList<>();
    final List<String> credentials = new CopyOnWriteArrayList<>();
    private final HttpServer server;
    private final Deque<Reply> script = new ArrayDeque<>();

    ModelServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::serve);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Puts one client, and only that one, on PATH, the way npm links it, with this as its model. Returns the program. */
    Path connect(World world, String client) throws IOException {
        Path bin = Files.createDirectories(world.home.resolve("bin"));
        world.prependPath(bin);
        if (client.equals("claude")) {
            String platform = System.getProperty("os.arch").equals("aarch64") ? "arm64" : "x64";
            Files.createSymbolicLink(
                    bin.resolve(client),
                    Tools.installed("agents/node_modules/@anthropic-ai/claude-code-linux-" + platform + "/claude"));
            world.environment.putAll(Map.of(
                    "ANTHROPIC_BASE_URL",
                    url(),
                    "ANTHROPIC_API_KEY",
                    KEY,
                    // A scripted model calls a tool at once, where a real one would wait for its server to connect.
                    "CLAUDE_CODE_MCP_STARTUP_WAIT_MS",
                    "60000",
                    "DISABLE_TELEMETRY",
                    "1",
                    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
                    "1"));
        } else {
            Files.createSymbolicLink(
                    bin.resolve(client), Tools.installed("agents/node_modules/@openai/codex/bin/codex.js"));
            world.environment.put("SCRIPTED_CREDS", KEY);
            Disk.write(world.home.resolve(".codex/config.toml"), """
                    model_provider = "scripted"
                    analytics.enabled = false
                    feedback.enabled = false
                    features.plugins = false
                    check_for_update_on_startup = false
                    [model_providers.scripted]
                    name = "scripted"
                    base_url = "%s/v1"
                    env_key = "SCRIPTED_CREDS"
                    wire_api = "responses"
                    """.formatted(url()));
        }
        return bin.resolve(client);
    }

    synchronized void play(Reply... replies) {
        script.clear();
        script.addAll(List.of(replies));
    }

    private synchronized void serve(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        boolean anthropic = path.endsWith("/messages");
        if (!exchange.getRequestMethod().equals("POST") || !(anthropic || path.endsWith("/responses"))) {
            send(exchange, 404, "application/json", "{}");
            return;
        }
        requests.add(body);
        credentials.add(exchange.getRequestHeaders().getFirst("x-api-key") + " "
                + exchange.getRequestHeaders().getFirst("authorization"));
        Reply reply = script.size() > 1 ? script.pop() : script.getFirst();
        if (reply instanceof Trouble trouble) {
            refuse(exchange, trouble, anthropic);
        } else {
            stream(exchange, anthropic ? message(reply) : response(reply, body));
        }
    }

    private List<String> message(Reply reply) {
        String id = "call_" + requests.size();
        String block = "{\"type\":\"text\",\"text\":\"\"}";
        String delta;
        if (reply instanceof Say say) {
            delta = "{\"type\":\"text_delta\",\"text\":%s}".formatted(Json.text(say.text()));
        } else {
            Use use = reply instanceof Command command
                    ? new Use("Bash", Map.of("command", command.line()))
                    : reply instanceof Write write
                            ? new Use(
                                    "Write",
                                    Map.of("file_path", write.file().toString(), "content", write.line() + "\n"))
                            : reply instanceof Use named ? named : null;
            block = "{\"type\":\"tool_use\",\"id\":\"%s\",\"name\":\"%s\",\"input\":{}}"
                    .formatted(id, use == null ? "StructuredOutput" : use.tool());
            delta = "{\"type\":\"input_json_delta\",\"partial_json\":%s}"
                    .formatted(Json.text(use == null ? ((Structured) reply).json() : Json.text(use.arguments())));
        }
        return List.of(
                """
                {"type":"message_start","message":{"id":"msg_%s","type":"message","role":"assistant","model":"claude-opus-5-6","content":[],\
                "usage":{"input_tokens":800,"cache_read_input_tokens":200,"output_tokens":1}}}""".formatted(id),
                "{\"type\":\"content_block_start\",\"index\":0,\"content_block\":" + block + "}",
                "{\"type\":\"content_block_delta\",\"index\":0,\"delta\":" + delta + "}",
                "{\"type\":\"content_block_stop\",\"index\":0}",
                "{\"type\":\"message_delta\",\"delta\":{\"stop_reason\":\"%s\"},\"usage\":{\"output_tokens\":50}}"
                        .formatted(reply instanceof Say ? "end_turn" : "tool_use"),
                "{\"type\":\"message_stop\"}");
    }

    private List<String> response(Reply reply, String request) {
        ObjectNode item = Json.object().put("id", "item_" + requests.size());
        switch (reply) {
            case Command command -> {
                String arguments = Json.text(Map.of("cmd", command.line(), "yield_time_ms", 30_000));
                item.put("call_id", "call_" + requests.size());
                if (Json.lenient(request).path("tools").findValuesAsText("name").contains("exec_command")) {
                    item.put("type", "function_call")
                            .put("name", "exec_command")
                            .put("arguments", arguments);
                } else {
                    inCodeMode(item, "exec_command", arguments);
                }
            }
            case Write write ->
                inCodeMode(
                        item,
                        "apply_patch",
                        Json.text("*** Begin Patch\n*** Add File: %s\n+%s\n*** End Patch"
                                .formatted(write.file(), write.line())));
            case Use use -> inCodeMode(item, use.tool(), Json.text(use.arguments()));
            default ->
                item.put("type", "message")
                        .put("role", "assistant")
                        .putArray("content")
                        .addObject()
                        .put("type", "output_text")
                        .put("text", reply instanceof Say say ? say.text() : ((Structured) reply).json());
        }
        return List.of("{\"type\":\"response.output_item.done\",\"output_index\":0,\"item\":" + item + "}", """
                {"type":"response.completed","response":{"id":"response","usage":{"input_tokens":1000,\
                "input_tokens_details":{"cached_tokens":200},"output_tokens":50,"total_tokens":1050}}}""");
    }

    private void inCodeMode(ObjectNode item, String tool, String arguments) {
        item.put("type", "custom_tool_call")
                .put("call_id", "call_" + requests.size())
                .put("name", "exec")
                .put(
                        "input",
                        "// @exec: {\"yield_time_ms\": 300000}\ntext(await tools." + tool + "(" + arguments + "))");
    }

    private void refuse(HttpExchange exchange, Trouble trouble, boolean anthropic) throws IOException {
        switch (trouble) {
            case HANG -> {}
            case BAD_KEY -> error(exchange, 401, "authentication_error", "The key is not valid");
            case RATE_LIMIT -> {
                exchange.getResponseHeaders().set("retry-after", "1");
                error(exchange, 429, "rate_limit_error", "Too many requests");
            }
            case USAGE_LIMIT -> {
                exchange.getResponseHeaders().set("anthropic-ratelimit-unified-status", "rejected");
                exchange.getResponseHeaders().set("anthropic-ratelimit-unified-reset", String.valueOf(resetsAt));
                exchange.getResponseHeaders().set("anthropic-ratelimit-unified-representative-claim", "five_hour");
                exchange.getResponseHeaders().set("retry-after", "7200");
                error(exchange, 429, anthropic ? "rate_limit_error" : "usage_limit_reached", "No usage is left");
            }
            case OVERFLOW -> {
                if (anthropic) {
                    error(
                            exchange,
                            400,
                            "invalid_request_error",
                            "prompt is too long: 1250000 tokens > 1000000 maximum");
                } else {
                    stream(
                            exchange,
                            List.of(
                                    "{\"type\":\"response.failed\",\"response\":{\"error\":{\"code\":\"context_length_exceeded\",\"message\":\"Too long\"}}}"));
                }
            }
        }
    }

    private void error(HttpExchange exchange, int status, String type, String message) throws IOException {
        send(
                exchange,
                status,
                "application/json",
                Json.text(Map.of(
                        "type", "error", "error", Map.of("type", type, "message", message, "resets_at", resetsAt))));
    }

    private static void stream(HttpExchange exchange, List<String> events) throws IOException {
        send(
                exchange,
                200,
                "text/event-stream",
                events.stream()
                        .map(event ->
                                "event: " + Json.lenient(event).path("type").asText() + "\ndata: " + event + "\n\n")
                        .collect(joining()));
    }

    private static void send(HttpExchange exchange, int status, String type, String body) throws IOException {
        exchange.getResponseHeaders().set("content-type", type);
        exchange.sendResponseHeaders(status, 0);
        exchange.getResponseBody().write(body.getBytes(UTF_8));
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
