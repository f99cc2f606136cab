package dev.setpoint.mcp;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.brief.Template;
import dev.setpoint.journal.Json;
import dev.setpoint.service.Build;
import dev.setpoint.workspace.Host;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Serves one client over a pair of streams. The SDK checks each call against its tool's schema, which is a resource file. */
public final class Server {
    /** Codex shows the model the first 250 characters of this, and no skill's description. The rest is {@link Guidance}. */
    private static final String INSTRUCTIONS =
            "Setpoint takes a goal to verified code. Start a run only when the user asks for one. On \"build me\", \"autopilot\" or"
                    + " \"全自动\", use the autopilot skill; on \"stop\", \"abort\" or \"取消\" during a run, the cancel skill."
                    + " Each result ends with what to do next. Only the user can approve a changed test, in their own terminal.";

    private Server() {}

    /** Returns once the client has gone, or {@code interrupted} holds, and every request has had its answer. */
    public static void serve(
            Host host, Commands commands, InputStream in, OutputStream out, BooleanSupplier interrupted)
            throws IOException {
        McpJsonMapper json = new JacksonMcpJsonMapper(new ObjectMapper());
        StateTools state = new StateTools(host);
        RunResources resources = new RunResources(commands);
        Wire wire = new Wire(json, in, out);
        McpServer.sync(new StdioServerTransportProvider(json, wire.in(), wire.out()))
                .jsonMapper(json)
                .serverInfo("setpoint", Build.current().version())
                .instructions(INSTRUCTIONS)
                .capabilities(ServerCapabilities.builder()
                        .tools(false)
                        .resources(false, false)
                        .build())
                .tools(tools(json, "run-tools.json", new RunTools(commands, wire::withdrawn)::call))
                .tools(tools(json, "state-tools.json", (client, request) -> state.call(request)))
                .resources(resources.fixed())
                .resourceTemplates(resources.templates())
                .build();
        wire.await(interrupted);
    }

    private static List<SyncToolSpecification> tools(
            McpJsonMapper json, String file, BiFunction<McpSyncServerExchange, CallToolRequest, CallToolResult> handler)
            throws IOException {
        return Stream.of(json.readValue(Template.resource("mcp/" + file), Tool[].class))
                .map(tool -> new SyncToolSpecification(tool, handler))
                .toList();
    }

    static ObjectNode arguments(CallToolRequest request) {
        return request.arguments() == null ? Json.object() : (ObjectNode) Json.tree(request.arguments());
    }
}
