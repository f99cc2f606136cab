package dev.setpoint.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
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
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * The client's streams as the SDK should see them. By itself the SDK stops reading at a line that is no message, drops the
 * answers it owes when input ends, and doesn't say that it has ended.
 */
final class Wire {
    private static final String NOT_A_MESSAGE = """
        {"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"That line is not a JSON-RPC message."}}
        """;
    /** How long an answer is waited for once the client has gone. A call cut short is resumed like any crash. */
    private static final Duration LAST_ANSWERS = Duration.ofSeconds(30);

    private final McpJsonMapper json;
    private final BufferedReader requests;
    private final OutputStream answers;
    private final Set<JsonNode> owed = ConcurrentHashMap.newKeySet();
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
                try {
                    send(line);
                } finally {
                    JsonNode message = Json.lenient(line);
                    if (!message.has("method")) {
                        owed.remove(message.path("id"));
                    }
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
                return line;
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
            if (McpSchema.deserializeJsonRpcMessage(json, line) instanceof McpSchema.JSONRPCRequest) {
                owed.add(Json.lenient(line).path("id"));
            }
            return true;
        } catch (IOException | RuntimeException malformed) {
            return false;
        }
    }

    private synchronized void send(String line) throws IOException {
        answers.write(line.getBytes(UTF_8));
        answers.flush();
    }

    private static void pause() {
        LockSupport.parkNanos(50_000_000);
    }
}
