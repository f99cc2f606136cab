package dev.setpoint.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.agent.Assignment;
import dev.setpoint.agent.Cast;
import dev.setpoint.control.Budget;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Signal;
import dev.setpoint.control.Stop;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Json;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Graph;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.sensor.integrity.Expectation;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Delivery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a run's events add up to. Every view, and every budget, reads this and nothing else. */
public final class RunState {
    private final RunFolder folder;
    private final Event.Opened opened;
    private final Request request;
    private final Ledger ledger = new Ledger();
    private final Map<String, Event.Replied> replies = new LinkedHashMap<>();
    private final List<String> steers = new ArrayList<>();
    private final Map<String, Standing> units = new LinkedHashMap<>();
    private final List<Standing> landings = new ArrayList<>();
    private final Map<String, Integer> deviations = new LinkedHashMap<>();
    private final Map<String, HostTurn> handed = new LinkedHashMap<>();
    private final List<Pipeline.Entered> stages = new ArrayList<>();
    private final Map<String, Note.Reviewed> reviews = new LinkedHashMap<>();
    private final Map<String, List<Expectation>> decided = new HashMap<>();
    private JsonNode settings;
    private Terms terms;
    private @Nullable Agenda agenda;
    private @Nullable Graph graph;
    private @Nullable Assessment best;
    private Note.@Nullable Turn lastOnWhole;
    private boolean measured;
    private boolean unconfined;
    private @Nullable Signal signal;
    private Event.@Nullable Ended ended;
    private Delivery.Branch branch = Delivery.Branch.NONE;
    private String doing = "";
    private String appHealth = "";
    private long millis;
    private long lastAt;

    /** {@code events} starts with the run's opening. */
    public RunState(RunFolder folder, List<Event> events) {
        if (events.isEmpty() || !(events.getFirst() instanceof Event.Opened first)) {
            throw Reason.STATE.halt("Run " + folder.id() + " has no readable journal. Start anew with --fresh.");
        }
        this.folder = folder;
        this.opened = first;
        this.request = Json.value(first.request(), Request.class);
        this.settings = first.settings();
        this.lastAt = first.at();
        this.terms = Terms.of(request.start().tree(), request.checks());
        this.agenda = request.inherited().agenda();
        request.inherited().units().forEach(this::progress);
        events.forEach(this::accept);
    }

    /** Something was recorded at this time. The clock runs only while a process works on the run. */
    public synchronized void reach(long at) {
        millis += ended == null ? Math.max(0, at - lastAt) : 0;
        lastAt = at;
    }

    public synchronized void accept(Event event) {
        if (event instanceof Event.Resumed) {
            lastAt = event.at();
        }
        reach(event.at());
        if (event instanceof Event.Resumed resumed) {
            unconfined = everUnconfined();
            settings = resumed.settings();
            millis += resumed.unrecorded();
            ended = null;
        } else if (event instanceof Event.Began began) {
            doing = began.label();
        } else if (event instanceof Event.Replied replied) {
            if (replies.put(replied.key(), replied) == null && replied.verb() == Event.Replied.Verb.STEER) {
                steers.add(replied.text());
            } else if (best != null
                    && (replied.verb() == Event.Replied.Verb.APPROVE || replied.verb() == Event.Replied.Verb.REJECT)) {
                decided.putIfAbsent(replied.key(), best.expectations());
            }
        } else if (event instanceof Event.Ended end) {
            ended = end;
            branch = end.branch().isEmpty() ? branch : new Delivery.Branch(end.branch(), end.commit());
        } else if (event instanceof Event.Noted noted && !Note.ofToolCall(noted)) {
            Note.in(event).ifPresent(note -> accept(noted, note));
        }
    }

