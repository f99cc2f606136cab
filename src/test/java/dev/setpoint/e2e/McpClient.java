package dev.setpoint.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The official TypeScript client, connected to its own {@code setpoint mcp}. */
final class McpClient implements AutoCloseable {
    private final World.Running client;
    private int asked;

    McpClient(World world) throws IOException {
        Tools.need("node");
        client = world.start(List.of(
                "/usr/bin/env",
                "node",
                Tools.PROJECT.resolve(".ci/mcp/client.mjs").toString(),
                Tools.installed("mcp/node_modules").toString(),
                Tools.LAUNCHER.toString()));
    }

    static Map<String, Object> toolCall(String tool, Object arguments) {
        return Map.of("method", "callTool", "params", Map.of("name", tool, "arguments", arguments));
    }

    JsonNode call(String tool, Object arguments) throws IOException {
        return atOnce(List.of(toolCall(tool, arguments))).get(0);
    }

    JsonNode ask(String method, Map<String, Object> params) throws IOException {
        return atOnce(List.of(Map.of("method", method, "params", params))).get(0);
    }

    JsonNode atOnce(List<Map<String, Object>> calls) throws IOException {
        send(calls);
        return receive();
    }

    void send(List<Map<String, Object>> calls) throws IOException {
        client.process().getOutputStream().write((Json.text(calls) + "\n").getBytes(UTF_8));
        client.process().getOutputStream().flush();
        asked++;
    }

    JsonNode receive() throws IOException {
        World.await(
                "the client answers",
                () -> answers() == asked || !client.process().isAlive());
        assertThat(answers()).as(Disk.text(client.err())).isEqualTo(asked);
        return Json.lenient(Disk.text(client.out()).lines().toList().get(asked - 1));
    }

    private long answers() throws IOException {
        return Disk.text(client.out())
                .chars()
                .filter(character -> character == '\n')
                .count();
    }

    /** The text of a call that must have succeeded. */
    static String text(JsonNode result) {
        assertThat(result.path("isError").asBoolean(true)).as(result.toString()).isFalse();
        return result.at("/content/0/text").asText();
    }

    /** The text of a call that must have got a tool error. */
    static String error(JsonNode result) {
        assertThat(result.path("isError").asBoolean()).as(result.toString()).isTrue();
        return result.at("/content/0/text").asText();
    }

    @Override
    public void close() throws IOException {
        client.process().getOutputStream().close();
        assertThat(client.finish().succeeds().err()).isEmpty();
    }
}
