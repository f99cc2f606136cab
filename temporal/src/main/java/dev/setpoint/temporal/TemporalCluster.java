package dev.setpoint.temporal;

import dev.setpoint.agent.Cast;
import dev.setpoint.journal.Json;
import dev.setpoint.service.Cluster;
import dev.setpoint.service.Station;
import dev.setpoint.settings.Settings;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workflow.Venue;
import dev.setpoint.workspace.Depot;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Pool;
import io.temporal.api.workflowservice.v1.PollWorkflowTaskQueueResponse;
import io.temporal.client.WorkflowClient;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** What Setpoint finds when it looks for this module. */
public final class TemporalCluster implements Cluster {
    @Override
    public Venue join(RunState run, Settings settings, Cast cast, Pool pool, Depot depot) throws IOException {
        // Loading the protocol's classes takes as long as connecting, and needs no server.
        CompletableFuture<?> _ = CompletableFuture.runAsync(
                () -> {
                    var unusedProtocol = PollWorkflowTaskQueueResponse.getDescriptor();
                    Json.mapper().writerFor(Ticket.class);
                    Json.mapper().readerFor(Receipt.class);
                },
                task -> new Thread(task).start());
        WorkflowClient client = new Server(settings, pool.store().host()).connect(Host.name(), Duration.ofSeconds(3));
        return new Dispatcher(
                new Link(client, depot.run(), pool::cancelled), new Shipping(run, settings, pool, depot), cast, pool);
    }

    @Override
    public void serve(Station station, Consumer<Bulletin> log, BooleanSupplier stopped) throws IOException {
        WorkflowClient client =
                new Server(station.settings(), station.host()).connect(station.name(), Duration.ofMinutes(1));
        new Desk(station, log, stopped).serve(client);
    }
}
