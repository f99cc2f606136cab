package dev.setpoint.temporal;

import dev.setpoint.settings.Settings;
import dev.setpoint.workflow.Errand;
import dev.setpoint.workspace.Depot;
import org.jspecify.annotations.Nullable;

/**
 * A step as Temporal carries it.
 *
 * @param repository names the checkout, whose runs share a worker's objects and workspaces
 * @param files holds every tree that the order names
 * @param order null if it is large or holds a brief, and is therefore the message of {@code files}
 * @param limitMillis how long one attempt may take
 * @param silenceMillis after how long without a heartbeat a worker counts as dead
 */
public record Ticket(
        String run,
        String repository,
        Depot.Parcel start,
        String startTree,
        Depot.Parcel files,
        @Nullable Order order,
        String queue,
        long limitMillis,
        long silenceMillis) {
    /** Anything longer goes through the store. Temporal warns of a payload at 512 KB, and refuses it at 2 MB. */
    static final int MOST_INLINE = 8 * 1024;

    /**
     * An errand, with what a worker needs to know of its run.
     *
     * @param client the agent that a turn needs; empty for any
     * @param checkout where the repository is on the run's machine
     * @param evidence where screenshots and logs will be there
     */
    public record Order(Errand errand, String client, Settings settings, String checkout, String evidence) {}
}
