package dev.setpoint.temporal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Cast;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Usage;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.audit.Audit;
import dev.setpoint.service.Build;
import dev.setpoint.service.Cluster;
import dev.setpoint.service.Station;
import dev.setpoint.settings.Settings;
import dev.setpoint.settings.SettingsFile;
import dev.setpoint.workflow.Errand;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.Witness;
import dev.setpoint.workflow.Workshop;
import dev.setpoint.workspace.Depot;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Secrets;
import dev.setpoint.workspace.Store;
import io.temporal.activity.ActivityExecutionContext;
import io.temporal.client.ActivityCanceledException;
import io.temporal.client.ActivityCompletionException;
import io.temporal.failure.ApplicationFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One attempt at one step, on a worker. The work itself is the {@link Workshop}'s, as in a run without workers. */
final class Shift implements Witness.OfTurn {
    private static final long BEAT_MILLIS = 500;

    private final Desk desk;
    private final Slots taken;
    private final Ticket ticket;
    private final ActivityExecutionContext context;
    private final int attempt;
    private final Path evidence;
    private final Map<Integer, Usage> spent = new ConcurrentHashMap<>();
    private final List<Event.Noted> notes = new CopyOnWriteArrayList<>();
    private volatile @Nullable ActivityCompletionException withdrawal;
    private volatile String destination = "";
    private String step = "";
    private Receipt.@Nullable Turn turn;

    Shift(Desk desk, Slots taken, Ticket ticket, ActivityExecutionContext context) {
        this.desk = desk;
        this.taken = taken;
        this.ticket = ticket;
        this.context = context;
        this.attempt = context.getInfo().getAttempt();
        this.evidence = desk.station.folder().resolve("evidence-" + UUID.randomUUID());
        context.getLastHeartbeatDetails(Pulse.class).ifPresent(last -> spent.putAll(last.spent()));
    }

    Receipt work() {
        Future<?> beating =
                desk.heart.scheduleWithFixedDelay(this::beat, BEAT_MILLIS, BEAT_MILLIS, TimeUnit.MILLISECONDS);
        try {
            Receipt receipt = attempt();
            log(unwanted() ? Cluster.Bulletin.Kind.STOPPED : Cluster.Bulletin.Kind.DONE, "");
            return receipt;
        } catch (IOException | RuntimeException e) {
            throw failure(e);
        } finally {
            beating.cancel(false);
        }
    }

    private Receipt attempt() throws IOException {
        Mirror mirror = desk.mirror(ticket);
        String kind = "result/" + context.getInfo().getWorkflowRunId();
        // An earlier attempt may have finished, and then found the server gone.
        Optional<Depot.Parcel> earlier = attempt > 1 ? mirror.depot().find(kind) : Optional.empty();
        if (earlier.isPresent()) {
            return new Receipt(earlier.get(), null, spent);
        }
        mirror.fetch(ticket.files());
        Ticket.Order order = ticket.order() != null
                ? ticket.order()
                : Json.read(mirror.depot().message(ticket.files()).getBytes(UTF_8), Ticket.Order.class);
        step = order.errand().key();
        destination = order.evidence();
        Receipt.Product product;
        Semaphore slots = order.errand() instanceof Errand.Turn ? desk.turns : desk.measurements;
        while (!Uninterruptibles.tryAcquireUninterruptibly(slots, 100, TimeUnit.MILLISECONDS)) {
            haltIfUnwanted();
        }
        try {
            haltIfUnwanted();
            log(Cluster.Bulletin.Kind.TOOK, attempt == 1 ? "" : "attempt " + attempt);
            product = make(order, mirror);
        } finally {
            slots.release();
            Disk.delete(evidence);
        }
        String text = relocated(product);
        return turn == null && text.length() <= Ticket.MOST_INLINE
                ? new Receipt(null, Json.read(text.getBytes(UTF_8), Receipt.Product.class), spent)
                : new Receipt(
                        mirror.send(kind, ticket.files(), turn == null ? ticket.startTree() : turn.tree(), text),
                        null,
                        spent);
    }

