package dev.setpoint.agent;

import com.agentclientprotocol.sdk.client.AcpAsyncClient;
import com.agentclientprotocol.sdk.client.AcpClient;
import com.agentclientprotocol.sdk.spec.AcpClientSession.AcpError;
import com.agentclientprotocol.sdk.spec.AcpSchema;
import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.agent.Answer.Ending;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Job;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

/** One turn over version 1 of the Agent Client Protocol: a new session, one prompt, and then the agent is ended. */
final class AcpTurn extends Headless {
    private static final Duration GREETING = Duration.ofMinutes(2);
    private static final int LONGEST_ANSWER = 512 * 1024;
    private static final int LOGIN_REQUIRED = -32000;

    private final Assignment assignment;
    private final String prompt;
    private final Path folder;
    private final AcpWire wire = new AcpWire();
    private final AcpCalls calls = new AcpCalls(observer);
    private final AcpUsage usage = new AcpUsage();
    private final StringBuilder said = new StringBuilder();
    /** The answer is the last message; whatever came before a tool call was a remark. */
    private boolean messageOver;

    /**
     * @param brief what the agent has not been given in another way
     * @param folder the session's, as the agent sees it
     */
    AcpTurn(String client, String logIn, Assignment assignment, String brief, Path folder, Agent.Observer observer) {
        super(client, logIn, observer);
        this.assignment = assignment;
        this.folder = folder;
        // The protocol has no place for a schema.
        this.prompt = assignment.schema().isEmpty()
                ? brief
                : brief + "\n\n## The schema of your answer\n\n" + Json.lenient(assignment.schema()) + "\n";
    }

    @Override
    Job.Exit launch(Job job, Workspace workspace, boolean readOnly) throws IOException {
        // The blocking client hands updates over out of order. The job's own time limit is the one that binds.
        AcpAsyncClient client = AcpClient.async(wire)
                .requestTimeout(job.timeout().plus(GREETING))
                .notificationHandler(
                        AcpSchema.METHOD_SESSION_UPDATE,
                        params ->
                                Mono.fromRunnable(() -> update(Json.tree(params).path("update"))))
                .requestHandler(
                        AcpSchema.METHOD_SESSION_REQUEST_PERMISSION, params -> Mono.just(permit(Json.tree(params))))
                .build();
        Disposable talk = client.initialize(new AcpSchema.InitializeRequest(1, new AcpSchema.ClientCapabilities()))
                .timeout(GREETING)
                .flatMap(greeting -> client.newSession(new AcpSchema.NewSessionRequest(folder.toString(), List.of())))
                .flatMap(session -> client.prompt(
                        new AcpSchema.PromptRequest(session.sessionId(), List.of(new AcpSchema.TextContent(prompt)))))
                .doFinally(signal -> dismiss())
                .subscribe(this::stopped, this::failed);
        try {
            return workspace.converse(job, readOnly, wire.feed);
        } finally {
            talk.dispose();
            client.close();
        }
    }

    @Override
    void read(JsonNode message) {
        // The SDK's type for a prompt's response leaves this out.
        if (message.at("/result/usage").isObject()) {
            spent(usage.total(message.at("/result/usage")));
        }
        wire.receive(message);
    }

    private void update(JsonNode update) {
        switch (update.path("sessionUpdate").asText()) {
            case "agent_message_chunk" -> {
                if (messageOver || update.at("/_meta/reset").asBoolean()) {
                    said.setLength(0);
                }
                messageOver = false;
                said.append(update.at("/content/text").asText());
                said.delete(0, Math.max(0, said.length() - LONGEST_ANSWER));
            }
            case "tool_call", "tool_call_update" -> {
                messageOver = true;
                calls.update(update);
            }
            case "usage_update" -> spent(usage.update(update));
            default -> {}
        }
    }

    /** Nobody is there to ask: a role that writes may do whatever the sandbox allows, and any other may only look. */
    private AcpSchema.RequestPermissionResponse permit(JsonNode request) {
        String kind = calls.update(request.path("toolCall"));
        String wanted = !assignment.readOnly()
                        || kind.matches("read|search|think")
                        || (assignment.browses() && kind.equals("execute"))
                ? "allow"
                : "reject";
        return new AcpSchema.RequestPermissionResponse(Stream.of(wanted + "_once", wanted + "_always")
                .flatMap(choice -> request.path("options")
                        .valueStream()
                        .filter(option -> option.path("kind").asText().equals(choice)))
                .<AcpSchema.RequestPermissionOutcome>map(option ->
                        new AcpSchema.PermissionSelected(option.path("optionId").asText()))
                .findFirst()
                .orElseGet(() -> new AcpSchema.PermissionCancelled("cancelled")));
    }

    private void stopped(AcpSchema.PromptResponse response) {
        switch (Objects.requireNonNullElse(response.stopReason(), AcpSchema.StopReason.END_TURN)) {
            case END_TURN -> end(Ending.DONE, said.toString().strip());
            case MAX_TOKENS -> end(Ending.OVERFLOW, "");
            case MAX_TURN_REQUESTS -> end(Ending.CRASHED, "it stopped itself after too many requests.");
            case REFUSAL -> end(Ending.CRASHED, "the model refused. " + said);
            case CANCELLED -> end(Ending.CRASHED, "it cancelled its own turn.");
        }
    }

    private void failed(Throwable failure) {
        String text = String.valueOf(failure.getMessage());
        if (failure instanceof AcpError error) {
            String message = String.valueOf(error.getError().message());
            end(
                    cause(error.getCode(), text.toLowerCase(Locale.ROOT)),
                    message.equals("Internal error") ? text : message.replaceFirst("^Internal error: ", ""));
        } else if (failure instanceof TimeoutException) {
            end(Ending.CRASHED, "it did not answer in the Agent Client Protocol. Check the command's options.");
        } else {
            end(Ending.CRASHED, "its answer breaks the Agent Client Protocol: " + text);
        }
    }

    /** The protocol has a code for a missing login only. Gemini CLI uses the HTTP status, and others just pass on the text. */
    private static Ending cause(int code, String text) {
        if (text.matches(
                "(?s).*(usage limit|daily quota|insufficient.quota|exceeded your current quota|credit balance).*")) {
            return Ending.USAGE_LIMIT;
        }
        if (code == 429 || text.matches("(?s).*(rate.limit|too many requests).*")) {
            return Ending.RATE_LIMIT;
        }
        if (code == LOGIN_REQUIRED
                || code == 401
                || code == 403
                || text.matches("(?s).*(api.key|unauthori[sz]ed|authenticat).*")) {
            return Ending.AUTHENTICATION;
        }
        return text.matches("(?s).*(context.?(window|length|overflow)|prompt is too long|input token count).*")
                ? Ending.OVERFLOW
                : Ending.PROVIDER;
    }
}
