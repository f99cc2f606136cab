package dev.setpoint.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Assignment;
import dev.setpoint.agent.Cast;
import dev.setpoint.brief.Schemas;
import dev.setpoint.control.Budget;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.journal.Journal;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Crew;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Sandbox;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Has an agent take a turn in a workspace, within the run's budget, so that no crash loses what it did. */
public final class Turns {
    public static final String NOTE = "#turn";

    private final Steps steps;
    private final RunState state;
    private final Settings settings;
    private final Pool pool;

    private int starting;

    Turns(Steps steps, RunState state, Settings settings, Pool pool) {
        this.steps = steps;
        this.state = state;
        this.settings = settings;
        this.pool = pool;
    }

    /** With no {@code agent} the turn is the host's, and the run ends here until that submits it. */
    Note.Turn take(Call call, Optional<Agent> agent, Note.Turn turn, String brief) throws IOException {
        state.folder().store(brief.getBytes(UTF_8));
        if (agent.isPresent()) {
            try (Tour tour = call.browses() ? Tour.to(steps, pool, settings.rig(), call) : null) {
                return take(call, agent.get(), turn, brief, tour);
            }
        }
        if (call.browses()) {
            throw Tour.unhosted();
        }
        reserve();
        release();
        // While a step is in hand, what the checkout holds is that step's work.
        Optional<HostTurn> inHand =
                state.handed(call.key()).filter(step -> step.turn().from().equals(turn.from()));
        HostTurn step = inHand.isPresent()
                ? new HostTurn(
                        call.key(),
                        turn,
                        call.remit(),
                        inHand.get().checkout(),
                        inHand.get().kept())
                : HostTurn.of(pool.store(), call, turn, state.leftByHost(), state.keptFromHost());
        steps.note(call.key() + "#handed", new Note.Handed(step));
        throw new Halt(new Stop(Reason.HOST_TURN, "It is your agent's turn, as the " + turn.role() + "."), call.key());
    }

    private Note.Turn take(Call call, Agent agent, Note.Turn turn, String brief, @Nullable Tour tour)
            throws IOException {
        String key = call.key();
        reserve();
        try (Workspace workspace = pool.lease(Pool.Use.AGENT, turn.role() + " " + turn.unit())) {
            try {
                steps.begin(
                        key,
                        turn.request(),
                        turn.role() + (state.agenda().isEmpty() ? "" : " of " + turn.unit()) + ", attempt "
                                + turn.attempt());
                workspace.reset(turn.from(), Assignment.writes(turn.role()));
                if (Assignment.writes(turn.role())) {
                    Progress.write(state, workspace.notes());
                }
                workspace.claim(key + NOTE);
                steps.note(key + NOTE, turn);
            } finally {
                release();
            }
            TurnObserver observer = new TurnObserver(
                    steps,
                    settings.budget(),
                    call,
                    workspace,
                    usage -> steps.note(key + NOTE, turn.with(new Answer(Answer.Ending.INTERRUPTED, "", usage), "")));
            Crew.Work<Answer> work = () -> agent.work(assignment(turn, brief), workspace, observer);
            Answer said = tour == null ? work.run() : tour.during(workspace, work);
            if (turn.role().endsWith(Cast.REVIEWER)
                    && said.ending() == Answer.Ending.DONE
                    && (observer.wrote()
                            || (pool.sandbox() instanceof Sandbox.None
                                    && !workspace.snapshot().equals(turn.from().shown(pool.store()))))) {
                said = Answer.ofWriter(said.usage());
            }
            steps.note(
                    key + NOTE,
                    turn.with(new Answer(said.ending(), pool.secrets().redact(said.text()), said.usage()), ""));
            collect(steps.journal(), state, workspace);
        }
        return state.turn(key + NOTE).orElseThrow();
    }

    private Assignment assignment(Note.Turn turn, String brief) {
        // A client tells its cost only as it ends, so turns that run side by side each get a share of what is left.
        int sharers = state.agenda().isEmpty() ? 1 : settings.jobs();
        return new Assignment(
                turn.role(),
                turn.unit(),
                turn.attempt(),
                brief,
                Schemas.of(turn.role()).orElse(""),
                settings.duration(Setting.TURN_TIMEOUT),
                (settings.budget().cost() - state.spent().usage().cost()) / sharers);
    }

    /** A turn counts from now on, though it is noted only once its workspace is ready. */
    private synchronized void reserve() {
        Budget.Spent spent = state.spentByNow();
        while (starting > 0 && spent.turns() + starting >= settings.budget().turns()) {
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw Reason.CANCELLED.halt("Cancelled.");
            }
            spent = state.spentByNow();
        }
        settings.budget().exhaustedBy(spent).ifPresent(stop -> {
            throw new Halt(stop, List.of());
        });
        starting++;
    }

    private synchronized void release() {
        starting--;
        notifyAll();
    }

    /**
     * Records the files of the turn that last worked in {@code workspace}, and frees it. This ends every turn, and is
     * also all that recovering from a crash in one takes.
     */
    public static void collect(Journal journal, RunState state, Workspace workspace) throws IOException {
        String key = workspace.claimed();
        Note.Turn turn = state.turn(key).orElse(null);
        if (turn != null && turn.tree().isEmpty()) {
            String tree = Assignment.writes(turn.role())
                    ? turn.from().after(workspace.pool().store(), workspace.snapshot())
                    : turn.from().tree();
            journal.note(key, turn.kind(), turn.with(turn.answer(), tree));
        }
        workspace.settle();
    }
}