    private Receipt.Product make(Ticket.Order order, Mirror mirror) throws IOException {
        Station station = desk.station;
        Store store = mirror.depot().store();
        // The worker's own settings win, and a key that the run's held is never filled in from the worker's.
        Settings settings = SettingsFile.ofRun(order.settings())
                .map(text ->
                        text.replace(order.checkout(), store.checkout().root().toString()))
                .map(new Secrets(Map.of())::restore)
                .under(station.settings());
        Reading reading = null;
        Audit audit = null;
        try (Pool pool = new Pool(
                store,
                mirror.start(),
                station.sandbox(),
                station.settings().grants(desk.host).toStrangers(),
                settings.setup(),
                "",
                this::unwanted)) {
            Agent agent =
                    order.errand() instanceof Errand.Turn asked ? Need.agent(station, order.client(), asked) : null;
            Workshop workshop = Workshop.of(
                    pool, new Cast(agent, Map.of()), settings, Build.current().id(), evidence);
            if (order.errand() instanceof Errand.Turn asked) {
                Depot.requireHash(asked.view().tree());
                Depot.requireHash(asked.view().head());
                workshop.turn(asked, this);
            } else if (order.errand() instanceof Errand.Measurement asked) {
                Check check = asked.check();
                String command = check.command()
                        .replace(order.checkout(), store.checkout().root().toString());
                reading = workshop.measure(
                        new Errand.Measurement(
                                asked.key(),
                                asked.request(),
                                Depot.requireHash(asked.tree()),
                                new Check(command, check.folder(), check.duty()),
                                asked.timeoutMillis(),
                                asked.reuse()),
                        this);
            } else if (order.errand() instanceof Errand.Inspection asked) {
                Depot.requireHash(asked.tree());
                audit = workshop.audit(asked, this);
                haltIfUnwanted();
            }
        }
        return new Receipt.Product(station.name(), attempt, turn, reading, audit, notes, evidence());
    }

    private Map<String, byte[]> evidence() throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        if (Files.isDirectory(evidence)) {
            try (Stream<Path> all = Files.walk(evidence)) {
                for (Path file : all.filter(Files::isRegularFile).toList()) {
                    files.put(evidence.relativize(file).toString(), Files.readAllBytes(file));
                }
            }
        }
        return files;
    }

    /** As JSON, in which screenshots are named by where they will be on the run's machine. */
    private String relocated(Object value) {
        return Json.text(value).replace(unquoted(evidence.toString()), unquoted(destination));
    }

    private static String unquoted(String text) {
        String json = Json.text(text);
        return json.substring(1, json.length() - 1);
    }

    private void beat() {
        List<Event.Noted> all = List.copyOf(notes);
        try {
            context.heartbeat(new Pulse(
                    desk.station.name(),
                    Map.copyOf(spent),
                    all.subList(Math.max(0, all.size() - Pulse.MOST_NOTES), all.size())));
        } catch (ActivityCompletionException cancelledOrGivenToAnother) {
            withdrawal = cancelledOrGivenToAnother;
        }
    }

    private boolean unwanted() {
        return withdrawal != null || desk.stopped.getAsBoolean();
    }

    private void haltIfUnwanted() {
        if (unwanted()) {
            throw Reason.CANCELLED.halt("It was stopped.");
        }
    }

    /** Trouble with this machine is for another attempt. Any other halt is the run's, as it would be without workers. */
    private RuntimeException failure(Exception cause) {
        String told = new Secrets(desk.station.host().environment())
                .redact("On worker " + desk.station.name() + ": "
                        + (cause instanceof Halt ? cause.getMessage() : cause));
        log(unwanted() ? Cluster.Bulletin.Kind.STOPPED : Cluster.Bulletin.Kind.FAILED, unwanted() ? "" : told);
        if (withdrawal instanceof ActivityCanceledException cancelled) {
            return cancelled;
        }
        return cause instanceof Halt halt && !unwanted() && halt.stop().reason() != Reason.STORE
                ? ApplicationFailure.newNonRetryableFailure(
                        told, Step.HALT, new Stop(halt.stop().reason(), told))
                : ApplicationFailure.newFailure(told, "Trouble");
    }

    private void log(Cluster.Bulletin.Kind event, String text) {
        desk.log.accept(new Cluster.Bulletin(event, ticket.run(), step, text));
    }

    @Override
    public void placed(String worker) {
        throw new IllegalStateException("a workshop passes nothing on");
    }

    @Override
    public void note(String key, Note note) {
        notes.add(new Event.Noted(System.currentTimeMillis(), key, note.kind(), Json.lenient(relocated(note))));
    }

    @Override
    public void started() {
        spent(Usage.UNKNOWN);
    }

    @Override
    public void spent(Usage usage) {
        spent.put(attempt, usage);
        beat();
    }

    /** The run watches its own budget, and cancels the step. */
    @Override
    public boolean exhausted() {
        return false;
    }

    @Override
    public void answered(String agent, Answer answer, String tree) {
        if (turn == null) {
            taken.freeEarly();
        }
        spent.put(attempt, answer.usage());
        turn = new Receipt.Turn(agent, answer, tree);
    }
}
