package dev.setpoint.workspace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** How agents and checks are confined. */
public sealed interface Sandbox permits Bubblewrap, Seatbelt, Sandbox.None {

    /** What to call it in a report. */
    String name();

    /** Whether a workspace appears at the checkout's own path. */
    default boolean impersonates() {
        return false;
    }

    /** Whether a folder can be lent for writing without being changed. */
    default boolean overlays() {
        return false;
    }

    /** The command line that runs {@code command} confined. */
    List<String> confine(Cell cell, List<String> command) throws IOException;

    /** The sandbox that works on this machine. Throws, saying how to get one, if none does. */
    static Sandbox find(Host host) throws IOException {
        Optional<Path> seatbelt = host.which("sandbox-exec");
        return seatbelt.isPresent() ? new Seatbelt(seatbelt.get()) : Bubblewrap.find(host);
    }

    /** The user's consent to go without. */
    record None() implements Sandbox {
        @Override
        public String name() {
            return "none";
        }

        @Override
        public List<String> confine(Cell cell, List<String> command) {
            return command;
        }
    }
}
