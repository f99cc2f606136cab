package dev.setpoint.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.setpoint.control.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Reads a journal as it grows. A last line that is unfinished or torn is left for the next look. */
public final class Tail {
    private final RunFolder folder;
    private long offset;
    private int lines;

    public Tail(RunFolder folder) {
        this.folder = folder;
    }

    /** Hands over the events that were added since the last call. */
    public void read(Consumer<Event> each) throws IOException {
        read(line -> false, each);
    }

    /** Like {@link #read(Consumer)}, but a line that {@code skimmed} takes as text is not parsed. */
    public void read(Predicate<String> skimmed, Consumer<Event> each) throws IOException {
        if (folder.journal().toFile().length() <= offset) {
            return;
        }
        byte[] bytes;
        try (InputStream in = Files.newInputStream(folder.journal())) {
            in.skipNBytes(offset);
            bytes = in.readAllBytes();
        }
        for (int from = 0, end = lineEnd(bytes, 0); end < bytes.length; from = end + 1, end = lineEnd(bytes, from)) {
            if (skimmed.test(new String(bytes, from, end - from, UTF_8))) {
                lines++;
                offset += end + 1 - from;
                continue;
            }
            Event event;
            try {
                event = Json.read(Arrays.copyOfRange(bytes, from, end), Event.class);
            } catch (JsonProcessingException _) {
                if (end == bytes.length - 1) {
                    return;
                }
                throw Reason.STATE.halt(
                        "Line " + (lines + 1) + " of " + folder.journal()
                                + " is damaged. Delete the lines from there on to resume from before it, or start anew with --fresh.");
            }
            if (event instanceof Event.Opened opened && opened.format() > Journal.FORMAT) {
                throw Reason.STATE.halt("Run " + folder.id() + " was written by a newer Setpoint. Upgrade to open it.");
            }
            each.accept(event);
            lines++;
            offset += end + 1 - from;
        }
    }

    /** How many bytes the events so far take up. */
    public long offset() {
        return offset;
    }

    private static int lineEnd(byte[] bytes, int from) {
        int end = from;
        while (end < bytes.length && bytes[end] != '\n') {
            end++;
        }
        return end;
    }
}
