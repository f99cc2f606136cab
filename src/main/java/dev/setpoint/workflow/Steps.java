package dev.setpoint.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Assignment;
import dev.setpoint.control.Budget;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Usage;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.Meter;
import dev.setpoint.sensor.Reading;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Everything that a workflow does to the world. Each step has a key and a request. If the journal holds the result of
 * that request under that key, that is the answer; otherwise the step is taken, and its result recorded.
 */
public final class Steps implements Sensors {
    private static final String TURN_NOTE = "#turn";

    private final Journal journal;
    private final RunState state;
    private final Settings settings;
    private final Pool pool;
    private final Meter meter;
    private final Agent agent;

    /** {@code state} must be listening to {@code journal}. */
    public Steps(Journal journal, RunState state, Settings settings, Pool pool, Meter meter, Agent agent) {
        this.journal = journal;
        this.state = state;
        this.settings = settings;
        this.pool = pool;
        this.meter = meter;
        this.agent = agent;
    }

    /** What a turn left, and what the agent said. */
    public record Work(String tree, Answer answer) {}

    private interface Action<T> {
        T take() throws IOException;
    }

    private <T> T step(String key, String request, Class<T> type, Action<T> action) throws IOException {
        Optional<T> recorded = journal.result(key, request, type);
        if (recorded.isPresent()) {
            return recorded.get();
        }
        T result = action.take();
        journal.finish(key, request, result);
        return result;
    }

    private void begin(String key, String request, String label) {
        if (pool.cancelled()) {
            throw Reason.CANCELLED.halt("Cancelled.");
        }
        journal.append(new Event.Began(System.currentTimeMillis(), key, request, label));
    }

    @Override
    public Reading measure(String key, String tree, Check check, Duration timeout, boolean reuse) throws IOException {
        String request = hash(tree, check.command(), check.folder());
        return step(key, request, Reading.class, () -> {
            Duration left = timeLeft();
            begin(key, request, Sensors.label(key, check, reuse));
            Reading reading = meter.measure(tree, check, Collections.min(List.of(timeout, left)), reuse);
            if (reading.end() == Reading.End.TIMED_OUT) {
                timeLeft();
            }
            return reading;
        });
    }

    /**
     * One role's turn. A turn that was cut short through no fault of the agent is taken up again from the files it left,
     * once whatever stopped it has been dealt with.
     */
    public Work turn(String key, String role, int attempt, String tree, String brief, String schema)
            throws IOException {
        String from = tree;
        for (int part = 1; ; part++) {
            String partKey = part == 1 ? key : key + "/" + part;
            String told = from.equals(tree)
                    ? brief
                    : brief + "\nAn earlier turn on this was interrupted. What it had done is in the files.\n";
            Work work = turnOnce(
                    partKey,
                    new Note.Turn(
                            hash(from, role, told),
                            role,
                            attempt,
                            from,
                            "",
                            new Answer(Answer.Ending.INTERRUPTED, "", Usage.UNKNOWN),
                            ""),
                    told,
                    schema);
            if (work.answer().ending().spendsAttempt()) {
                return work;
            }
            work.answer().trouble().ifPresent(stop -> await(partKey + "/retry", stop));
            from = work.tree();
        }
    }

    private Work turnOnce(String key, Note.Turn blank, String brief, String schema) throws IOException {
        return step(key, blank.request(), Work.class, () -> {
            Note.Turn turn = state.turns().get(key + TURN_NOTE);
            if (turn == null || !turn.request().equals(blank.request())) {
                turn = take(key, blank, pool.secrets().redact(brief), schema);
            }
            return new Work(turn.tree().isEmpty() ? turn.from() : turn.tree(), turn.answer());
        });
    }

    private Note.Turn take(String key, Note.Turn blank, String brief, String schema) throws IOException {
        Budget budget = settings.budget();
        budget.exhaustedBy(state.spentByNow()).ifPresent(stop -> {
            throw new Halt(stop, "");
        });
        begin(key, blank.request(), blank.role() + ", attempt " + blank.attempt());
        Workspace workspace = pool.lease(Pool.Use.AGENT);
        workspace.reset(blank.from(), blank.role().equals(Assignment.EXECUTOR));
        workspace.claim(key + TURN_NOTE);
        Note.Turn turn = new Note.Turn(
                blank.request(),
                blank.role(),
                blank.attempt(),
                blank.from(),
                state.folder().store(brief.getBytes(UTF_8)),
                blank.answer(),
                "");
        note(key + TURN_NOTE, turn);

        Assignment assignment = new Assignment(
                turn.role(),
                key.substring(0, key.indexOf('/')),
                turn.attempt(),
                brief,
                schema,
                settings.duration(Setting.TURN_TIMEOUT),
                budget.cost() - state.spent().usage().cost());
        Answer said = agent.work(
                assignment,
                workspace,
                new TurnObserver(
                        this,
                        state,
                        budget,
                        key,
                        workspace,
                        usage -> note(
                                key + TURN_NOTE, turn.with(new Answer(Answer.Ending.INTERRUPTED, "", usage), ""))));
        String text = pool.secrets().redact(said.text());
        note(key + TURN_NOTE, turn.with(new Answer(said.ending(), text, said.usage()), ""));
        collect(journal, state, workspace);
        return requireNonNull(state.turns().get(key + TURN_NOTE));
    }

    /**
     * Records the files of the turn that last worked in {@code workspace}, and frees it. This ends every turn, and is
     * also all that recovering from a crash in one takes.
     */
    public static void collect(Journal journal, RunState state, Workspace workspace) throws IOException {
        for (Map.Entry<String, Note.Turn> noted : state.turns().entrySet()) {
            Note.Turn turn = noted.getValue();
            if (turn.tree().isEmpty() && workspace.claimedFor(noted.getKey())) {
                Note.Turn collected = turn.with(
                        turn.answer(), turn.role().equals(Assignment.EXECUTOR) ? workspace.snapshot() : turn.from());
                journal.note(noted.getKey(), collected.kind(), collected);
            }
        }
        workspace.settle();
    }

    /** A person's reply to {@code stop}. Until there is one, the run ends here. */
    public Event.Replied await(String key, Stop stop) {
        return state.reply(key).orElseThrow(() -> new Halt(stop, key));
    }

    public void note(String key, Note note) {
        // A turn's note is data that steps read back. Any other may quote the tree, where an agent can have put a key.
        journal.note(
                key,
                note.kind(),
                note instanceof Note.Turn ? note : Json.lenient(pool.secrets().redact(Json.text(note))));
    }

    private Duration timeLeft() {
        Budget budget = settings.budget();
        Duration left = budget.time().minusMillis(state.spentByNow().millis());
        if (left.isNegative() || left.isZero()) {
            throw Reason.MAX_TIME.halt(
                    "The budget of " + Words.duration(budget.time().toMillis()) + " is spent.");
        }
        return left;
    }

    private static String hash(String... parts) {
        return Json.hash(String.join("\0", parts).getBytes(UTF_8));
    }
}
