package dev.setpoint.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Assignment;
import dev.setpoint.control.Budget;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Signal;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Usage;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Json;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Delivery;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a run's events add up to. Every view, and every budget, reads this and nothing else. */
public final class RunState {
    private final RunFolder folder;
    private final Event.Opened opened;
    private final Request request;
    private final Map<String, Note.Turn> turns = new LinkedHashMap<>();
    private final Map<String, Event.Replied> replies = new LinkedHashMap<>();
    private JsonNode settings;
    private Note.@Nullable Best best;
    private @Nullable Signal signal;
    private Event.@Nullable Ended ended;
    private Delivery.Branch branch = Delivery.Branch.NONE;
    private String doing = "";
    private long millis;
    private long lastAt;

    /** {@code events} starts with the run's opening. */
    public RunState(RunFolder folder, List<Event> events) {
        if (events.isEmpty() || !(events.get(0) instanceof Event.Opened first)) {
            throw Reason.STATE.halt("Run " + folder.id() + " has no readable journal. Start anew with --fresh.");
        }
        this.folder = folder;
        this.opened = first;
        this.request = Json.value(first.request(), Request.class);
        this.settings = first.settings();
        this.lastAt = first.at();
        events.forEach(this::accept);
    }

    public synchronized void accept(Event event) {
        // The clock runs only while a process works on the run.
        if (ended == null && !(event instanceof Event.Resumed)) {
            millis += Math.max(0, event.at() - lastAt);
        }
        lastAt = event.at();
        if (event instanceof Event.Resumed resumed) {
            settings = resumed.settings();
            millis += resumed.unrecorded();
            ended = null;
        } else if (event instanceof Event.Began began) {
            doing = began.label();
        } else if (event instanceof Event.Replied replied) {
            replies.put(replied.key(), replied);
        } else if (event instanceof Event.Ended end) {
            ended = end;
            branch = end.branch().isEmpty() ? branch : new Delivery.Branch(end.branch(), end.commit());
        } else if (event instanceof Event.Noted noted) {
            Note note = Note.in(event).orElse(null);
            if (note instanceof Note.Turn turn) {
                turns.put(noted.key(), turn);
            } else if (note instanceof Note.Best kept) {
                best = kept;
            } else if (note instanceof Note.Control control && control.measured()) {
                signal = control.signal();
            }
        }
    }

    public RunFolder folder() {
        return folder;
    }

    public Event.Opened opened() {
        return opened;
    }

    public Request request() {
        return request;
    }

    public synchronized Settings settings() {
        return new Settings((ObjectNode) settings);
    }

    /** The turns by key, in order. */
    public synchronized Map<String, Note.Turn> turns() {
        return new LinkedHashMap<>(turns);
    }

    public synchronized List<Event.Replied> replies() {
        return List.copyOf(replies.values());
    }

    synchronized Optional<Event.Replied> reply(String key) {
        return Optional.ofNullable(replies.get(key));
    }

    public synchronized Budget.Spent spent() {
        Budget.Spent before = request.inherited().spent();
        List<Answer> counted = turns.values().stream()
                .map(Note.Turn::answer)
                .filter(Answer::counts)
                .toList();
        return new Budget.Spent(
                before.turns() + counted.size(),
                before.millis() + millis,
                counted.stream().map(Answer::usage).reduce(before.usage(), Usage::plus));
    }

    /** Like {@link #spent}, for a run that is going on at this moment. */
    public synchronized Budget.Spent spentByNow() {
        Budget.Spent spent = spent();
        return new Budget.Spent(spent.turns(), spent.millis() + System.currentTimeMillis() - lastAt, spent.usage());
    }

    public synchronized int attempts() {
        return turns.values().stream()
                .filter(turn -> turn.answer().ending().spendsAttempt())
                .mapToInt(Note.Turn::attempt)
                .max()
                .orElse(request.inherited().attempts());
    }

    public synchronized Optional<Assessment> best() {
        return Optional.ofNullable(best).map(Note.Best::assessment);
    }

    /** The tree to hand over: the best measured one, or failing that whatever the last turn left. */
    public synchronized String work() {
        String start = request.start().tree();
        Optional<String> measured = best().map(Assessment::tree).filter(tree -> !tree.equals(start));
        return measured.or(this::unmeasuredWork)
                .orElse(
                        request.inherited().tree().isEmpty()
                                ? start
                                : request.inherited().tree());
    }

    /** The tree to go on from: the newest work if nothing has judged it yet, else the best. */
    public synchronized String newestWork() {
        return unmeasuredWork().orElse(work());
    }

    /** Why the executor's last turn gave up or stopped to ask, if it did. Only another turn can settle that. */
    public synchronized Optional<Stop> plea() {
        Optional<Answer> last = turns.values().stream()
                .filter(turn -> turn.role().equals(Assignment.EXECUTOR))
                .map(Note.Turn::answer)
                .filter(answer -> answer.ending().spendsAttempt())
                .reduce((first, second) -> second);
        return last.isPresent()
                ? last.get().trouble().filter(Stop::pleads)
                : Optional.ofNullable(request.inherited().plea());
    }

    /** What the last turn left, unless that was judged and undone. */
    private Optional<String> unmeasuredWork() {
        return turns.values().stream()
                .filter(turn ->
                        turn.role().equals(Assignment.EXECUTOR) && !turn.tree().isEmpty())
                .reduce((first, second) -> second)
                .filter(turn -> best == null || best.attempt() < turn.attempt())
                .map(Note.Turn::tree);
    }

    /** The last measured signal. */
    public synchronized Optional<Signal> signal() {
        return Optional.ofNullable(signal);
    }

    /** How it ended; nothing if it is running, or was killed. */
    public synchronized Optional<Event.Ended> ended() {
        return Optional.ofNullable(ended);
    }

    public synchronized Delivery.Branch branch() {
        return branch;
    }

    /** The label of the last step that began. */
    public synchronized String doing() {
        return doing;
    }
}
