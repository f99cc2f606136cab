package dev.setpoint.journal;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** An exclusive lock on a file, which ends with its process. */
public final class Lock implements AutoCloseable {
    /** Closing any descriptor of a file drops the process's lock on it, so a held file is never opened again. */
    private static final Set<Path> MINE = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel channel;

    private Lock(Path path, FileChannel channel) {
        this.path = path;
        this.channel = channel;
    }

    /** The lock, if it can be had within {@code patience}. */
    public static Optional<Lock> within(Path path, Duration patience) throws IOException {
        Files.createDirectories(path.getParent());
        if (!MINE.add(path)) {
            LockSupport.parkNanos(Math.min(patience.toNanos(), 20_000_000));
            return Optional.empty();
        }
        Lock lock = new Lock(path, FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE));
        long deadline = System.nanoTime() + patience.toNanos();
        while (lock.channel.tryLock() == null) {
            if (System.nanoTime() - deadline >= 0) {
                lock.close();
                return Optional.empty();
            }
            LockSupport.parkNanos(20_000_000);
        }
        return Optional.of(lock);
    }

    /** Two threads of one process may not both try a lock, so they take turns. */
    static synchronized boolean held(Path path) throws IOException {
        if (MINE.contains(path)) {
            return true;
        }
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
            return channel.tryLock(0, Long.MAX_VALUE, true) == null;
        } catch (NoSuchFileException _) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
        MINE.remove(path);
    }
}
