package dev.setpoint.sensor.browser;

import com.microsoft.playwright.PlaywrightException;
import dev.setpoint.control.Halt;
import dev.setpoint.workspace.Crew;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Ends the browser when a call to it overruns, or on cancellation: Playwright has no other way to end such a call. */
final class Watchdog implements AutoCloseable {
    private final Optional<ProcessHandle> browser;
    private final BooleanSupplier cancelled;
    private final List<Long> deadlines = new CopyOnWriteArrayList<>();
    private volatile boolean closed;
    private volatile boolean overran;

    Watchdog(Optional<ProcessHandle> browser, BooleanSupplier cancelled) {
        this.browser = browser;
        this.cancelled = cancelled;
        Thread thread = new Thread(this::watch, "browser watchdog");
        thread.setDaemon(true);
        thread.start();
    }

    private void watch() {
        while (!closed) {
            overran = deadlines.stream().anyMatch(deadline -> System.nanoTime() - deadline >= 0);
            if (overran || cancelled.getAsBoolean()) {
                close();
            }
            LockSupport.parkNanos(100_000_000);
        }
    }

    <T> T guard(Duration limit, Crew.Work<T> work) throws IOException {
        Long deadline = System.nanoTime() + limit.toNanos();
        deadlines.add(deadline);
        try {
            return work.run();
        } catch (PlaywrightException e) {
            if (cancelled.getAsBoolean()) {
                throw Halt.cancelled();
            }
            throw UnavailableException.ofApp(
                    overran
                            ? "The page never settled: it stopped responding, as it does when a script loops for ever. If it is only slow, raise `page_timeout`."
                            : "The browser lost the page: " + Tab.cause(e));
        } finally {
            deadlines.remove(deadline);
        }
    }

    /** The profile is thrown away, so nothing is lost by not asking. */
    @Override
    public void close() {
        closed = true;
        browser.ifPresent(process -> {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
        });
    }
}
