package dev.setpoint.agent;

import com.agentclientprotocol.sdk.json.AcpJsonMapper;
import com.agentclientprotocol.sdk.json.TypeRef;
import com.agentclientprotocol.sdk.spec.AcpClientTransport;
import com.agentclientprotocol.sdk.spec.AcpSchema;
import com.agentclientprotocol.sdk.spec.AcpSchema.JSONRPCMessage;
import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.workspace.Feed;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/** Joins the SDK to a job's input and output. The SDK's own transport would start the agent outside the sandbox. */
final class AcpWire implements AcpClientTransport {
    final Feed feed = new Feed();
    private final AcpJsonMapper mapper = AcpJsonMapper.createDefault();
    private Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler = Function.identity();

    @Override
    public Mono<Void> connect(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler) {
        this.handler = handler;
        return Mono.empty();
    }

    /** Handled at once, and so in order. A line that is no message, such as a log's, is passed over. */
    void receive(JsonNode line) {
        handler.apply(Mono.fromCallable(() -> AcpSchema.deserializeJsonRpcMessage(mapper, line.toString())))
                .onErrorComplete()
                .subscribe();
    }

    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
        return Mono.fromCallable(() -> mapper.writeValueAsString(message))
                .doOnNext(feed::send)
                .then();
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
        return mapper.convertValue(data, type);
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.empty();
    }
}
