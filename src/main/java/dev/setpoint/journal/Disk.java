package dev.setpoint.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** File operations that stay right across a crash, and in folders that an agent has written. */
public final class Disk {
    private Disk() {}

    /** Writes {@code file} whole or not at all, readable only by its owner. */
    public static void replace(Path file, byte[] content) throws IOException {
        Files.createDirectories(file.getParent());
        Path draft = file.resolveSibling(file.getFileName() + "."
                + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        Files.createFile(draft, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        Files.write(draft, content, StandardOpenOption.WRITE, StandardOpenOption.DSYNC);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    public static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, text.getBytes(UTF_8));
    }

    /** A regular file's text; empty if there is no such file. */
    public static String text(Path file) throws IOException {
        return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    }

    /** A folder's entries in order; none if there is no such folder. */
    public static List<Path> list(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }

    /** Deletes a file or folder, never following a link, and undeterred by read-only folders. */
    public static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
            for (Path entry : list(path)) {
                delete(entry);
            }
        }
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            Files.delete(path);
        }
    }

    /** Gives the owner back every permission under {@code path}, and deletes pipes and sockets. */
    public static void makeOrdinary(Path path) throws IOException {
        BasicFileAttributes kind = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (kind.isDirectory()) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxr-xr-x"));
            for (Path entry : list(path)) {
                makeOrdinary(entry);
            }
        } else if (kind.isOther()) {
            Files.delete(path);
        } else if (kind.isRegularFile() && !path.toFile().setReadable(true)) {
            throw new AccessDeniedException(path.toString());
        }
    }

    /** A failure of a file or of git, in a person's words. */
    public static Stop trouble(Exception failure) {
        Throwable cause =
                failure instanceof UncheckedIOException wrapped ? requireNonNull(wrapped.getCause()) : failure;
        String what = cause.getMessage()
                + (cause instanceof AccessDeniedException
                        ? ": permission denied"
                        : cause instanceof NoSuchFileException ? ": no such file" : "");
        return new Stop(
                Reason.STATE,
                what
                        + "\nNothing is lost: mend that and try again. If it is Setpoint's own folder, SETPOINT_HOME can name another.");
    }

    /** Changes when the file or folder does; empty if there is none. */
    public static String stamp(Path path) {
        File file = path.toFile();
        return file.exists() ? file.lastModified() + "/" + file.length() : "";
    }
}
