package dev.setpoint.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Cast;
import dev.setpoint.control.Budget;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Outcome;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Usage;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.Json;
import dev.setpoint.judge.Sensors;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.audit.Audit;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Crew;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.View;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Everything that a workflow does to the world. Each step has a key and a request. If the journal holds the result of
 * that request under that key, that is the answer; otherwise the step is taken, and its result recorded.
 */
public final class Steps implements Sensors {
    private final Journal journal;
    private final RunState state;
    private final Settings settings;
    private final Pool pool;
    private final Venue venue;
    private final Turns turns;
    private final Cast cast;
    private final boolean attended;
    private final Map<String, Object> underWay = new ConcurrentHashMap<>();

    /** {@code state} must be listening to {@code journal}. */
    public Steps(
            Journal journal, RunState state, Settings settings, Pool pool, Venue venue, Cast cast, boolean attended) {
        this.journal = journal;
        this.state = state;
        this.settings = settings;
        this.pool = pool;
        this.venue = venue;
        this.turns = new Turns(this, state, settings, pool, venue);
        this.cast = cast;
        this.attended = attended;
    }

    /** What a turn left, and what the agent said, and which agent it was. {@code kept} are the user's own changes in that tree. */
    record Work(String tree, Answer answer, String by, List<String> kept) {}

    /** Whatever depends on timing is a step too, so that a replay finds it as it was. */
    <T> T step(String key, String request, Class<T> type, Crew.Work<T> action) throws IOException {
        synchronized (underWay.computeIfAbsent(key, _ -> new Object())) {
            Optional<T> recorded = recorded(key, request, type);
            if (recorded.isPresent()) {
                return recorded.get();
            }
            T result = action.run();
            journal.finish(key, request, result);
            return result;
        }
    }

    /** A step's result, if it has been taken. */
    <T> Optional<T> recorded(String key, String request, Class<T> type) throws IOException {
        return journal.result(key, request, type);
    }

    void begin(String key, String request, String label) {
        if (pool.cancelled()) {
            throw Halt.cancelled();
        }
        journal.append(new Event.Began(System.currentTimeMillis(), key, request, label));
    }

    /** A reading is filed under what it measures, so whichever unit or stage asks for it next has it for nothing. */
    @Override
    public Reading measure(String key, String tree, Check check, Duration timeout, boolean reuse) throws IOException {
        String request =
                hash(tree, check.command(), check.folder(), String.valueOf(check.duty() == Check.Duty.ANALYSIS));
        return step("reading/" + request.substring(0, 16) + (reuse ? "" : "/again"), request, Reading.class, () -> {
            Duration left = timeLeft();
            begin(key, request, Sensors.label(key, check, reuse));
            Reading reading = venue.measure(
                    new Errand.Measurement(
                            key,
                            request,
                            tree,
                            check,
                            Collections.min(List.of(timeout, left)).toMillis(),
                            reuse),
                    new Minutes(this, key));
            if (reading.end() == Reading.End.TIMED_OUT) {
                timeLeft();
            }
            return reading;
        });
    }

    @Override
    public Audit audit(String key, String tree, List<String> skills) throws IOException {
        String request = hash(tree, String.join(",", skills));
        return step("audit/" + request.substring(0, 16), request, Audit.class, () -> {
            timeLeft();
            begin(key, request, Sensors.auditLabel(key));
            Audit audit = venue.audit(new Errand.Inspection(key, request, tree, skills), new Minutes(this, key));
            if (pool.cancelled()) {
                throw Halt.cancelled();
            }
            if (!key.startsWith("start/") && !audit.health().isEmpty()) {
                note(key + "/health", new Note.Served(audit.health()));
            }
            return audit;
        });
    }

