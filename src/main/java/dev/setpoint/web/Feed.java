package dev.setpoint.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One page's stream of server-sent events. Each holds the panels that have changed since the last. */
final class Feed {
    private static final Duration LOOK = Duration.ofMillis(20);
    /** How soon it shows what no journal line announces: the clock, a killed process, another run. */
    private static final Duration BEAT = Duration.ofSeconds(1);

    private final OutputStream out;
    private final Map<String, String> sent = new HashMap<>();

    interface Source {
        /** Each panel's JSON, by its name. */
        Map<String, String> panels() throws IOException;
    }

    Feed(HttpExchange exchange) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
        exchange.sendResponseHeaders(200, 0);
        this.out = exchange.getResponseBody();
        out.write("retry: 1000\n\n".getBytes(UTF_8));
    }

    /** Returns once the dashboard closes, and throws once the page does. {@code stamp} changes when {@code run} has news. */
    void follow(Supplier<String> stamp, Source run, Source others) throws IOException {
        String seen = "";
        long beat = System.nanoTime();
        while (!Thread.currentThread().isInterrupted()) {
            String now = stamp.get();
            boolean due = System.nanoTime() - beat >= 0;
            if (due || !now.equals(seen)) {
                Map<String, String> panels = new TreeMap<>(run.panels());
                if (due) {
                    panels.putAll(others.panels());
                    beat = System.nanoTime() + BEAT.toNanos();
                }
                send(panels);
                seen = now;
            }
            LockSupport.parkNanos(LOOK.toNanos());
        }
    }

    /** Every panel, as a page has them before it starts to follow. */
    static String whole(Source run, Source others) throws IOException {
        return object(Stream.concat(run.panels().entrySet().stream(), others.panels().entrySet().stream())
                .toList());
    }

    private void send(Map<String, String> panels) throws IOException {
        List<Map.Entry<String, String>> news = panels.entrySet().stream()
                .filter(panel -> !panel.getValue().equals(sent.get(panel.getKey())))
                .toList();
        sent.putAll(panels);
        // Only a write finds out that the page has gone.
        out.write((news.isEmpty() ? ":\n\n" : "data: " + object(news) + "\n\n").getBytes(UTF_8));
        out.flush();
    }

    private static String object(List<Map.Entry<String, String>> panels) {
        return panels.stream()
                .map(panel -> "\"" + panel.getKey() + "\":" + panel.getValue())
                .collect(joining(",", "{", "}"));
    }
}
