package dev.setpoint.workflow;

import dev.setpoint.agent.Answer;
import dev.setpoint.control.Deviation;
import dev.setpoint.control.Signal;
import dev.setpoint.control.Stop;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Json;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Terms;
import dev.setpoint.workspace.View;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a workflow writes in the journal for the views, and for a successor. Its own steps read back only {@link Turn}. */
public sealed interface Note {
    Map<String, Class<?>> KINDS = Stream.of(Note.class.getPermittedSubclasses())
            .collect(Collectors.toUnmodifiableMap(type -> type.getSimpleName().toLowerCase(Locale.ROOT), type -> type));

    record Notice(String text) implements Note {}

    /** {@code measured} is false for a tool call's signal, which rests on what the agent's client reported. */
    record Control(Signal signal, boolean measured) implements Note {}

    /** The boxed report that ends a phase. */
    record Report(String phase, String title, Deviation.Band band, List<Row> rows) implements Note {
        public record Row(String label, String text) {}
    }

    /**
     * An agent's turn, noted when it starts and again as it goes, so that a crash loses none of it.
     *
     * @param request the hash of the step's request
     * @param steers how many of the user's later instructions it was told
     * @param brief the hash under which the brief is stored
     * @param by the agent that took it
     * @param tree what it left; empty until that is recorded
     */
    record Turn(
            String request,
            String role,
            String unit,
            int attempt,
            View from,
            int steers,
            String brief,
            String by,
            Answer answer,
            String tree)
            implements Note {
        Turn with(Answer answer, String tree) {
            return with(by, answer, tree);
        }

        Turn with(String by, Answer answer, String tree) {
            return new Turn(request, role, unit, attempt, from, steers, brief, by, answer, tree);
        }
    }

    /** A worker has taken the step that began under that key. */
    record Placed(String step, String worker) implements Note {}

    record Handed(HostTurn step) implements Note {}

    /** The best candidate for the result so far, and what was measured on it. */
    record Best(int attempt, Assessment assessment) implements Note {}

    /** What the result is held to, where that is more than the run's own checks. */
    record Held(Terms terms) implements Note {}

    /** A tree whose checks pass, as the stability stage left it. */
    record Candidate(Assessment assessment) implements Note {}

    /** A stage of the workflow begins. */
    record Staged(String workflow, List<String> stages, int index) implements Note {
        public String name() {
            return stages.get(index);
        }

        public String position() {
            return name() + ", " + (index + 1) + " of " + stages.size();
        }
    }

    /** A review's outcome, with each sample's scores as they counted. */
    record Reviewed(String role, String unit, int attempt, boolean approved, List<String> findings, List<Scores> scores)
            implements Note {
        public record Scores(
                String rubric, double total, double pass, double scale, boolean passes, List<Score> each) {}

        public record Score(String dimension, double score, boolean blocks, String reason) {}
    }

    /** How the app fared when it was last started. */
    record Served(String health) implements Note {}

    /** The plan in force. */
    record Planned(Agenda agenda) implements Note {}

    record Progressed(Standing standing) implements Note {}

    record Stopped(String unit, Stop stop) implements Note {}

    /** Something went wrong that would be worth a warning if it happened again. */
    record Deviated(String lesson) implements Note {}

    default String kind() {
        return getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    /** Whether it is a tool call's signal. A long journal is mostly these, so that is told without reading them. */
    static boolean ofToolCall(Event.Noted noted) {
        return noted.kind().equals("control") && !noted.value().path("measured").asBoolean();
    }

    /** The note that an event holds; nothing if it is another event, or a note of a kind that this build doesn't know. */
    static Optional<Note> in(Event event) {
        if (!(event instanceof Event.Noted noted)) {
            return Optional.empty();
        }
        return Optional.ofNullable(KINDS.get(noted.kind())).map(type -> (Note) Json.value(noted.value(), type));
    }
}
