package dev.setpoint.web;

import static java.util.stream.Collectors.joining;

import dev.setpoint.agent.Answer;
import dev.setpoint.control.Budget;
import dev.setpoint.control.Deviation.Band;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Signal;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Usage;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Event.Replied.Verb;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Assessment.Evidence;
import dev.setpoint.sensor.integrity.Expectation;
import dev.setpoint.service.CallLine;
import dev.setpoint.service.Grounds;
import dev.setpoint.service.Replies;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.Pipeline;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workflow.Standing;
import dev.setpoint.workflow.Turns;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What each panel of a run's page is given.
 *
 * @param words puts Setpoint's own wording into the reader's language
 */
record Panels(RunState run, Timeline timeline, UnaryOperator<String> words) {
    private static final int MOST_ENTRIES = 200;
    private static final Pattern SUCCESSOR = Pattern.compile("Run (\\S+) took over");

    record Head(
            String id,
            String goal,
            String repository,
            String branch,
            List<String> agents,
            long opened,
            String state,
            String reason,
            String message,
            String successor,
            boolean resumable,
            List<String> findings,
            @Nullable Question approval,
            @Nullable Question question,
            List<Expectation> expectations) {}

    /** {@code step} goes back with the reply, which then can't reach another question than the one that was shown. */
    record Question(String step, String message) {}

    /** A step that is going on. {@code doing} is its latest tool call. */
    record Step(String key, String label, String worker, long since, boolean turn, int calls, String doing) {}

    /** {@code most} is null where nothing caps it, and {@code spent} where it is unknown. */
    record Meter(
            String name, @Nullable Number spent, @Nullable Number most) {}

    record Phase(String name, boolean reached, boolean current) {}

    record Unit(String id, String goal, Set<String> needs, String status, int attempts, String reason) {}

    record Point(long at, String step, double delta, Band band) {}

    record Turn(
            String key,
            String role,
            String unit,
            int attempt,
            String by,
            Answer.Ending ending,
            boolean open,
            long millis,
            long tokens,
            int calls,
            @Nullable Band band) {}

    /** {@code band} is null for what is only told. */
    record Entry(long at, @Nullable Band band, String title, List<Note.Report.Row> rows) {}

    record Ground(String criterion, String basis, Evidence.Status status, String result) {}

    /** Those that any event can change. */
    Map<String, Object> passing(String state) {
        boolean running = state.equals("running");
        return Map.of("head", head(state), "steps", running ? steps() : List.of(), "meters", meters(running));
    }

    /** Those that a tool call leaves as they are. */
    Map<String, Object> lasting() throws IOException {
        return Map.of(
                "phases", phases(),
                "units", units(),
                "deviation", points(),
                "tests", TestGrid.of(timeline),
                "gauges", Gauge.of(run, timeline, words),
                "criteria", criteria(),
                "turns", turns(),
                "reviews", reviews(),
                "screenshots", Screenshots.of(run.folder()),
                "activity", activity());
    }

    private Head head(String state) {
        Optional<Stop> stop = run.ended().map(Event.Ended::stop);
        Optional<Stop> superseded = stop.filter(why -> why.reason() == Reason.SUPERSEDED);
        Optional<Assessment> open = run.best().filter(best -> stop.isPresent() && !state.equals("converged"));
        Question approval = question(Verb.APPROVE);
        Question question = question(Verb.ANSWER);
        return new Head(
                run.folder().id(),
                run.request().goal(),
                run.request().checkout().replaceFirst(".*/", ""),
                run.branch().name(),
                run.agents().stream().map(words).toList(),
                run.opened().at(),
                state,
                stop.map(why -> Words.label(why.reason())).orElse(""),
                stop.map(Stop::message).map(words).orElse(""),
                superseded.stream()
                        .flatMap(why -> SUCCESSOR.matcher(why.message()).results())
                        .map(found -> found.group(1))
                        .collect(joining()),
                !state.matches("running|converged") && superseded.isEmpty() && Replies.resumable(run),
                open.stream()
                        .flatMap(best -> best.findings().stream())
                        .map(Finding::summary)
                        .map(words)
                        .toList(),
                approval,
                question,
                open.filter(best -> approval != null).stream()
                        .flatMap(best -> best.expectations().stream())
                        .map(one -> new Expectation(
                                one.subject(),
                                words.apply(one.change()),
                                one.file(),
                                one.line(),
                                one.before(),
                                one.after()))
                        .toList());
    }

    private @Nullable Question question(Verb verb) {
        return Replies.meant(run, verb)
                .map(wait -> new Question(wait.key(), words.apply(wait.stop().message())))
                .orElse(null);
    }

    private List<Step> steps() {
        return timeline.open().stream()
                .map(step -> {
                    Event.Began began = step.began();
                    List<CallLine> calls = timeline.tools(began.key());
                    return new Step(
                            began.key(),
                            words.apply(began.label()),
                            step.worker(),
                            began.at(),
                            run.turn(began.key() + Turns.NOTE).isPresent(),
                            calls.size(),
                            calls.isEmpty() ? "" : calls.getLast().signal().expected());
                })
                .toList();
    }

    private List<Meter> meters(boolean running) {
        Budget budget = run.settings().budget();
        Budget.Spent spent = running ? run.spentByNow() : run.spent();
        Usage usage = spent.usage();
        long tokens = budget.tokensFor(usage);
        return List.of(
                new Meter("turns", spent.turns(), budget.turns()),
                new Meter("time", spent.millis() / 1000, budget.time().toSeconds()),
                new Meter(
                        "tokens",
                        usage.priced() || usage.tokens() > 0 ? usage.tokens() : null,
                        tokens == Long.MAX_VALUE ? null : tokens),
                new Meter("cost", usage.priced() || usage.cost() > 0 ? usage.cost() : null, budget.cost()));
    }

