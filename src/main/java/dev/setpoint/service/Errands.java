package dev.setpoint.service;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Has a command carried out by a process of its own, so that a run which it continues outlives the front that asked.
 *
 * @param channel how the journal will say that the reply arrived
 */
public record Errands(Host host, String channel) {
    /** The property in which that process finds its channel. */
    public static final String CHANNEL = "setpoint.channel";

    /** {@code run} is the one to watch now, which may be a successor. {@code message} is empty if the run speaks for itself. */
    public record Receipt(String run, String message) {}

    /** Returns once the command has ended or has taken the run up. Halts with its own words if it refuses. */
    public Receipt send(RunState run, List<String> command) throws IOException {
        Path checkout = new Archive(host).store(run).checkout().root();
        Path output = Files.createTempFile(
                Files.createDirectories(run.folder().path().resolve("errands")), command.getFirst() + "-", ".jsonl");
        Process process = Outside.detach(
                new Host(host.environment(), checkout),
                Stream.concat(Stream.of("--json"), command.stream()).toList(),
                output,
                "-D" + CHANNEL + "=" + channel);
        while (true) {
            boolean alive = process.isAlive();
            String text = Disk.text(output);
            String id = run.folder().id();
            for (JsonNode line : text.lines().map(Json::lenient).toList()) {
                id = line.path("run").asText(id);
                String type = line.path("type").asText();
                String message = line.path("message").asText();
                if (type.equals("result") && line.path("outcome").asText().equals("error")) {
                    Files.delete(output);
                    throw Reason.USAGE.halt(message);
                }
                if (type.matches("steered|status|result|step")) {
                    return new Receipt(id, type.equals("steered") ? message : "");
                }
            }
            if (!alive || Thread.currentThread().isInterrupted()) {
                throw Reason.INTERNAL.halt(
                        "`setpoint " + command.getFirst() + "` gave no answer. " + Words.tail(text, 1000));
            }
            LockSupport.parkNanos(20_000_000);
        }
    }
}
