package dev.setpoint.temporal;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Words;
import dev.setpoint.service.Cluster;
import dev.setpoint.service.Station;
import dev.setpoint.workspace.Host;
import io.temporal.activity.Activity;
import io.temporal.client.WorkflowClient;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A worker: it polls the queue of each need that it can meet, and gives each step that arrives a {@link Shift}. */
final class Desk {
    private static final int MOST_RUNS_REMEMBERED = 16;
    private static final Duration WIND_DOWN = Duration.ofSeconds(15);

    final Station station;
    final Consumer<Cluster.Bulletin> log;
    final BooleanSupplier stopped;

    /** What jobs inherit. With the server's credentials, an agent could put steps of its own on any queue. */
    final Host host;

    final ScheduledExecutorService heart;

    /** Several queues feed each of these. They are apart so that a check of seconds never waits for a turn of minutes. */
    final Semaphore turns;

    final Semaphore measurements;

    private final Map<List<Object>, Mirror> mirrors = new LinkedHashMap<>();

    Desk(Station station, Consumer<Cluster.Bulletin> log, BooleanSupplier stopped) {
        this.station = station;
        this.log = log;
        this.stopped = stopped;
        Map<String, String> environment = new TreeMap<>(station.host().environment());
        environment.keySet().removeIf(name -> name.matches(Server.VARIABLES));
        this.host = new Host(environment, station.host().folder());
        this.heart = Executors.newScheduledThreadPool(station.slots());
        this.turns = new Semaphore(station.slots(), true);
        this.measurements = new Semaphore(station.slots(), true);
    }

    void serve(WorkflowClient client) {
        WorkerFactory factory = WorkerFactory.newInstance(client);
        List<Need> needs = Need.metBy(station);
        for (Need need : needs) {
            Slots taken = new Slots(station.slots());
            factory.newWorker(
                            need.queue(),
                            WorkerOptions.newBuilder()
                                    .setWorkerTuner(taken.tuner())
                                    .setMaxConcurrentActivityTaskPollers(Math.min(station.slots(), 2))
                                    // A cancellation arrives as the answer to a heartbeat.
                                    .setMaxHeartbeatThrottleInterval(Duration.ofSeconds(2))
                                    .build())
                    .registerActivitiesImplementations(new Taker(this, taken));
            factory.newWorker(
                            need.rollQueue(),
                            WorkerOptions.newBuilder()
                                    .setMaxConcurrentActivityTaskPollers(1)
                                    .build())
                    .registerActivitiesImplementations(new Present());
        }
        factory.start();
        log.accept(new Cluster.Bulletin(
                Cluster.Bulletin.Kind.READY,
                "",
                "",
                station.name() + " has " + Words.count(station.slots(), "slot") + " for: "
                        + needs.stream().map(Need::name).collect(joining(", ")) + ". Agent: "
                        + (station.cast() == null
                                ? "none was found, so it only measures"
                                : station.cast().name())
                        + ". Sandbox: " + station.sandbox().name() + "."));
        while (!stopped.getAsBoolean()) {
            LockSupport.parkNanos(100_000_000);
        }
        // Each shift sees that too, and hands back what it has.
        factory.shutdown();
        factory.awaitTermination(WIND_DOWN.toSeconds(), TimeUnit.SECONDS);
    }

    public record Taker(Desk desk, Slots slots) implements Step.Work {
        @Override
        public Receipt carryOut(Ticket ticket) {
            return new Shift(desk, slots, ticket, Activity.getExecutionContext()).work();
        }
    }

    synchronized Mirror mirror(Ticket ticket) throws IOException {
        List<Object> key = List.of(ticket.repository(), ticket.run(), ticket.start());
        Mirror mirror = mirrors.remove(key);
        if (mirror == null) {
            mirror = new Mirror(station, host, ticket);
        }
        mirrors.put(key, mirror);
        if (mirrors.size() > MOST_RUNS_REMEMBERED) {
            mirrors.remove(mirrors.keySet().iterator().next());
        }
        return mirror;
    }

    public static final class Present implements RollCall.Presence {
        @Override
        public boolean present() {
            return true;
        }
    }
}
