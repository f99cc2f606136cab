package dev.setpoint.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.setpoint.control.Signal;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Json;
import dev.setpoint.workflow.Note;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;

/**
 * A journal's line for one tool call. A long run is mostly these, and few are ever looked at, so each is parsed only then.
 *
 * @param turn the key of the turn that made the call
 */
public record CallLine(long at, String turn, String text) {
    private static final String START = "{\"type\":\"noted\",\"at\":";
    private static final String KEY = ",\"key\":\"";
    private static final String KIND = "\",\"kind\":\"control\"";
    private static final String END = ",\"measured\":false}}";

    /** No text in a line can pass for these parts, since JSON escapes its quotes. */
    static Optional<CallLine> of(String line) {
        if (!line.endsWith(END) || !line.startsWith(START)) {
            return Optional.empty();
        }
        int key = line.indexOf(KEY);
        int call = line.lastIndexOf('/', line.indexOf(KIND));
        return key < 0 || call < key
                ? Optional.empty()
                : Optional.of(new CallLine(
                        Long.parseLong(line, START.length(), key, 10), line.substring(key + KEY.length(), call), line));
    }

    public Signal signal() {
        try {
            return ((Note.Control) Note.in(Json.read(text.getBytes(UTF_8), Event.class))
                            .orElseThrow())
                    .signal();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
