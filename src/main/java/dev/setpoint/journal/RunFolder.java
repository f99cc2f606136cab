package dev.setpoint.journal;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** Where one run lives: its journal, its large values by hash, its lock and its inbox. */
public record RunFolder(Path path) {

    public String id() {
        return path.getFileName().toString();
    }

    public Path journal() {
        return path.resolve("journal.jsonl");
    }

    /** Stores a value durably and returns the hash that names it. */
    public String store(byte[] value) throws IOException {
        String hash = Json.hash(value);
        Path blob = path.resolve("blobs").resolve(hash);
        if (!Files.exists(blob)) {
            Disk.replace(blob, value);
        }
        return hash;
    }

    public byte[] load(String hash) throws IOException {
        return Files.readAllBytes(path.resolve("blobs").resolve(hash));
    }

    /** Takes the run's lock, waiting a moment in case another command is only looking. */
    public Lock lock() throws IOException {
        return Lock.within(path.resolve("lock"), Duration.ofMillis(500))
                .orElseThrow(() -> Reason.ALREADY_RUNNING.halt(
                        "Run " + id() + " is already running. See `setpoint status`, stop it"
                                + " with `setpoint cancel`, or start another beside it with --fresh."));
    }

    /** Whether a live process holds the run. The system frees the lock however that process ends. */
    public boolean running() throws IOException {
        return Lock.held(path.resolve("lock"));
    }

    /** An outcome, {@code running} or {@code interrupted}, for a run with this ending or none, whose lock is held or not. */
    public static String state(Optional<Event.Ended> ending, boolean held) {
        return ending.isPresent() ? Words.label(ending.get().stop().outcome()) : held ? "running" : "interrupted";
    }

    /** Touched while a job runs, so that a crash doesn't forget the time that was spent. */
    public Path heartbeat() {
        return path.resolve("heartbeat");
    }

    /** Each file here is an instruction that the lock's holder has yet to record. */
    public Path steers() {
        return path.resolve("inbox").resolve("steers");
    }

    /** The plan, as a file that the user can edit. */
    public Path planFile() {
        return path.resolve("plan.toml");
    }

    /** Its presence asks the lock's holder to stop. */
    public Path cancelRequest() {
        return path.resolve("inbox").resolve("cancel");
    }
}
