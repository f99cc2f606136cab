package dev.setpoint.mcp;

import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.spec.McpSchema.ProgressNotification;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tells a client that asked what a call is waiting for. It repeats itself, since clients give up on a silent call. */
final class Progress implements AutoCloseable {
    private static final long REPEAT_SECONDS = 10;

    private final McpSyncServerExchange client;
    private final @Nullable Object token;
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private String label = "";
    private int sent;

    Progress(McpSyncServerExchange client, @Nullable Object token) {
        this.client = client;
        this.token = token;
    }

    synchronized void report(String what) {
        if (token == null) {
            return;
        }
        if (sent == 0) {
            var _ = clock.scheduleAtFixedRate(this::send, REPEAT_SECONDS, REPEAT_SECONDS, TimeUnit.SECONDS);
        }
        label = what;
        send();
    }

    private synchronized void send() {
        if (!clock.isShutdown()) {
            client.progressNotification(
                    ProgressNotification.builder(token, ++sent).message(label).build());
        }
    }

    @Override
    public synchronized void close() {
        clock.shutdown();
    }
}
