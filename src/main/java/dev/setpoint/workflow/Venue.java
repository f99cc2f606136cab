package dev.setpoint.workflow;

import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.audit.Audit;
import java.io.IOException;

/** Where steps are carried out: in this process's {@link Workshop}, or in a worker's. It decides nothing, and keeps no record. */
public interface Venue extends AutoCloseable {
    /** Returns once {@code witness} has been told the tree that the turn left. */
    void turn(Errand.Turn errand, Witness.OfTurn witness) throws IOException;

    Reading measure(Errand.Measurement errand, Witness witness) throws IOException;

    Audit audit(Errand.Inspection errand, Witness witness) throws IOException;

    /** Whether steps run in other processes, and so outlive this one. */
    default boolean remote() {
        return false;
    }

    /** Sees a turn to its end that an earlier process began under {@code key}, if it is still to be had. */
    default void rejoin(String key, Note.Turn turn, Witness.OfTurn witness) throws IOException {}

    /** If the run is cancelled, this stops whatever is still under way. */
    @Override
    default void close() throws IOException {}
}