    private void accept(Event.Noted noted, Note note) {
        String key = noted.key();
        if (note instanceof Note.Turn turn) {
            ledger.add(key, turn);
            if (turn.role().equals(Assignment.EXECUTOR) && !turn.tree().isEmpty()) {
                executed(key, turn);
            }
        } else if (note instanceof Note.Handed over) {
            handed.put(over.step().key(), over.step());
        } else if (note instanceof Note.Best kept) {
            best = kept.assessment();
            measured = true;
        } else if (note instanceof Note.Control control && control.measured()) {
            signal = control.signal();
        } else if (note instanceof Note.Staged stage) {
            stages.add(new Pipeline.Entered(noted.at(), stage));
        } else if (note instanceof Note.Reviewed review) {
            reviews.put(key, review);
        } else if (note instanceof Note.Served served) {
            appHealth = served.health();
        } else if (note instanceof Note.Held held) {
            terms = held.terms();
        } else if (note instanceof Note.Planned planned) {
            agenda = planned.agenda();
            graph = null;
        } else if (note instanceof Note.Progressed progressed) {
            progress(progressed.standing());
        } else if (note instanceof Note.Stopped stopped) {
            units.computeIfPresent(stopped.unit(), (id, unit) -> unit.stoppedBy(stopped.stop()));
        } else if (note instanceof Note.Deviated deviated) {
            deviations.merge(deviated.lesson(), 1, Integer::sum);
        }
    }

    /** Until something has judged it, what an executor left is the newest work. */
    private void executed(String key, Note.Turn turn) {
        if (key.startsWith(Undertaking.PREFIX)) {
            units.computeIfPresent(
                    turn.unit(),
                    (id, unit) -> unit.as(
                            Standing.Status.WORKING, turn.tree(), plea(turn).orElse(null)));
        } else {
            lastOnWhole = turn;
            measured = false;
        }
    }

