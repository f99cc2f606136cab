package dev.setpoint.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * The standard input of a job that is written to while it runs. It is a named pipe, because the process's own pipe
 * belongs to its watchdog.
 */
public final class Feed {
    private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();

    /** Never waits, even if the job has stopped reading. */
    public void send(String line) {
        lines.add(line + "\n");
    }

    /** Makes the pipe at {@code path}, and passes lines into it until the result is closed. */
    Closeable open(Host host, Path path) throws IOException {
        Files.deleteIfExists(path);
        String mkfifo = host.which("mkfifo").map(Path::toString).orElse("/usr/bin/mkfifo");
        Process making = new ProcessBuilder(mkfifo, "-m", "600", path.toString())
                .redirectErrorStream(true)
                .start();
        Output complaint = new Output();
        if (Child.await(making, complaint.drain(making.getInputStream())) != 0) {
            throw new IOException(complaint.text().strip());
        }
        // Opened for writing alone, it would wait for a reader that may never come.
        FileChannel pipe = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE);
        Thread writer = Child.inBackground(() -> {
            try {
                while (true) {
                    for (ByteBuffer line = UTF_8.encode(lines.take()); line.hasRemaining(); ) {
                        pipe.write(line);
                    }
                }
            } catch (InterruptedException over) {
                Thread.currentThread().interrupt();
            }
        });
        return () -> {
            writer.interrupt();
            pipe.close();
            Files.deleteIfExists(path);
        };
    }
}
