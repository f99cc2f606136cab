package dev.setpoint.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Who may use the dashboard. Agents and checks can reach its port, so the token exists only in this process's memory and
 * in the address that it prints. It is no cookie, since a browser would send that to every other port of localhost too.
 */
final class Gate {
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none';"
                    + " form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
            "Referrer-Policy",
            "same-origin",
            "X-Content-Type-Options",
            "nosniff",
            "Cross-Origin-Opener-Policy",
            "same-origin",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    private final String prefix;
    private final int port;

    Gate(int port) {
        byte[] token = new byte[24];
        new SecureRandom().nextBytes(token);
        this.prefix = "/" + HexFormat.of().formatHex(token) + "/";
        this.port = port;
    }

    /** By number: {@code localhost} can mean ::1, where another program may listen on the same port. */
    String address() {
        return "http://127.0.0.1:" + port + prefix;
    }

    /** The request's path after the token; nothing if it is to be refused. */
    Optional<String> admit(HttpExchange exchange) {
        HEADERS.forEach(exchange.getResponseHeaders()::set);
        String host = String.join(",", exchange.getRequestHeaders().getOrDefault("Host", List.of()));
        List<String> origin = exchange.getRequestHeaders().get("Origin");
        String path = requireNonNullElse(exchange.getRequestURI().getRawPath(), "");
        boolean ours = (host.equals("127.0.0.1:" + port) || host.equals("localhost:" + port))
                && (origin == null
                        ? exchange.getRequestMethod().equals("GET")
                        : origin.equals(List.of("http://" + host)));
        boolean token = path.length() >= prefix.length()
                && MessageDigest.isEqual(
                        prefix.getBytes(UTF_8),
                        path.substring(0, prefix.length()).getBytes(UTF_8));
        return ours && token ? Optional.of(path.substring(prefix.length())) : Optional.empty();
    }
}
