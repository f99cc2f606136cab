package dev.setpoint.service;

import dev.setpoint.agent.Cast;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Outcome;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.Lock;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.settings.Settings;
import dev.setpoint.workflow.Commits;
import dev.setpoint.workflow.HostTurn;
import dev.setpoint.workflow.Interview;
import dev.setpoint.workflow.Method;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.Pipeline;
import dev.setpoint.workflow.Progress;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workflow.Steps;
import dev.setpoint.workflow.Turns;
import dev.setpoint.workflow.Venue;
import dev.setpoint.workflow.Workshop;
import dev.setpoint.workspace.Delivery;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Sandbox;
import dev.setpoint.workspace.Secrets;
import dev.setpoint.workspace.Snapshot;
import dev.setpoint.workspace.Start;
import dev.setpoint.workspace.Store;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** One process's hold on one run: its lock, its open journal, and the state that follows the journal. */
final class Session implements AutoCloseable {
    private final Store store;
    private final Front front;
    private final Lock lock;
    private final Journal journal;
    private final RunState state;
    private final Audience audience;
    private boolean quiet;
    private long lastBeat = System.currentTimeMillis();

    /** Takes the run's lock. {@code opening} are the first events of a new run; none for one that exists. */
    Session(Store store, RunFolder folder, Front front, List<Event> opening) throws IOException {
        this.store = store;
        this.front = front;
        this.lock = folder.lock();
        List<Event> before = Journal.read(folder);
        RunState following = new RunState(folder, before.isEmpty() ? opening : before);
        this.state = following;
        this.audience = new Audience(store.host(), front, following);
        this.journal = new Journal(folder, event -> {
            following.accept(event);
            if (!quiet) {
                front.show(folder, event);
            }
            remember(event);
            audience.accept(event);
        });
        opening.forEach(journal::append);
        Files.deleteIfExists(folder.cancelRequest());
    }

    RunState state() {
        return state;
    }

    Journal journal() {
        return journal;
    }

    /** Starts the clock again, and records the work of the turns that a crash cut short. */
    void resume(Settings settings) throws IOException {
        List<Event> events = journal.events();
        long unrecorded = state.ended().isPresent()
                ? 0
                : state.folder().heartbeat().toFile().lastModified()
                        - events.getLast().at();
        quiet = state.hostTurn().isPresent()
                || (front.attended() && Interview.question(state).isPresent());
        journal.append(new Event.Resumed(System.currentTimeMillis(), Math.max(0, unrecorded), settings.values()));
        quiet = false;
        if (Pool.claimants(store).contains(state.folder().id())) {
            try (Pool pool = pool(settings, new Sandbox.None(), this::cancelled)) {
                for (Workspace workspace : pool.claimed()) {
                    Turns.collect(journal, state, workspace);
                }
            }
        }
    }

    /** Stops what workers still do for an earlier process, and records their work. If they are out of reach, the journal says so. */
    void recall(Settings settings) throws IOException {
        Cast cast = Casting.ofWorkers(settings);
        try (Pool pool = pool(settings, new Sandbox.None(), () -> true);
                Venue venue = new Outsourcing(store).join(state, settings, cast, pool)) {
            new Steps(journal, state, settings, pool, venue, cast, false).recall();
        } catch (Halt halt) {
            Note notice = new Note.Notice("Workers may go on with the turns that they have, until those time out. "
                    + halt.stop().message());
            journal.note("recall/" + journal.events().size(), notice.kind(), notice);
        }
    }

    /** Ends the host's step with its answer, and with the checkout as it is now. */
    void submit(HostTurn step, String answer, Secrets secrets) throws IOException {
        String now = Snapshot.ofCheckout(store).tree();
        // The host has seen these signals already.
        quiet = true;
        Beacon.of(store).collect(state, step, journal, secrets);
        step.finish(journal, store, secrets.redact(answer), now);
        quiet = false;
    }

    /** Runs the workflow from its first line. What the journal already holds costs nothing. */
    void drive(Settings settings, Cast cast, Sandbox sandbox) throws IOException {
        try (Pool pool = pool(settings, sandbox, this::cancelled);
                Venue venue = settings.onWorkers()
                        ? new Outsourcing(store).join(state, settings, cast, pool)
                        : Workshop.of(
                                pool,
                                cast,
                                settings,
                                state.opened().build(),
                                state.folder().path())) {
            Steps steps = new Steps(journal, state, settings, pool, venue, cast, front.attended());
            conclude(Method.run(state.request(), settings, steps, store), List.of());
        } catch (Halt halt) {
            conclude(halt.stop(), halt.waits());
        } catch (IOException | UncheckedIOException e) {
            // Ctrl-C reaches git too.
            conclude(front.interrupted() ? Stop.CANCELLED : Disk.trouble(e), List.of());
        }
    }

    /** An {@link #end} that the user is told of. */
    void conclude(Stop stop, List<Halt.Wait> waits) throws IOException {
        end(stop, waits);
        audience.ended();
    }

    /** Puts the best work on the run's branch, however the run ended, and records the ending. */
    void end(Stop stop, List<Halt.Wait> waits) throws IOException {
        Start start = state.request().start();
        List<Delivery.Commit> commits = Commits.of(state, store, stop.outcome() == Outcome.CONVERGED);
        // Between the host's steps its work is in the checkout.
        Delivery.Branch branch = commits.isEmpty() || stop.reason() == Reason.HOST_TURN
                ? Delivery.Branch.NONE
                : Delivery.branch(
                        store,
                        start,
                        state.folder().id(),
                        commits,
                        state.opened().at(),
                        state.branch());
        String tree = commits.isEmpty() ? start.tree() : commits.getLast().tree();
        journal.append(new Event.Ended(System.currentTimeMillis(), stop, waits, tree, branch.name(), branch.commit()));
        Progress.write(state, state.folder().path());
        Pipeline.write(state);
        Optional<HostTurn> step = state.hostTurn();
        if (step.isPresent()) {
            Beacon.of(store).light(state, step.get());
        } else {
            Beacon.of(store).putOut(state);
        }
    }

    /** A lesson is kept as soon as it is learned, since the run may never end well. */
    private void remember(Event event) {
        if (event instanceof Event.Noted noted && noted.kind().equals("deviated")) {
            try {
                Notebook.of(store.host(), store.checkout())
                        .observe(noted.value().path("lesson").asText());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private Pool pool(Settings settings, Sandbox sandbox, BooleanSupplier cancelled) throws IOException {
        return new Pool(
                store,
                state.request().start(),
                sandbox,
                settings.grants(store.host()),
                settings.setup(),
                state.folder().id(),
                cancelled);
    }

    /** Asked many times a second while a job runs, which makes it the run's pulse too. */
    private synchronized boolean cancelled() {
        try {
            if (System.currentTimeMillis() - lastBeat >= 1000) {
                lastBeat = System.currentTimeMillis();
                Disk.write(state.folder().heartbeat(), lastBeat + "\n");
                Pipeline.write(state);
                Progress.write(state, state.folder().path());
            }
            new Inbox(state.folder()).collect(journal);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return front.interrupted() || Files.exists(state.folder().cancelRequest());
    }

    @Override
    public void close() throws IOException {
        journal.close();
        lock.close();
        audience.leave(store.checkout().root());
    }
}