    /**
     * One role's turn. A turn that was cut short through no fault of the agent is taken up again from the files it left,
     * once whatever stopped it has been dealt with.
     *
     * @param brief makes the brief from the user's later instructions, as far as they had arrived when the turn began
     */
    Work turn(Call call, Function<List<String>, String> brief) throws IOException {
        View from = call.view();
        Optional<Agent> agent = cast.of(call.role(), call.seat());
        for (int part = 1; ; part++) {
            String key = part == 1 ? call.key() : call.key() + "/" + part;
            Optional<Note.Turn> noted = state.turn(key + Turns.NOTE);
            List<String> arrived = state.steers();
            List<String> steers =
                    arrived.subList(0, noted.map(Note.Turn::steers).orElse(arrived.size()));
            String told = brief.apply(steers)
                    + (from.equals(call.view())
                            ? ""
                            : "\nAn earlier turn on this was interrupted. What it had done is in the files.\n");
            String safe = pool.secrets().redact(told);
            Note.Turn blank = new Note.Turn(
                    hash(from.tree(), call.role(), told),
                    call.role(),
                    call.unit(),
                    call.attempt(),
                    from,
                    steers.size(),
                    Json.hash(safe.getBytes(UTF_8)),
                    agent.map(Agent::name).orElse(Cast.HOST),
                    new Answer(Answer.Ending.INTERRUPTED, "", Usage.UNKNOWN),
                    "");
            Optional<Agent> taker = agent;
            Work work = step(key, blank.request(), Work.class, () -> {
                Note.Turn turn = noted.filter(old -> old.request().equals(blank.request()))
                                .isPresent()
                        ? turns.rejoin(key, noted.get())
                        : turns.take(call.under(key), taker, blank, safe);
                return new Work(
                        turn.tree().isEmpty() ? turn.from().tree() : turn.tree(),
                        turn.answer(),
                        turn.by(),
                        state.handed(key).map(HostTurn::kept).orElse(List.of()));
            });
            if (work.answer().ending().spendsAttempt()) {
                return work;
            }
            Optional<Stop> trouble = work.answer().trouble();
            // A reviewer that the host's surroundings don't let run is no reviewer, and one of its helpers stands in.
            if (cast.hosted()
                    && trouble.filter(stop -> stop.outcome() == Outcome.ERROR).isPresent()) {
                agent = Optional.empty();
            } else {
                trouble.ifPresent(stop -> await(key + "/retry", stop));
            }
            from = from.on(work.tree());
        }
    }

    /** Records how the turns end that workers still have from an earlier process. */
    public void recall() throws IOException {
        turns.recall();
    }

    /** A person's reply to {@code stop}. Until there is one, the run ends here. */
    Event.Replied await(String key, Stop stop) {
        return state.reply(key).orElseThrow(() -> new Halt(stop, key));
    }

    /** The user's later instruction of this number, from 1, if it has arrived. */
    Optional<String> steer(int number) {
        // Asking whether to stop also empties the inbox.
        pool.cancelled();
        return state.steers().stream().skip(number - 1L).findFirst();
    }

    void note(String key, Note note) {
        // A turn's note is data that steps read back. Any other may quote the tree, where an agent can have put a key.
        journal.note(
                key,
                note.kind(),
                note instanceof Note.Turn ? note : Json.lenient(pool.secrets().redact(Json.text(note))));
    }

    /** For a step's action alone: read anywhere else, it would make a replay differ. */
    RunState state() {
        return state;
    }

    /** Whether a person can be asked at once. Like {@link #state}, it is for a step's action alone. */
    boolean attended() {
        return attended;
    }

    Cast cast() {
        return cast;
    }

    private Duration timeLeft() {
        Budget budget = settings.budget();
        long spent = state.spentByNow().millis();
        budget.exhaustedBy(new Budget.Spent(0, spent, Usage.NONE)).ifPresent(stop -> {
            throw new Halt(stop, List.of());
        });
        return budget.time().minusMillis(spent);
    }

    private static String hash(String... parts) {
        return Json.hash(String.join("\0", parts).getBytes(UTF_8));
    }
}
