package dev.setpoint.service;

import static java.util.stream.Collectors.joining;

import dev.setpoint.agent.Agent;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Outcome;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.Lock;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.sensor.Meter;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workflow.Correct;
import dev.setpoint.workflow.Request;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workflow.Steps;
import dev.setpoint.workspace.Delivery;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Sandbox;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;

/** One process's hold on one run: its lock, its open journal, and the state that follows the journal. */
final class Session implements AutoCloseable {
    private final Store store;
    private final Front front;
    private final Lock lock;
    private final Journal journal;
    private final RunState state;
    private long lastBeat = System.currentTimeMillis();

    /** Takes the run's lock. {@code opening} are the first events of a new run; none for one that exists. */
    Session(Store store, RunFolder folder, Front front, List<Event> opening) throws IOException {
        this.store = store;
        this.front = front;
        this.lock = folder.lock();
        List<Event> before = Journal.read(folder);
        RunState following = new RunState(folder, before.isEmpty() ? opening : before);
        this.state = following;
        this.journal = new Journal(folder, event -> {
            following.accept(event);
            front.show(folder, event);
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

    /** Starts the clock again, and records the work of a turn that a crash cut short. */
    void resume(Settings settings) throws IOException {
        List<Event> events = journal.events();
        long unrecorded = state.ended().isPresent()
                ? 0
                : state.folder().heartbeat().toFile().lastModified()
                        - events.get(events.size() - 1).at();
        journal.append(new Event.Resumed(System.currentTimeMillis(), Math.max(0, unrecorded), settings.values()));
        if (Pool.claimants(store).contains(state.folder().id())) {
            try (Pool pool = pool(settings, new Sandbox.None())) {
                Steps.collect(journal, state, pool.lease(Pool.Use.AGENT));
            }
        }
    }

    /** Runs the workflow from its first line. What the journal already holds costs nothing. */
    void drive(Settings settings, Agent agent, Sandbox sandbox) throws IOException {
        try (Pool pool = pool(settings, sandbox)) {
            Steps steps = new Steps(
                    journal,
                    state,
                    settings,
                    pool,
                    new Meter(
                            pool, settings.list(Setting.REPORTS), state.opened().build()),
                    agent);
            end(Correct.run(state.request(), settings, steps, pool), "");
        } catch (Halt halt) {
            end(halt.stop(), halt.awaits());
        } catch (IOException | UncheckedIOException e) {
            // Ctrl-C reaches git too.
            end(front.interrupted() ? new Stop(Reason.CANCELLED, "Cancelled.") : Disk.trouble(e), "");
        }
    }

    /** Puts the best work on the run's branch, however the run ended, and records the ending. */
    void end(Stop stop, String awaits) throws IOException {
        Request request = state.request();
        Delivery.Branch branch = Delivery.Branch.NONE;
        if (!state.work().equals(request.start().tree())) {
            boolean verified = stop.outcome() == Outcome.CONVERGED;
            String message = (verified ? "" : "Unverified: ")
                    + Words.line(request.goal().strip().lines().findFirst().orElse(""), 72) + "\n\n"
                    + (request.goal().strip().length() > 72
                                    || request.goal().strip().contains("\n")
                            ? request.goal().strip() + "\n\n"
                            : "")
                    + (verified
                            ? request.checks().stream()
                                    .map(check -> "Verified: " + check.criterion() + "\n")
                                    .collect(joining())
                            : "")
                    + "Setpoint-Run: " + state.folder().id() + "\n";
            branch = Delivery.branch(
                    store,
                    request.start(),
                    state.folder().id(),
                    state.work(),
                    message,
                    state.opened().at(),
                    state.branch());
        }
        journal.append(new Event.Ended(System.currentTimeMillis(), stop, awaits, branch.name(), branch.commit()));
    }

    private Pool pool(Settings settings, Sandbox sandbox) throws IOException {
        return new Pool(
                store,
                state.request().start(),
                sandbox,
                settings.grants(store.host()),
                settings.setup(),
                state.folder().id(),
                this::cancelled);
    }

    /** Asked many times a second while a job runs, which makes it the run's pulse too. */
    private boolean cancelled() {
        if (System.currentTimeMillis() - lastBeat >= 1000) {
            lastBeat = System.currentTimeMillis();
            try {
                Disk.write(state.folder().heartbeat(), lastBeat + "\n");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return front.interrupted() || Files.exists(state.folder().cancelRequest());
    }

    @Override
    public void close() throws IOException {
        journal.close();
        lock.close();
    }
}
