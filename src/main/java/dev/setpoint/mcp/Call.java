package dev.setpoint.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Host;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** What stands in for the terminal while one command runs. It keeps both the words for people and the lines for programs. */
public final class Call {
    private final String agent;
    private final String input;
    private final Consumer<String> progress;
    private final BooleanSupplier withdrawn;
    private final ByteArrayOutputStream text = new ByteArrayOutputStream();
    private final List<ObjectNode> lines = new CopyOnWriteArrayList<>();

    Call(String agent, String input, Consumer<String> progress, BooleanSupplier withdrawn) {
        this.agent = agent;
        this.input = input;
        this.progress = progress;
        this.withdrawn = withdrawn;
    }

    /** The machine, marked with the agent that is calling, since not every one leaves its mark on a server. */
    public Host on(Host host) {
        Map<String, String> environment = new TreeMap<>(host.environment());
        environment.putIfAbsent("SETPOINT_HOST", agent);
        return new Host(environment, host.folder());
    }

    public InputStream in() {
        return new ByteArrayInputStream(input.getBytes(UTF_8));
    }

    public OutputStream out() {
        return text;
    }

    public void emit(ObjectNode line) {
        lines.add(line);
    }

    public void working(String label) {
        progress.accept(label);
    }

    /** Whether the client has cancelled its request, which is this call's Ctrl-C. */
    public boolean withdrawn() {
        return withdrawn.getAsBoolean();
    }

    String text() {
        return text.toString(UTF_8);
    }

    List<ObjectNode> lines(String type) {
        return lines.stream()
                .filter(line -> line.path("type").asText().equals(type))
                .toList();
    }

    ObjectNode last() {
        return lines.isEmpty() ? Json.object() : lines.getLast();
    }
}
