package dev.setpoint.cli;

import dev.setpoint.control.Words;
import java.io.PrintStream;
import java.util.concurrent.locks.LockSupport;

/** On a terminal, one live line under the output that says what is going on and for how long. Elsewhere, a plain line. */
final class Spinner {
    private static final String FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
    private static final String ERASE = "\r\u001b[K";
    private static final long FRAME_MILLIS = 120;

    private final PrintStream out;
    private final Style style;
    private final boolean live;
    private String label = "";
    private long since;
    private boolean ticking;

    Spinner(PrintStream out, Style style, boolean live) {
        this.out = out;
        this.style = style;
        this.live = live;
    }

    boolean live() {
        return live;
    }

    synchronized void start(String what) {
        if (!live) {
            above("· " + what);
            return;
        }
        clear();
        label = what;
        since = System.currentTimeMillis();
        if (!ticking) {
            ticking = true;
            Thread ticker = new Thread(this::tick);
            ticker.setDaemon(true);
            ticker.start();
        }
    }

    /** Ends the live line, leaving what it said and how long that took. */
    synchronized void clear() {
        if (!label.isEmpty()) {
            out.println(ERASE + style.dim("· " + label + "  " + Words.duration(System.currentTimeMillis() - since)));
            label = "";
            out.flush();
        }
    }

    synchronized void above(String line) {
        out.println((label.isEmpty() ? "" : ERASE) + line);
        out.flush();
    }

    private void tick() {
        while (true) {
            LockSupport.parkNanos(FRAME_MILLIS * 1_000_000);
            draw();
        }
    }

    private synchronized void draw() {
        if (!label.isEmpty()) {
            long elapsed = System.currentTimeMillis() - since;
            out.print(ERASE + FRAMES.charAt((int) (elapsed / FRAME_MILLIS % FRAMES.length())) + " "
                    + Style.wrap(label, style.width() - 14).get(0) + "  " + style.dim(Words.duration(elapsed)));
            out.flush();
        }
    }
}
