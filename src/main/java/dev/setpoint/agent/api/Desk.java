package dev.setpoint.agent.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.setpoint.agent.api.Call.Mistake;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Secrets;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/**
 * The workspace's files, for the tools that run in Setpoint's own process. A file that the role may not read is absent
 * from the workspace, so to stay inside it is all that the read policy takes.
 */
final class Desk {
    /** As an image, this is the 5 MB of Base64 that Anthropic accepts. */
    private static final int LARGEST = 3_750_000;

    private final Path files;
    private final Path root;
    private final Secrets secrets;

    /** {@code root} is where commands see the same files. */
    Desk(Path files, Path root, Secrets secrets) {
        this.secrets = secrets;
        this.files = Host.real(files);
        this.root = root;
    }

    /** Where {@code path} really leads, from the workspace's root. */
    String locate(String path) throws Mistake {
        Path real;
        try {
            Path given = Path.of(path).normalize();
            real = Host.real(files.resolve(given.startsWith(root) ? root.relativize(given) : given)
                    .normalize());
        } catch (InvalidPathException _) {
            throw new Mistake("That is no path. Give one such as src/main.py.");
        }
        boolean inside = real.startsWith(files);
        // A link that is left by now leads nowhere yet, and a write would follow it.
        for (Path part = real; inside && !files.equals(part); part = requireNonNull(part.getParent())) {
            inside = !Files.isSymbolicLink(part)
                    && !String.valueOf(part.getFileName()).equalsIgnoreCase(".git");
        }
        if (!inside) {
            throw new Mistake(
                    path + " leads outside the project's files. Give a path from the project's root, and not in .git.");
        }
        return files.relativize(real).toString();
    }

    byte[] bytes(String path) throws Mistake, IOException {
        Path file = files.resolve(locate(path));
        if (!Files.isRegularFile(file)) {
            throw new Mistake("There is no file " + path + ". Use list to see what there is.");
        }
        if (Files.size(file) > LARGEST) {
            throw new Mistake(path + " is too large to open. Use search to find the lines that you need.");
        }
        return Files.readAllBytes(file);
    }

    /** Bytes that aren't UTF-8 are shown as a mark, and so are keys. */
    String text(String path) throws Mistake, IOException {
        String text = new String(bytes(path), UTF_8);
        if (text.indexOf(0) >= 0) {
            throw new Mistake(path + " is not text, so it can't be shown.");
        }
        return secrets.redact(text);
    }

    void write(String path, String content) throws Mistake, IOException {
        Path file = files.resolve(locate(path));
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new Mistake(path + " is not a plain file. Give a file's path.");
        }
        if (Secrets.marked(content) && Files.exists(file)) {
            String old = new String(bytes(path), UTF_8);
            if (!Secrets.marked(old) && !secrets.redact(old).equals(old)) {
                throw new Mistake(
                        path + " holds a key, which you see as [secret]. Edit other lines, and leave that one alone.");
            }
        }
        Disk.write(file, content);
    }

    /** Replaces the one place that holds {@code old}, keeping the file's line endings. */
    void edit(String path, String old, String replacement) throws Mistake, IOException {
        String text;
        try {
            text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes(path))).toString();
        } catch (CharacterCodingException _) {
            throw new Mistake(path + " is not UTF-8, and an edit would damage it. Change it with a shell command.");
        }
        boolean windows = text.contains("\r\n") && (!text.contains(old) || !old.contains("\n"));
        String sought = windows ? old.replaceAll("\r?\n", "\r\n") : old;
        int at = text.indexOf(sought);
        if (old.isEmpty()) {
            throw new Mistake("The text to replace is empty. Quote lines of the file, or write the whole file.");
        }
        if (at < 0) {
            throw new Mistake("That text is not in " + path + ". Copy it exactly, with its indentation."
                    + nearest(secrets.redact(text), old));
        }
        if (text.indexOf(sought, at + 1) >= 0) {
            throw new Mistake("That text is in " + path
                    + " more than once. Add the lines around it, so that it is there only once.");
        }
        write(
                path,
                text.substring(0, at)
                        + (windows ? replacement.replaceAll("\r?\n", "\r\n") : replacement)
                        + text.substring(at + sought.length()));
    }

    /** The file's own lines, from where the first of {@code old} stands in it. */
    private static String nearest(String text, String old) {
        String first = old.strip().lines().findFirst().orElse("").strip();
        String there = text.lines()
                .dropWhile(line -> !line.contains(first))
                .limit(old.lines().count() + 1)
                .collect(joining("\n"));
        return there.isEmpty() ? " Read the file again." : " The file has:\n" + Words.head(there, 2000);
    }
}
