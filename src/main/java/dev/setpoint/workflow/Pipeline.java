package dev.setpoint.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Outcome;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Stage;
import dev.setpoint.plan.Workflow;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Which stage a run has reached, and {@code pipeline-state.json}, which says so in the form that oh-my-codex's tools read. */
public final class Pipeline {
    private Pipeline() {}

    /** A stage that has begun. Each ends as the next begins. */
    public record Entered(long at, Note.Staged stage) {}

    /** The workflows that code chooses between have boxed reports for their phases instead. */
    static void enter(Course course, Stage stage, String suffix) {
        Workflow workflow = course.triage.workflow();
        if (workflow.stages().size() > 1 && !workflow.name().matches("quick|full")) {
            int index = workflow.stages().indexOf(stage);
            course.context
                    .steps()
                    .note(
                            "stage/" + index + suffix,
                            new Note.Staged(
                                    workflow.name(),
                                    workflow.stages().stream().map(Stage::name).toList(),
                                    index));
        }
    }

    /** Such as "qa, 6 of 7". */
    public static Optional<String> position(RunState run) {
        return run.stages().stream()
                .map(Entered::stage)
                .reduce((first, second) -> second)
                .map(Note.Staged::position);
    }

    public static void write(RunState run) throws IOException {
        List<Entered> entered = run.stages();
        if (entered.isEmpty()) {
            return;
        }
        Note.Staged now = entered.getLast().stage();
        Optional<Event.Ended> ended = run.ended();
        Outcome outcome = ended.map(end -> end.stop().outcome()).orElse(Outcome.WAITING);
        String phase = outcome == Outcome.WAITING
                ? "stage:" + now.name()
                : outcome == Outcome.CONVERGED ? "complete" : outcome == Outcome.CANCELLED ? "cancelled" : "failed";
        Settings settings = run.settings();
        ObjectNode state = Json.object()
                .put("active", outcome == Outcome.WAITING)
                .put("mode", now.workflow())
                .put("iteration", now.index() + 1)
                .put("max_iterations", now.stages().size())
                .put("current_phase", phase)
                .put("task_description", run.request().goal())
                .put("started_at", Instant.ofEpochMilli(run.opened().at()).toString())
                .put("pipeline_name", now.workflow())
                .put("pipeline_stage_index", now.index())
                .put("pipeline_max_ralph_iterations", settings.count(Setting.MAX_RALPH_ITERATIONS))
                .put("pipeline_worker_count", settings.jobs())
                .put("pipeline_agent_type", settings.text(Setting.AGENT_TYPE));
        Path snapshot = run.folder().path().resolve(Documents.SNAPSHOT);
        state.put("context_snapshot_path", Files.exists(snapshot) ? snapshot.toString() : null);
        state.set("pipeline_stages", Json.tree(now.stages()));
        ObjectNode results = state.putObject("pipeline_stage_results");
        for (int i = 0; i < entered.size(); i++) {
            boolean over = i + 1 < entered.size();
            if (over || outcome != Outcome.WAITING) {
                results.putObject(entered.get(i).stage().name())
                        .put("status", over || outcome == Outcome.CONVERGED ? "completed" : "failed")
                        .put(
                                "duration_ms",
                                (over
                                                ? entered.get(i + 1).at()
                                                : ended.orElseThrow().at())
                                        - entered.get(i).at());
            }
        }
        if (outcome != Outcome.WAITING) {
            state.put(
                    "completed_at",
                    Instant.ofEpochMilli(ended.orElseThrow().at()).toString());
            state.put(
                    "error",
                    outcome == Outcome.CONVERGED
                            ? null
                            : ended.orElseThrow().stop().message());
        }
        Disk.replace(
                run.folder().path().resolve("pipeline-state.json"),
                Json.indented(state).getBytes(UTF_8));
    }
}
