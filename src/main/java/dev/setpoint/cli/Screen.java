package dev.setpoint.cli;

import static java.util.stream.Collectors.joining;

import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Standard output, with a few lines under it that are redrawn while work goes on. The cursor rests above those, so
 * that one erasure removes them however the window has been resized.
 */
final class Screen {

    private static final String ERASE_BELOW = "\r\u001b[J";
    private static final String ERASE_LINE = "\r\u001b[K";
    private static final String NO_WRAPPING = "\u001b[?7l";
    private static final String WRAPPING = "\u001b[?7h";
    private static final long FRAME_NANOS = 120_000_000;

    private final PrintStream out;
    private @Nullable Supplier<List<String>> footer;
    private boolean ticking;

    Screen(PrintStream out) {
        this.out = out;
    }

    synchronized void print(String line) {
        out.println((footer == null ? "" : ERASE_BELOW) + line);
        draw();
    }

    /** Keeps showing what {@code lines} gives, until {@link #unpin}. */
    synchronized void pin(Supplier<List<String>> lines) {
        footer = lines;
        if (!ticking) {
            ticking = true;
            Thread ticker = new Thread(this::tick);
            ticker.setDaemon(true);
            ticker.start();
        }
    }

    synchronized void unpin() {
        if (footer != null) {
            footer = null;
            out.print(ERASE_BELOW);
        }
        out.flush();
    }

    private void tick() {
        while (true) {
            LockSupport.parkNanos(FRAME_NANOS);
            draw();
        }
    }

    private synchronized void draw() {
        List<String> lines = footer == null ? List.of() : footer.get();
        if (!lines.isEmpty()) {
            out.print(NO_WRAPPING + ERASE_LINE
                    + lines.stream().map(line -> "\n" + ERASE_LINE + line).collect(joining())
                    + "\u001b[J\r\u001b[" + lines.size() + "A" + WRAPPING);
        }
        out.flush();
    }
}
