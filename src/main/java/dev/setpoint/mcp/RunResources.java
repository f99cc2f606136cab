package dev.setpoint.mcp;

import dev.setpoint.journal.Json;
import io.modelcontextprotocol.server.McpServerFeatures.SyncResourceSpecification;
import io.modelcontextprotocol.server.McpServerFeatures.SyncResourceTemplateSpecification;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.spec.McpSchema.ReadResourceResult;
import io.modelcontextprotocol.spec.McpSchema.Resource;
import io.modelcontextprotocol.spec.McpSchema.ResourceTemplate;
import io.modelcontextprotocol.spec.McpSchema.TextResourceContents;
import java.util.List;
import java.util.function.Function;

/** A run's state as resources, each the output of a command that only shows. */
record RunResources(Commands commands) {
    private static final String RUNS = "setpoint://runs";
    private static final String JSON = "application/json";

    List<SyncResourceSpecification> fixed() {
        return List.of(
                new SyncResourceSpecification(
                        Resource.builder(RUNS, "runs")
                                .description("This repository's runs, the latest first.")
                                .mimeType(JSON)
                                .build(),
                        (client, request) ->
                                read(request.uri(), JSON, call -> Json.text(call.lines("run")), "status", "--all")),
                new SyncResourceSpecification(
                        Resource.builder("setpoint://status", "status")
                                .description("Where the latest run stands.")
                                .mimeType(JSON)
                                .build(),
                        (client, request) -> read(request.uri(), JSON, call -> Json.text(call.last()), "status")));
    }

    List<SyncResourceTemplateSpecification> templates() {
        return List.of(
                ofRun("status", "Where a run stands.", JSON, call -> Json.text(call.last())),
                ofRun("log", "A run's steps and control signals.", "text/plain", Call::text),
                ofRun("diff", "What a run changed.", "text/x-diff", Call::text));
    }

    private SyncResourceTemplateSpecification ofRun(
            String command, String description, String type, Function<Call, String> content) {
        return new SyncResourceTemplateSpecification(
                ResourceTemplate.builder(RUNS + "/{run}/" + command, "run-" + command)
                        .description(description)
                        .mimeType(type)
                        .build(),
                (client, request) -> read(
                        request.uri(),
                        type,
                        content,
                        command,
                        "--",
                        request.uri().substring(RUNS.length() + 1, request.uri().lastIndexOf('/'))));
    }

    private ReadResourceResult read(String uri, String type, Function<Call, String> content, String... arguments) {
        Call call = new Call("", "", label -> {}, () -> false);
        if (commands.run(List.of(arguments), call) != 0) {
            throw McpError.builder(ErrorCodes.RESOURCE_NOT_FOUND)
                    .message(call.last().path("message").asText())
                    .build();
        }
        return ReadResourceResult.builder(List.of(TextResourceContents.builder(uri, content.apply(call))
                        .mimeType(type)
                        .build()))
                .build();
    }
}
