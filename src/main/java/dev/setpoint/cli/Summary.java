package dev.setpoint.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Budget;
import dev.setpoint.control.Deviation.Band;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Outcome;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Json;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.judge.Assessment;
import dev.setpoint.service.Archive;
import dev.setpoint.service.Hosting;
import dev.setpoint.service.PullRequests;
import dev.setpoint.workflow.Documents;
import dev.setpoint.workflow.Interview;
import dev.setpoint.workflow.Pipeline;
import dev.setpoint.workflow.Progress;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a run stands: what changed, the evidence, what it cost, and what to type next. */
final class Summary {
    private static final int MOST_FILES = 12;

    private Summary() {}

    /** The result line of a command that has no run. */
    static ObjectNode result(Stop stop) {
        return Json.object()
                .put("outcome", Words.label(stop.outcome()))
                .put("reason", Words.label(stop.reason()))
                .put("message", stop.message())
                .putNull("run")
                .putNull("branch")
                .put("turns", 0);
    }

    /** Shows a run that has ended, and returns its exit code. */
    static int ofEnded(RunState run, Console console) throws IOException {
        Stop stop = new PullRequests(console.host(), console).settle(run);
        console.done();
        console.say("");
        show(run, stop, "result", console);
        KeptStatus.prepare(run, console);
        return stop.outcome().exitCode();
    }

    /** Shows a run that another process has left, and returns its exit code. */
    static int ofFollowed(RunState run, Console console) throws IOException {
        console.done();
        console.say("");
        show(run, run.ended().isPresent() ? "result" : "status", console);
        return run.ended()
                .map(end -> end.stop().outcome())
                .orElse(Outcome.ERROR)
                .exitCode();
    }

    static String state(RunState run) throws IOException {
        return RunFolder.state(run.ended(), run.folder().running());
    }

    static void show(RunState run, String type, Console console) throws IOException {
        show(run, run.ended().map(Event.Ended::stop).orElse(null), type, console);
    }

    private static void show(RunState run, @Nullable Stop stop, String type, Console console) throws IOException {
        Optional<String> pullRequest = new PullRequests(console.host(), console).url(run);
        String state = state(run);
        Budget.Spent spent = state.equals("running") ? run.spentByNow() : run.spent();
        Optional<Assessment> best = run.best();
        boolean worked = !run.work().equals(run.request().start().tree());
        List<String> changed = worked ? changed(run, console.host()) : List.of();
        List<String> next =
                stop != null && stop.outcome() == Outcome.CONVERGED && Hosting.inCheckout(run, console.host())
                        ? List.of()
                        : next(run, state, stop, worked);
        Optional<Hosting.Step> step = Hosting.step(run, console.host());
        List<String> off =
                run.settings().switchedOff().stream().map(Words::label).toList();
        List<String> unenforced = Hosting.unenforced(run);
        ObjectNode line = stop == null
                ? Json.object().putNull("outcome").putNull("reason").put("message", run.doing())
                : result(stop);
        line.put("state", state)
                .put("run", run.folder().id())
                .put("goal", run.request().goal())
                .put(
                        "branch",
                        run.branch().name().isEmpty() ? null : run.branch().name())
                .put("pr", pullRequest.orElse(null))
                .put("tree", run.work())
                .put("turns", spent.turns())
                .put("attempts", run.attempts())
                .put("seconds", spent.millis() / 1000.0)
                .put("tokens", spent.usage().tokens())
                .put("cost", spent.usage().priced() ? spent.usage().cost() : null);
        line.set(
                "changed",
                Json.tree(changed.stream()
                        .map(row -> row.substring(0, row.lastIndexOf("  ")))
                        .toList()));
        best.ifPresent(assessment -> AssessmentView.addTo(line, assessment));
        step.ifPresent(pending -> line.set("step", Json.tree(pending)));
        line.set("assumptions", Json.tree(Documents.assumptions(run)));
        line.set("switchedOff", Json.tree(off));
        line.put("stage", Pipeline.position(run).orElse(null));
        line.set("unenforced", Json.tree(unenforced));
        line.set("tasks", Json.tree(Progress.tasks(run)));
        line.put("folder", run.folder().path().toString());
        console.emit(type, line.set("next", Json.tree(next)));
        if (step.isPresent() && type.equals("result")) {
            StepView.show(step.get(), run.folder().id(), console);
            return;
        }
        Style style = console.style();
        console.say(
                stop != null
                        ? headline(stop, style)
                        : style.after(
                                style.words(state).toUpperCase(Locale.ROOT),
                                style::bold,
                                "  "
                                        + style.words(
                                                state.equals("running")
                                                        ? "Now: " + run.doing()
                                                        : "Its process ended without finishing. Nothing is lost.")));
        console.say(style.quote(
                "Run", run.folder().id() + ": " + Words.line(run.request().goal(), 200)));
        if (stop == null) {
            run.signal().ifPresent(signal -> console.say(style.row("Last seen", signal.observed())));
        }
        Pipeline.position(run)
                .filter(stage -> !state.equals("converged"))
                .ifPresent(stage -> console.say(style.row("Stage", stage)));
        if (!run.leaves().isEmpty()) {
            console.say(style.row("Units", units(run)));
        }
        console.say(style.row(
                "Changed",
                changed.isEmpty()
                        ? "nothing"
                        : changed.stream().limit(MOST_FILES).collect(joining("\n"))
                                + (changed.size() > MOST_FILES
                                        ? "\nand " + (changed.size() - MOST_FILES) + " more"
                                        : "")));
        best.ifPresent(assessment ->
                AssessmentView.show(assessment, stop == null || stop.outcome() != Outcome.CONVERGED, console));
        List<String> assumed = Documents.assumptions(run);
        if (!assumed.isEmpty()) {
            console.say(style.row("Assumed", String.join("\n", assumed)));
        }
        if (!off.isEmpty()) {
            console.say(style.row("Off", String.join(", ", off) + " (switched off by your settings)"));
        }
        if (!unenforced.isEmpty()) {
            console.say(style.row("Unenforced", String.join("\n", unenforced)));
        }
        console.say(style.row("Spent", spent.summary()));
        if (!run.branch().name().isEmpty()) {
            console.say(style.row(
                    "Branch",
                    run.branch().name() + (state.equals("converged") ? "" : " (the best attempt, not verified)")));
        }
        pullRequest.ifPresent(url -> console.say(style.literal("PR", url)));
        if (!next.isEmpty()) {
            console.say(style.literal("Next", String.join("\n", next)));
        }
    }

