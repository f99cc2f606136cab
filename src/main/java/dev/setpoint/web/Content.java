package dev.setpoint.web;

import com.sun.net.httpserver.HttpExchange;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.util.Map;

/** The body of a response. */
@SuppressWarnings("ArrayRecordComponent")
record Content(String type, byte[] bytes) {
    static Content json(Object value) {
        return new Content("application/json", Json.bytes(value));
    }

    static Content message(String text) {
        return json(Map.of("message", text));
    }

    void send(HttpExchange exchange, int status) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }
}
