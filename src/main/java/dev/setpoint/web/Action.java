package dev.setpoint.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.control.Reason;
import dev.setpoint.journal.Event.Replied.Verb;
import dev.setpoint.journal.Json;
import dev.setpoint.service.Replies;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;

/**
 * What a person asks of a run from its page.
 *
 * @param step the question that they were shown, for an answer, an approval or a rejection
 */
record Action(String verb, String text, String step) {
    private static final int MOST_BYTES = 64 * 1024;

    static Action read(InputStream body) throws IOException {
        byte[] bytes = body.readNBytes(MOST_BYTES + 1);
        if (bytes.length > MOST_BYTES) {
            throw Reason.USAGE.halt("That is too long. Keep it under 64 kB.");
        }
        JsonNode json = Json.lenient(new String(bytes, UTF_8));
        return new Action(
                json.path("verb").asText(),
                json.path("text").asText().replace("\0", ""),
                json.path("step").asText());
    }

    /** The command that does the same. */
    List<String> command(RunState run) {
        String id = run.folder().id();
        if (verb.matches("answer|approve|reject")
                && Replies.meant(run, Verb.valueOf(verb.toUpperCase(Locale.ROOT)))
                        .filter(wait -> wait.key().equals(step))
                        .isEmpty()) {
            throw Reason.USAGE.halt("The run is no longer waiting for that. Look at what it needs now.");
        }
        return switch (verb) {
            case "approve", "resume", "cancel" -> List.of(verb, id);
            case "reject" -> List.of(verb, id, "--why=" + text);
            case "answer", "steer" -> List.of(verb, "--run", id, "--", text);
            default -> throw Reason.USAGE.halt("The verb must be answer, approve, reject, steer, resume or cancel.");
        };
    }
}