    /** A workflow's stages; or for one that code chose, the phases that have reported so far. */
    private List<Phase> phases() {
        List<Pipeline.Entered> entered = run.stages();
        if (!entered.isEmpty()) {
            Note.Staged now = entered.getLast().stage();
            return IntStream.range(0, now.stages().size())
                    .mapToObj(i -> phase(now.stages().get(i), i <= now.index(), i == now.index()))
                    .toList();
        }
        List<String> seen = timeline.moments().stream()
                .map(moment -> moment.note() instanceof Note.Control control
                        ? control.signal().phase()
                        : moment.note() instanceof Note.Report report ? report.phase() : "")
                .filter(phase -> !phase.isEmpty())
                .toList();
        return seen.stream()
                .distinct()
                .map(name -> phase(name, true, name.equals(seen.getLast())))
                .toList();
    }

    private Phase phase(String name, boolean reached, boolean current) {
        return new Phase(words.apply(name), reached, current);
    }

    private List<Unit> units() {
        return run.leaves().stream()
                .map(unit -> {
                    Optional<Standing> standing = run.standing(unit.id());
                    return new Unit(
                            unit.id(),
                            Words.line(unit.goal(), 200),
                            run.graph().orElseThrow().needs(unit.id()),
                            standing.map(known -> Words.label(known.status())).orElse("pending"),
                            standing.map(Standing::attempts).orElse(0),
                            standing.map(Standing::reason).map(words).orElse(""));
                })
                .toList();
    }

    private List<Point> points() {
        return timeline.moments().stream()
                .flatMap(moment -> moment.note() instanceof Note.Control control
                        ? Stream.of(new Point(
                                moment.at(),
                                control.signal().step(),
                                control.signal().deviation().delta(),
                                control.signal().deviation().band()))
                        : Stream.empty())
                .toList();
    }

    private List<Ground> criteria() {
        return Grounds.of(run).all().stream()
                .map(ground -> new Ground(
                        words.apply(ground.criterion()),
                        words.apply(ground.basis()),
                        ground.row().status(),
                        words.apply(ground.row().result())))
                .limit(MOST_ENTRIES)
                .toList();
    }

    private List<Turn> turns() {
        List<Turn> turns = new ArrayList<>();
        run.turns().forEach((noted, turn) -> turns.add(turn(noted.replace(Turns.NOTE, ""), turn)));
        return turns;
    }

    Turn turn(String key, Note.Turn turn) {
        return new Turn(
                key,
                words.apply(turn.role()),
                turn.unit(),
                turn.attempt(),
                turn.by(),
                turn.answer().ending(),
                turn.tree().isEmpty(),
                timeline.duration(key),
                turn.answer().usage().tokens(),
                timeline.tools(key).size(),
                timeline.signal(Timeline.attemptOf(key))
                        .map(signal -> signal.deviation().band())
                        .or(() -> run.review(key).map(review -> review.approved() ? Band.GREEN : Band.YELLOW))
                        .orElse(null));
    }

    private List<Note.Reviewed> reviews() {
        return latest(run.reviews()).stream()
                .map(review -> new Note.Reviewed(
                        words.apply(review.role()),
                        review.unit(),
                        review.attempt(),
                        review.approved(),
                        review.findings().stream().map(words).toList(),
                        review.scores()))
                .toList();
    }

    private List<Entry> activity() {
        Stream<Entry> replies = run.replies().stream()
                .map(reply -> new Entry(
                        reply.at(),
                        null,
                        words.apply(Words.label(reply.verb())) + " · " + words.apply(reply.by()),
                        reply.text().isEmpty() ? List.of() : List.of(new Note.Report.Row("", reply.text()))));
        return latest(Stream.concat(latest(timeline.moments()).stream().map(this::entry), replies)
                .sorted(Comparator.comparingLong(Entry::at))
                .toList());
    }

    private Entry entry(Timeline.Moment moment) {
        if (moment.note() instanceof Note.Control control) {
            return entry(moment.at(), control.signal());
        }
        if (moment.note() instanceof Note.Report report) {
            return new Entry(
                    moment.at(),
                    report.band(),
                    words.apply(report.phase()) + " · " + words.apply(report.title()),
                    report.rows().stream()
                            .map(row -> row(row.label(), row.text()))
                            .toList());
        }
        return new Entry(moment.at(), null, words.apply(((Note.Notice) moment.note()).text()), List.of());
    }

    Entry entry(long at, Signal signal) {
        return new Entry(
                at,
                signal.deviation().band(),
                String.format(
                        Locale.ROOT,
                        "%s · Δ %.2f · %s",
                        signal.step(),
                        signal.deviation().delta(),
                        words.apply(Words.label(signal.deviation().category()))),
                Stream.of(
                                row("Expected", signal.expected()),
                                row("Observed", signal.observed()),
                                row("Correction", signal.correction()),
                                row("Learned", signal.learned()))
                        .filter(row -> !row.text().isEmpty())
                        .toList());
    }

    private Note.Report.Row row(String label, String text) {
        return new Note.Report.Row(words.apply(label), words.apply(text));
    }

    private static <T> List<T> latest(List<T> all) {
        return all.subList(Math.max(0, all.size() - MOST_ENTRIES), all.size());
    }
}
