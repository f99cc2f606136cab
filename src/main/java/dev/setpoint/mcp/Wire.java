package dev.setpoint.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Json;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * The client's streams as the SDK should see them. By itself the SDK stops reading at a line that is no message, drops the
 * answers it owes when input ends, doesn't say that it has ended, and ignores a cancellation.
 */
final class Wire {
    private static final String NOT_A_MESSAGE = """
        {"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"That line is not a JSON-RPC message."}}
        """;
    /** How long an answer is waited for once the client has gone. A call cut short is resumed like any crash. */
    private static final Duration LAST_ANSWERS = Duration.ofSeconds(30);

    private static final String ID = "dev.setpoint/request";

    private final McpJsonMapper json;
    private final BufferedReader requests;
    private final OutputStream answers;
    /** The ids of the requests under way, as JSON, and whether each has been cancelled. */
    private final Map<String, Boolean> owed = new ConcurrentHashMap<>();

    private volatile boolean gone;

    Wire(McpJsonMapper json, InputStream in, OutputStream out) {
        this.json = json;
        this.requests = new BufferedReader(new InputStreamReader(in, UTF_8));
        this.answers = out;
    }

    InputStream in() {
        return new InputStream() {
            private InputStream line = nullInputStream();

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                if (line.available() == 0) {
                    line = new ByteArrayInputStream((nextMessage() + "\n").getBytes(UTF_8));
                }
                return line.read(into, offset, length);
            }

            @Override
            public int read() throws IOException {
                return readNBytes(1)[0] & 0xFF;
            }
        };
    }

    OutputStream out() {
        return new ByteArrayOutputStream() {
            @Override
            public synchronized void flush() throws IOException {
                String line = toString(UTF_8);
                reset();
                JsonNode message = Json.lenient(line);
                String answered =
                        message.has("method") ? "" : message.path("id").toString();
                try {
                    if (!owed.getOrDefault(answered, false)) {
                        send(line);
                    }
                } finally {
                    owed.remove(answered);
                }
            }
        };
    }

    void await(BooleanSupplier interrupted) {
        while (!gone && !interrupted.getAsBoolean()) {
            pause();
        }
        long deadline = System.nanoTime() + LAST_ANSWERS.toNanos();
        while (!owed.isEmpty() && System.nanoTime() - deadline < 0) {
            pause();
        }
    }

    /** At the end of input this never returns, and the process ends around it. */
    private String nextMessage() throws IOException {
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            if (isMessage(line)) {
                return noted(line);
            }
            if (!line.isBlank()) {
                send(NOT_A_MESSAGE);
            }
        }
        gone = true;
        while (true) {
            pause();
        }
    }

    private boolean isMessage(String line) {
        try {
            McpSchema.deserializeJsonRpcMessage(json, line);
            return true;
        } catch (IOException | RuntimeException malformed) {
            return false;
        }
    }

    /** Notes a request or its cancellation. A tool's handler isn't told its request's id, so that is added to what it is told. */
    private String noted(String line) {
        JsonNode message = Json.lenient(line);
        String method = message.path("method").asText();
        if (method.equals("notifications/cancelled")) {
            owed.replace(message.at("/params/requestId").toString(), true);
        } else if (message.has("method") && message.has("id")) {
            String id = message.path("id").toString();
            owed.put(id, false);
            if (method.equals("tools/call") && message.path("params") instanceof ObjectNode params) {
                (params.get("_meta") instanceof ObjectNode meta ? meta : params.putObject("_meta")).put(ID, id);
                return Json.text(message);
            }
        }
        return line;
    }

    /** Whether the client has cancelled this call. */
    boolean withdrawn(McpSchema.CallToolRequest call) {
        return owed.getOrDefault(String.valueOf(call.meta().get(ID)), false);
    }

    private synchronized void send(String line) throws IOException {
        answers.write(line.getBytes(UTF_8));
        answers.flush();
    }

    private static void pause() {
        LockSupport.parkNanos(50_000_000);
    }
}
