package dev.setpoint.service;

import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.Json;
import dev.setpoint.journal.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** How an instruction reaches a run that another process holds. */
record Inbox(RunFolder folder) {
    record Letter(String text, String by) {}

    /** Returns the file, which is gone once the run has recorded it. */
    Path post(String text, String by) throws IOException {
        Path file = folder.steers().resolve(System.currentTimeMillis() + "-" + UUID.randomUUID() + ".json");
        Disk.replace(file, Json.bytes(new Letter(text, by)));
        return file;
    }

    boolean empty() throws IOException {
        return letters().isEmpty();
    }

    /** Moves each instruction into the journal, where its key keeps a crash from recording it twice. */
    void collect(Journal journal) throws IOException {
        for (Path file : letters()) {
            Letter letter = Json.read(Files.readAllBytes(file), Letter.class);
            journal.append(new Event.Replied(
                    System.currentTimeMillis(),
                    "steer/" + file.getFileName(),
                    Event.Replied.Verb.STEER,
                    letter.text(),
                    letter.by()));
            Files.delete(file);
        }
    }

    private List<Path> letters() throws IOException {
        return Disk.list(folder.steers()).stream()
                .filter(file -> file.toString().endsWith(".json"))
                .toList();
    }
}