    /** How many have landed, and what holds up each of those that have begun and not. */
    private static String units(RunState run) {
        List<Progress.Feature> features = Progress.features(run);
        return features.stream().filter(Progress.Feature::done).count() + " of " + features.size() + " done; see "
                + run.folder().path().resolve("progress.txt")
                + run.unfinished().stream()
                        .limit(MOST_FILES)
                        .map(unit -> "\n" + unit.unit() + ": " + Words.label(unit.status())
                                + (unit.reason().isEmpty() ? "" : ". " + unit.reason()))
                        .collect(joining());
    }

    static String headline(Stop stop, Style style) {
        Band band = switch (stop.outcome()) {
            case CONVERGED -> Band.GREEN;
            case WAITING, UNVERIFIED, CANCELLED -> Band.YELLOW;
            case NOT_CONVERGED, ERROR -> Band.RED;
        };
        String outcome = Words.label(stop.outcome());
        String lead = style.words(
                stop.outcome() == Outcome.CONVERGED || stop.reason() == Reason.CANCELLED
                        ? outcome
                        : outcome + " (" + Words.label(stop.reason()) + ")");
        return style.after(
                lead.replace(outcome, stop.outcome().name().replace('_', ' ')),
                text -> style.bold(style.in(band, text)),
                "  " + style.words(stop.message()));
    }

    /** Each changed file, with its added and removed lines. */
    private static List<String> changed(RunState run, Host host) throws IOException {
        return new Archive(host)
                .changes(run).stream()
                        .map(file -> file.path() + "  " + file.lines())
                        .toList();
    }

    private static List<String> next(RunState run, String state, @Nullable Stop stop, boolean worked) {
        String id = run.folder().id();
        String diff = "setpoint diff " + id;
        String resume = "setpoint resume " + id;
        String answer = "setpoint answer --run " + id + " \"...\"";
        if (stop == null) {
            return List.of(state.equals("running") ? "setpoint log " + id : resume);
        }
        List<String> commands = switch (stop.reason()) {
            case CHECKS_PASS -> worked ? List.of("setpoint apply " + id) : List.of();
            case HOST_TURN -> List.of("setpoint next " + id, "setpoint submit " + id);
            case GITHUB, REMOTE, ENTANGLED, CHECK_FAILED -> List.of("setpoint pr " + id);
            case QUESTION -> Interview.question(run).isPresent() ? List.of(answer, resume) : List.of(answer);
            case SPECIFIED ->
                List.of("setpoint run --workflow autopilot "
                        + (run.request().goal().startsWith("-") ? "-- " : "")
                        + Shell.quote(run.request().goal()));
            case PLAN_READY, SPEC_READY -> List.of(resume, "setpoint steer --run " + id + " \"...\"");
            case STUCK, OSCILLATING, BLOCKED, RED_SIGNAL, MAX_ROUNDS ->
                Stream.concat(
                                Stream.of(answer, resume),
                                // Two units' tests can clash, and only the user can free one.
                                run.best().stream()
                                        .flatMap(best -> best.findings().stream())
                                        .map(Finding::file)
                                        .filter(run.terms().proof().lockedPaths()::contains)
                                        .limit(1)
                                        .map(file -> resume + " --allow-test-changes " + Shell.quote(file)))
                        .toList();
            case NEEDS_APPROVAL -> List.of("setpoint approve " + id, "setpoint reject " + id);
            case MAX_ATTEMPTS, MAX_TURNS, MAX_TIME, MAX_COST, MAX_TOKENS ->
                List.of(resume + " --" + Words.label(stop.reason()) + " " + doubled(run, stop.reason()));
            case APPROVED, REJECTED, NO_EVIDENCE, NOTHING_FAILS, CHECK_CANNOT_START, SUPERSEDED -> List.of();
            default -> List.of(resume);
        };
        return Stream.concat(worked ? Stream.of(diff) : Stream.empty(), commands.stream())
                .toList();
    }

    private static String doubled(RunState run, Reason limit) {
        Budget.Spent spent = run.spent();
        return switch (limit) {
            case MAX_TIME -> spent.millis() / 30_000 + 1 + "m";
            case MAX_COST -> String.valueOf((long) Math.ceil(2 * spent.usage().cost()));
            case MAX_TOKENS -> String.valueOf(2 * spent.usage().tokens());
            default -> String.valueOf(2 * Math.max(spent.turns(), run.attempts()));
        };
    }
}
