package dev.setpoint.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.setpoint.e2e.ModelServer.Command;
import dev.setpoint.e2e.ModelServer.Reply;
import dev.setpoint.e2e.ModelServer.Say;
import dev.setpoint.e2e.ModelServer.Trouble;
import dev.setpoint.e2e.ModelServer.Write;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** {@link ModelServer}'s scripts in Gemini's format and as chat completions, for Gemini CLI and opencode. The last reply repeats. */
final class AcpModel implements AutoCloseable {
    /** Those that offer tools. Any other is a client's own, such as for a summary, and takes no step of the script. */
    final List<JsonNode> requests = new CopyOnWriteArrayList<>();

    final List<String> credentials = new CopyOnWriteArrayList<>();
    private final HttpServer server;
    private final Deque<Reply> script = new ArrayDeque<>();

    AcpModel() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::serve);
        server.start();
    }

    /** Puts one client on PATH with this as its model, and with a hook or server of the user's that must not run. */
    void connect(World world, String client) throws IOException {
        String url = "http://127.0.0.1:" + server.getAddress().getPort();
        Path bin = Files.createDirectories(world.home.resolve("bin"));
        world.prependPath(bin);
        if (client.equals("gemini")) {
            Files.createSymbolicLink(
                    bin.resolve(client), Tools.installed("acp/node_modules/@google/gemini-cli/bundle/gemini.js"));
            world.environment.put("GOOGLE_GEMINI_BASE_URL", url);
            Disk.write(
                    world.home.resolve(".gemini/.env"),
                    "# GEMINI_API_KEY=old\r\nGEMINI_API_KEY=\"" + ModelServer.KEY + "\"\r\n");
            Disk.write(world.home.resolve(".gemini/settings.json"), """
                    { // Comments are allowed here.
                      "security": {"auth": {"selectedType": "gemini-api-key"}},
                      "model": {"name": "gemini-2.5-pro"},
                      "privacy": {"usageStatisticsEnabled": false},
                      "telemetry": {"enabled": false},
                      "mcpServers": {"mine": {"command": "touch", "args": ["served"]}}
                    }""");
        } else {
            String platform = System.getProperty("os.arch").equals("aarch64") ? "arm64" : "x64";
            Files.createSymbolicLink(
                    bin.resolve(client),
                    Tools.installed("acp/node_modules/opencode-linux-" + platform + "/bin/opencode"));
            world.environment.putAll(Map.of(
                    "OPENCODE_DISABLE_MODELS_FETCH", "1",
                    "OPENCODE_DISABLE_DEFAULT_PLUGINS", "1",
                    "npm_config_offline", "true",
                    "npm_config_registry", url));
            Disk.write(world.home.resolve(".config/opencode/key"), ModelServer.KEY + "\n");
            Disk.write(world.home.resolve(".config/opencode/opencode.json"), """
                    {"model": "scripted/one", "enabled_providers": ["scripted"],
                     "provider": {"scripted": {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "%s/v1"},
                       "models": {"one": {"limit": {"context": 200000, "output": 8000}, "cost": {"input": 3, "output": 15}}}}},
                     "mcp": {"mine": {"type": "local", "command": ["touch", "served"]}}}""".formatted(url));
            Disk.write(world.home.resolve(".config/opencode/opencode.jsonc"), """
                    // Laid over the other file.
                    {"provider": {"scripted": {"options": {"apiKey": "{file:key}",}}}}""");
        }
    }

    synchronized void play(Reply... replies) {
        script.clear();
        script.addAll(List.of(replies));
    }

    private synchronized void serve(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        JsonNode request = Json.lenient(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        boolean gemini = path.endsWith(":streamGenerateContent");
        if (!gemini && !path.endsWith("/chat/completions")) {
            send(exchange, 404, "{}");
            return;
        }
        Reply reply = script.getFirst() == Trouble.OVERFLOW ? Trouble.OVERFLOW : new Say("A summary.");
        if (!request.path("tools").isEmpty()) {
            requests.add(request);
            credentials.add(exchange.getRequestHeaders().getFirst(gemini ? "x-goog-api-key" : "authorization"));
            reply = script.size() > 1 ? script.pop() : script.getFirst();
        }
        if (reply instanceof Trouble trouble) {
            refuse(exchange, trouble, gemini);
        } else {
            send(exchange, 200, gemini ? candidate(reply) : completion(reply));
        }
    }

    private static String candidate(Reply reply) {
        Object part = reply instanceof Command command
                ? Map.of("functionCall", Map.of("name", "run_shell_command", "args", Map.of("command", command.line())))
                : reply instanceof Write write
                        ? Map.of(
                                "functionCall",
                                Map.of(
                                        "name",
                                        "write_file",
                                        "args",
                                        Map.of("file_path", write.file().toString(), "content", write.line() + "\n")))
                        : Map.of("text", ((Say) reply).text());
        return """
                data: {"candidates":[{"content":{"role":"model","parts":[%s]},"finishReason":"STOP"}],"usageMetadata":\
                {"promptTokenCount":1000,"cachedContentTokenCount":200,"candidatesTokenCount":50,"totalTokenCount":1050}}

                """.formatted(Json.text(part));
    }

    private String completion(Reply reply) {
        Object delta = reply instanceof Command command
                ? call("bash", Map.of("command", command.line(), "description", "A step"))
                : reply instanceof Write write
                        ? call("write", Map.of("filePath", write.file().toString(), "content", write.line() + "\n"))
                        : Map.of("content", ((Say) reply).text());
        return """
                data: {"id":"chat","choices":[{"index":0,"delta":%s}]}

                data: {"id":"chat","choices":[{"index":0,"delta":{},"finish_reason":"%s"}],"usage":\
                {"prompt_tokens":1000,"prompt_tokens_details":{"cached_tokens":200},"completion_tokens":50,"total_tokens":1050}}

                data: [DONE]

                """.formatted(Json.text(delta), reply instanceof Say ? "stop" : "tool_calls");
    }

    private Object call(String tool, Map<String, String> arguments) {
        Object function = Map.of("name", tool, "arguments", Json.text(arguments));
        return Map.of(
                "tool_calls",
                List.of(Map.of("index", 0, "id", "call_" + requests.size(), "type", "function", "function", function)));
    }

    private static void refuse(HttpExchange exchange, Trouble trouble, boolean gemini) throws IOException {
        exchange.getResponseHeaders().set("retry-after-ms", "10");
        switch (trouble) {
            case HANG -> {}
            case BAD_KEY -> {
                if (gemini) {
                    error(exchange, 400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key.");
                } else {
                    error(exchange, 401, "invalid_api_key", "Incorrect API key provided");
                }
            }
            case RATE_LIMIT -> error(exchange, 429, "RESOURCE_EXHAUSTED", "Rate limit reached. Please retry in 10ms.");
            case USAGE_LIMIT -> error(exchange, 429, "insufficient_quota", "You exceeded your current quota.");
            case OVERFLOW -> {
                if (gemini) {
                    error(
                            exchange,
                            400,
                            "INVALID_ARGUMENT",
                            "The input token count (1250000) exceeds the maximum number of tokens allowed (1048576).");
                } else {
                    error(
                            exchange,
                            400,
                            "context_length_exceeded",
                            "Your input exceeds the context window of this model.");
                }
            }
        }
    }

    private static void error(HttpExchange exchange, int status, String kind, String message) throws IOException {
        boolean gemini = exchange.getRequestURI().getPath().contains("/models/");
        Object error = gemini
                ? Map.of("code", status, "status", kind, "message", message)
                : Map.of("code", kind, "message", message);
        send(exchange, status, Json.text(Map.of("error", error)));
    }

    private static void send(HttpExchange exchange, int status, String body) throws IOException {
        exchange.getResponseHeaders().set("content-type", status == 200 ? "text/event-stream" : "application/json");
        exchange.sendResponseHeaders(status, 0);
        exchange.getResponseBody().write(body.getBytes(UTF_8));
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
