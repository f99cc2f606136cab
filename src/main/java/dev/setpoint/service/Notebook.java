package dev.setpoint.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** What runs on a repository have learned, in a file that the user can read and edit. Every line that isn't a heading is a lesson. */
public record Notebook(Path file) {
    private static final String HEADING =
            "# Lessons. Agents on this repository are told the last ten. Edit, add or delete lines as you like.\n";

    private static final int MOST_SEEN = 200;

    public static Notebook of(Host host, Checkout checkout) {
        return new Notebook(checkout.stateIn(host).resolve("lessons.md"));
    }

    public List<String> lessons() throws IOException {
        String text = Disk.text(file);
        if (text.indexOf('\0') >= 0) {
            throw Reason.SETTINGS.halt(file + " is not UTF-8 text; it looks like UTF-16. Save it as UTF-8.");
        }
        return text.replace("\uFEFF", "")
                .lines()
                .map(String::strip)
                .filter(line -> !line.startsWith("#"))
                .map(line -> Words.line(line.replaceFirst("^([-*+]|\\d+[.)])(\\s+|$)", ""), 500))
                .filter(line -> !line.isEmpty())
                .distinct()
                .toList();
    }

    /** Makes the file if there is none. */
    public Notebook opened() throws IOException {
        if (!Files.exists(file)) {
            Disk.replace(file, HEADING.getBytes(UTF_8));
        }
        return this;
    }

    /** Takes note of a deviation. It becomes a lesson the second time that it is seen, in this run or in a recent one. */
    void observe(String lesson) throws IOException {
        Path once = file.resolveSibling("seen-once.txt");
        List<String> seen = new ArrayList<>(Disk.text(once).lines().toList());
        if (seen.remove(lesson)) {
            add(lesson);
        } else {
            seen.add(lesson);
        }
        Disk.replace(
                once,
                String.join("\n", seen.subList(Math.max(0, seen.size() - MOST_SEEN), seen.size()))
                        .getBytes(UTF_8));
    }

    private void add(String lesson) throws IOException {
        if (!opened().lessons().contains(lesson)) {
            Files.writeString(
                    file,
                    (Disk.text(file).endsWith("\n") ? "" : "\n") + "- " + lesson + "\n",
                    StandardOpenOption.APPEND);
        }
    }
}
