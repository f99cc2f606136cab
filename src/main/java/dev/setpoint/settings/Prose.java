package dev.setpoint.settings;

import dev.setpoint.control.Reason;
import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A document that a person wrote or edited, such as a specification. */
public final class Prose {
    public static final int MOST_BYTES = 80_000;

    private Prose() {}

    /** The text of a file that the user knows as {@code name}. Halts if it is too long, empty or not UTF-8. */
    public static String read(Path file, String name) throws IOException {
        if (Files.size(file) > MOST_BYTES) {
            throw Reason.USAGE.halt(
                    name + " has more than " + MOST_BYTES / 1000
                            + " KB, and would not fit in a brief. Shorten it, or commit it and name it in the goal for the agents to read.");
        }
        String text =
                Disk.text(file).replace("\uFEFF", "").replace("\r\n", "\n").strip();
        if (text.isEmpty() || text.indexOf('\0') >= 0 || text.indexOf('\uFFFD') >= 0) {
            throw Reason.USAGE.halt(name + (text.isEmpty() ? " is empty." : " is not UTF-8 text. Save it as UTF-8."));
        }
        return text;
    }
}
