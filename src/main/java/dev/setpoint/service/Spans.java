package dev.setpoint.service;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.setpoint.control.Outcome;
import dev.setpoint.control.Signal;
import dev.setpoint.control.Usage;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Event;
import dev.setpoint.plan.Stage;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.RunState;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run's events as spans: run, stage, unit, and then steps and signals. They hold names and numbers, and nobody's text. */
final class Spans {

    private final Tracer tracer;
    private final Span run;
    private final OpenSteps steps = new OpenSteps();
    private final Map<String, Span> open = new HashMap<>();
    private final Map<String, Span> units = new HashMap<>();
    private @Nullable Span stage;

    Spans(Tracer tracer, Context parent, RunState state, Event start) {
        this.tracer = tracer;
        this.run = tracer.spanBuilder(start instanceof Event.Opened ? "run" : "resume")
                .setParent(parent)
                .setStartTimestamp(start.at(), MILLISECONDS)
                .setAttribute("setpoint.run", state.folder().id())
                .startSpan();
    }

    void accept(Event event) {
        long at = event.at();
        if (event instanceof Event.Noted noted) {
            Note.in(event).ifPresent(note -> accept(noted.key(), note, at));
        }
        steps.accept(event).forEach(step -> end(open.remove(step.began().key()), at));
        if (event instanceof Event.Began began) {
            open.put(
                    began.key(),
                    start("measure", within(began.key(), at), at).setAttribute("setpoint.step", began.key()));
        } else if (event instanceof Event.Ended ended) {
            Outcome outcome = ended.stop().outcome();
            units.values().forEach(unit -> end(unit, at));
            end(stage, at);
            run.setAttribute("setpoint.outcome", Words.label(outcome))
                    .setAttribute("setpoint.reason", Words.label(ended.stop().reason()))
                    .setStatus(
                            outcome == Outcome.ERROR || outcome == Outcome.NOT_CONVERGED
                                    ? StatusCode.ERROR
                                    : StatusCode.UNSET);
            end(run, at);
        }
    }

    private void accept(String key, Note note, long at) {
        if (note instanceof Note.Turn turn) {
            Span span = open.get(key.substring(0, key.lastIndexOf('#')));
            if (span != null) {
                describe(span, turn);
            }
        } else if (note instanceof Note.Control control) {
            Signal signal = control.signal();
            Span turn = open.get(signal.step().replaceFirst("/tool-\\d+$", ""));
            Span parent = control.measured() || turn == null ? within(signal.step(), at) : turn;
            start(control.measured() ? "signal" : "tool", parent, at)
                    .setAttribute("setpoint.step", signal.step())
                    .setAttribute(
                            "setpoint.band", Words.label(signal.deviation().band()))
                    .setAttribute(
                            "setpoint.category", Words.label(signal.deviation().category()))
                    .setAttribute("setpoint.delta", signal.deviation().delta())
                    .end(at, MILLISECONDS);
        } else if (note instanceof Note.Staged staged) {
            end(stage, at);
            // A stage of the user's own is named by its command.
            stage = start("stage " + (staged.name().startsWith(Stage.RUN) ? "run" : staged.name()), run, at);
        } else if (note instanceof Note.Progressed progressed
                && progressed.standing().landed()) {
            end(units.remove(progressed.standing().unit()), at);
        } else if (note instanceof Note.Stopped stopped) {
            Optional.ofNullable(units.remove(stopped.unit()))
                    .ifPresent(unit -> end(
                            unit.setStatus(
                                    StatusCode.ERROR, Words.label(stopped.stop().reason())),
                            at));
        }
    }

    private static void describe(Span span, Note.Turn turn) {
        Usage usage = turn.answer().usage();
        span.updateName("turn " + turn.role())
                .setAttribute("setpoint.role", turn.role())
                .setAttribute("setpoint.attempt", turn.attempt())
                .setAttribute("setpoint.ending", Words.label(turn.answer().ending()));
        if (usage.tokens() > 0) {
            span.setAttribute("gen_ai.usage.input_tokens", usage.input() + usage.cached())
                    .setAttribute("gen_ai.usage.output_tokens", usage.output());
        }
        if (usage.priced()) {
            span.setAttribute("setpoint.cost", usage.cost());
        }
    }

    /** The span that the step of this key belongs under. */
    private Span within(String key, long at) {
        Span whole = requireNonNullElse(stage, run);
        String unit = OpenSteps.unitOf(key);
        return unit.isEmpty()
                ? whole
                : units.computeIfAbsent(unit, id -> start("unit", whole, at).setAttribute("setpoint.unit", id));
    }

    private Span start(String name, Span parent, long at) {
        return tracer.spanBuilder(name)
                .setParent(Context.root().with(parent))
                .setStartTimestamp(at, MILLISECONDS)
                .startSpan();
    }

    private static void end(@Nullable Span span, long at) {
        if (span != null) {
            span.end(at, MILLISECONDS);
        }
    }
}