    private void progress(Standing standing) {
        units.put(standing.unit(), standing);
        if (standing.landed()) {
            landings.add(standing);
            best = null;
            lastOnWhole = null;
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

    /** Whether any process has worked on it without a sandbox. */
    public synchronized boolean everUnconfined() {
        return unconfined || !settings().flag(Setting.SANDBOX);
    }

    /** The agents that took its turns. */
    public synchronized List<String> agents() {
        return ledger.turns().values().stream().map(Note.Turn::by).distinct().toList();
    }

    /** How the app fared when it was last started; empty if it never was. */
    public synchronized String appHealth() {
        return appHealth;
    }

    /** What the result was last held to. */
    public synchronized Terms terms() {
        return terms;
    }

    public synchronized Optional<Agenda> agenda() {
        return Optional.ofNullable(agenda);
    }

    /** The units of the plan in force that have work of their own. */
    public synchronized List<Subgoal> leaves() {
        return graph().map(Graph::leaves).orElse(List.of());
    }

    public synchronized Optional<Graph> graph() {
        if (graph == null && agenda != null) {
            graph = new Graph(agenda.plan());
        }
        return Optional.ofNullable(graph);
    }

    public synchronized Optional<Standing> standing(String unit) {
        return Optional.ofNullable(units.get(unit));
    }

    public synchronized List<Standing> landings() {
        return List.copyOf(landings);
    }

    /** The units that have begun and not landed. */
    public synchronized List<Standing> unfinished() {
        return leaves().stream()
                .map(unit -> units.get(unit.id()))
                .filter(unit -> unit != null && !unit.landed())
                .toList();
    }

    /** The turns by key, in order. */
    public synchronized Map<String, Note.Turn> turns() {
        return new LinkedHashMap<>(ledger.turns());
    }

    public synchronized Optional<Note.Turn> turn(String key) {
        return Optional.ofNullable(ledger.turns().get(key));
    }

    synchronized Optional<HostTurn> handed(String key) {
        return Optional.ofNullable(handed.get(key));
    }

    /** The tree of the host's last turn that could write. */
    synchronized Optional<String> leftByHost() {
        return ledger.turns().values().stream()
                .filter(turn -> turn.by().equals(Cast.HOST) && Assignment.writes(turn.role()))
                .map(Note.Turn::tree)
                .reduce((first, second) -> second);
    }

    /** The files that were changed in the checkout between the host's steps. */
    public synchronized List<String> keptFromHost() {
        return handed.values().stream()
                .flatMap(step -> step.kept().stream())
                .distinct()
                .toList();
    }

    /** Whether its trees can hold what the checkout has had since the start, as they do once a host has had a step. */
    public synchronized boolean readCheckout() {
        return !handed.isEmpty();
    }

    /** Whether any turn was taken or handed over. */
    public synchronized boolean begun() {
        return spent().turns() > 0 || !handed.isEmpty();
    }

    /** The step that the run waits for the host to submit. */
    public synchronized Optional<HostTurn> hostTurn() {
        return ended().filter(end -> end.stop().reason() == Reason.HOST_TURN)
                .flatMap(end -> handed(end.waits().getFirst().key()));
    }

    public synchronized List<Pipeline.Entered> stages() {
        return List.copyOf(stages);
    }

    synchronized int turnsBegun() {
        return ledger.turns().size();
    }

    synchronized boolean executorsHeard(int steer) {
        return ledger.turns().values().stream()
                .anyMatch(turn -> turn.role().equals(Assignment.EXECUTOR) && turn.steers() >= steer);
    }

    public synchronized Optional<Event.Replied> reply(String key) {
        return Optional.ofNullable(replies.get(key));
    }

    /** Whatever people have told the run, in order. */
    public synchronized List<Event.Replied> replies() {
        return List.copyOf(replies.values());
    }

    /** What an approval or a rejection was of; nothing if an earlier run was given it. */
    public synchronized List<Expectation> decidedBy(Event.Replied reply) {
        return decided.getOrDefault(reply.key(), List.of());
    }

    /** The review that the turn of this key was part of. */
    public synchronized Optional<Note.Reviewed> review(String turn) {
        return Optional.ofNullable(reviews.get(Verdict.keyFor(turn)));
    }

    public synchronized List<Note.Reviewed> reviews() {
        return List.copyOf(reviews.values());
    }

    /** The user's later instructions, in order. */
    public synchronized List<String> steers() {
        return List.copyOf(steers);
    }

    /** What earlier runs learned, then each deviation that has recurred in this one. */
    public synchronized List<String> lessons() {
        return Stream.concat(
                        request.lessons().stream(),
                        deviations.entrySet().stream()
                                .filter(seen -> seen.getValue() > 1)
                                .map(Map.Entry::getKey))
                .distinct()
                .toList();
    }

    public synchronized Budget.Spent spent() {
        return ledger.after(request.inherited().spent(), millis);
    }

    /** Like {@link #spent}, for a run that is going on at this moment. */
    public synchronized Budget.Spent spentByNow() {
        return ledger.after(request.inherited().spent(), millis + System.currentTimeMillis() - lastAt);
    }

    /** The most attempts that an executor has made at any one thing. */
    public synchronized int attempts() {
        return ledger.turns().values().stream()
                .filter(turn -> turn.role().equals(Assignment.EXECUTOR)
                        && turn.answer().ending().spendsAttempt())
                .mapToInt(Note.Turn::attempt)
                .max()
                .orElse(request.inherited().attempts());
    }

    /** What was measured on the best candidate for the result. */
    public synchronized Optional<Assessment> best() {
        return Optional.ofNullable(best);
    }

    /** The tree that was handed over; or, while the run goes on, the best candidate. */
    public synchronized String work() {
        return ended == null ? candidate() : ended.tree();
    }

    /** The units that have landed, with the best measured work on them as a whole, or failing that whatever the last turn left. */
    public synchronized String candidate() {
        String landed =
                landings.isEmpty() ? request.start().tree() : landings.getLast().tree();
        boolean inherits = !request.inherited().tree().isEmpty()
                && landings.size()
                        == request.inherited().units().stream()
                                .filter(Standing::landed)
                                .count();
        return best().map(Assessment::tree)
                .filter(tree -> !tree.equals(landed))
                .or(this::unmeasuredWork)
                .orElse(inherits ? request.inherited().tree() : landed);
    }

    /** Whose work the candidate is. */
    synchronized String candidateUnit() {
        return lastOnWhole == null ? "" : lastOnWhole.unit();
    }

    /** The tree to go on from: the newest work if nothing has judged it yet, else the best. */
    public synchronized String newestWork() {
        return unmeasuredWork().orElse(candidate());
    }

    /** Why the last turn on the whole gave up or stopped to ask, if it did. Only another turn can settle that. */
    public synchronized Optional<Stop> plea() {
        return lastOnWhole != null && lastOnWhole.answer().ending().spendsAttempt()
                ? plea(lastOnWhole)
                : Optional.ofNullable(request.inherited().plea());
    }

    private static Optional<Stop> plea(Note.Turn turn) {
        return turn.answer().trouble().filter(Stop::pleads);
    }

    private Optional<String> unmeasuredWork() {
        return Optional.ofNullable(lastOnWhole).filter(turn -> !measured).map(Note.Turn::tree);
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
