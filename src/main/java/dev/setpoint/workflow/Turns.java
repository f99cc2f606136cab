package dev.setpoint.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Assignment;
import dev.setpoint.control.Budget;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Usage;
import dev.setpoint.journal.Journal;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Crew;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Has an agent take a turn, within the run's budget, so that no crash loses what it did. */
public final class Turns {
    public static final String NOTE = "#turn";

    private final Steps steps;
    private final RunState state;
    private final Settings settings;
    private final Pool pool;
    private final Venue venue;

    private int starting;

    Turns(Steps steps, RunState state, Settings settings, Pool pool, Venue venue) {
        this.steps = steps;
        this.state = state;
        this.settings = settings;
        this.pool = pool;
        this.venue = venue;
    }

    /** With no {@code agent} the turn is the host's, and the run ends here until that submits it. */
    Note.Turn take(Call call, Optional<Agent> agent, Note.Turn turn, String brief) throws IOException {
        state.folder().store(brief.getBytes(UTF_8));
        if (agent.isPresent()) {
            return take(call, turn, brief);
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

    private Note.Turn take(Call call, Note.Turn turn, String brief) throws IOException {
        reserve();
        Log log = new Log(call.key(), turn, true);
        try {
            begin(call.key(), turn);
            venue.turn(errand(call, turn, brief), log);
        } finally {
            log.unreserve();
        }
        return state.turn(call.key() + NOTE).orElseThrow();
    }

    /** A turn that an earlier process noted. A worker may have gone on with it, and then it is not paid for again. */
    Note.Turn rejoin(String key, Note.Turn turn) throws IOException {
        if (turn.tree().isEmpty() && venue.remote()) {
            begin(key, turn);
            venue.rejoin(key, turn, new Log(key, turn, false));
        }
        return state.turn(key + NOTE).orElseThrow();
    }

    void recall() throws IOException {
        List<Crew.Work<String>> open = new ArrayList<>();
        state.turns().forEach((noted, turn) -> {
            String key = noted.substring(0, noted.length() - NOTE.length());
            if (turn.tree().isEmpty()) {
                open.add(() -> {
                    venue.rejoin(key, turn, new Log(key, turn, false));
                    return key;
                });
            }
        });
        Crew.doAll(open.size(), open);
    }

    private void begin(String key, Note.Turn turn) {
        steps.begin(
                key,
                turn.request(),
                turn.role() + (state.agenda().isEmpty() ? "" : " of " + turn.unit()) + ", attempt " + turn.attempt());
    }

    private Errand.Turn errand(Call call, Note.Turn turn, String brief) {
        // A client tells its cost only as it ends, so turns that run side by side each get a share of what is left.
        int sharers = state.agenda().isEmpty() ? 1 : settings.jobs();
        Map<String, String> notes = new TreeMap<>(Assignment.writes(turn.role()) ? Progress.files(state) : Map.of());
        notes.replaceAll((name, text) -> pool.secrets().redact(text));
        return new Errand.Turn(
                call.key(),
                turn.request(),
                turn.from(),
                turn.role(),
                turn.unit(),
                turn.attempt(),
                brief,
                settings.duration(Setting.TURN_TIMEOUT).toMillis(),
                (settings.budget().cost() - state.spent().usage().cost()) / sharers,
                call.remit(),
                call.seat(),
                call.browses(),
                notes);
    }

    /** Keeps one turn's note up to date, and watches the budget for it. */
    private final class Log extends Minutes implements Witness.OfTurn {
        private final String key;
        private final Note.Turn turn;
        private boolean reserved;

        Log(String key, Note.Turn turn, boolean reserved) {
            super(steps, key);
            this.key = key + NOTE;
            this.turn = turn;
            this.reserved = reserved;
        }

        @Override
        public void started() {
            if (reserved) {
                note(key, turn);
            }
            unreserve();
        }

        void unreserve() {
            if (reserved) {
                reserved = false;
                release();
            }
        }

        @Override
        public void spent(Usage usage) {
            note(key, turn.with(new Answer(Answer.Ending.INTERRUPTED, "", usage), ""));
        }

        @Override
        public boolean exhausted() {
            Budget.Spent spent = state.spentByNow();
            // The turn under way is counted already, and may finish.
            return settings.budget()
                    .exhaustedBy(new Budget.Spent(0, spent.millis(), spent.usage()))
                    .isPresent();
        }

        @Override
        public void answered(String agent, Answer answer, String tree) {
            note(key, turn.with(agent, answer, tree));
        }
    }

    /** A turn counts from now on, though it is noted only once its workspace is ready. */
    private synchronized void reserve() {
        Budget.Spent spent = state.spentByNow();
        while (starting > 0 && spent.turns() + starting >= settings.budget().turns()) {
            try {
                wait();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw Halt.cancelled();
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

    /** Records the files of the turn that a crash cut short in {@code workspace}, just as its end would have, and frees it. */
    public static void collect(Journal journal, RunState state, Workspace workspace) throws IOException {
        String key = workspace.claimed();
        Note.Turn turn = state.turn(key).orElse(null);
        if (turn != null && turn.tree().isEmpty()) {
            String tree = Workshop.left(turn.role(), turn.from(), workspace);
            journal.note(key, turn.kind(), turn.with(turn.answer(), tree));
        }
        workspace.settle();
    }
}
