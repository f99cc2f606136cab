package dev.setpoint.agent.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The fixed words that the model gets. */
enum Prompt {
    TOOLS("tools.json"),
    WITH_TOOLS("tools.md"),
    TEXT_ASKING("text-asking.md"),
    TEXT_READING("text-reading.md"),
    TEXT_WRITING("text-writing.md");

    private final String file;

    Prompt(String file) {
        this.file = file;
    }

    String text() {
        try (InputStream resource = requireNonNull(Prompt.class.getResourceAsStream(file))) {
            return new String(resource.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
