package dev.setpoint.service;

import dev.setpoint.agent.Cast;
import dev.setpoint.control.Reason;
import dev.setpoint.settings.Settings;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workflow.Venue;
import dev.setpoint.workspace.Addition;
import dev.setpoint.workspace.Depot;
import dev.setpoint.workspace.Pool;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Carries steps between runs and workers. The optional module in {@code temporal/} provides it. */
public interface Cluster {
    /** The workers, for the run whose files travel through {@code depot}. Halts, with the fix, if the server can't be used. */
    Venue join(RunState run, Settings settings, Cast cast, Pool pool, Depot depot) throws IOException;

    /** Takes steps until {@code stopped}. */
    void serve(Station station, Consumer<Bulletin> log, BooleanSupplier stopped) throws IOException;

    /** A line of a worker's log. {@code run} and {@code step} are empty if it is about the worker itself. */
    record Bulletin(Kind event, String run, String step, String text) {
        public enum Kind {
            READY,
            TOOK,
            DONE,
            STOPPED,
            FAILED
        }
    }

    static Cluster load() throws IOException {
        return Addition.load("temporal", Cluster.class)
                .orElseThrow(
                        () -> Reason.USAGE.halt(
                                "Workers need the optional Temporal module, which this installation lacks. docs/workers.md says how to add it."));
    }
}
