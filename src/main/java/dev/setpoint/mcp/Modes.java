package dev.setpoint.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Outcome;
import dev.setpoint.journal.Json;
import dev.setpoint.service.Archive;
import dev.setpoint.settings.Setting;
import dev.setpoint.workflow.Documents;
import dev.setpoint.workflow.Pipeline;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A repository's latest run as the state of oh-my-codex's modes. It is worked out at each read, so there is nothing to keep or to clear. */
record Modes(RunState run) {
    /** The mode of a whole run, by its workflow. */
    private static final Map<String, List<String>> OF_WORKFLOW = Map.of(
            "autopilot", List.of("autopilot"),
            ":plan", List.of(),
            "team", List.of("ralph", "team"),
            "full", List.of("ultrawork"),
            ":qa", List.of("ultraqa"));

    private static final Map<String, List<String>> OF_STAGE = Map.of(
            "consensus", List.of("ralplan"),
            "execute", List.of("ralph", "ultrawork"),
            "qa", List.of("ultraqa"));

    /** None where there is no run, it is of no mode, or it has converged. */
    static Map<String, ObjectNode> of(Host project) throws IOException {
        try {
            RunState run = new Archive(project).find(null);
            return run.ended()
                            .filter(end -> end.stop().outcome() == Outcome.CONVERGED)
                            .isPresent()
                    ? Map.of()
                    : new Modes(run).states();
        } catch (Halt none) {
            return Map.of();
        }
    }

    private Map<String, ObjectNode> states() {
        String workflow = run.settings().text(Setting.WORKFLOW);
        Map<String, ObjectNode> states = new TreeMap<>();
        if (!OF_WORKFLOW.containsKey(workflow)) {
            return states;
        }
        String now = workflow.equals(":qa") ? "qa" : run.agenda().isPresent() ? "execute" : "plan";
        List<Pipeline.Entered> stages = run.stages();
        for (int i = 0; i < stages.size(); i++) {
            now = stages.get(i).stage().name();
            for (String mode : OF_STAGE.getOrDefault(now, List.of())) {
                ObjectNode state = state(mode, now, stages.get(i).at());
                states.put(
                        mode,
                        i + 1 < stages.size()
                                ? over(state, "complete", stages.get(i + 1).at())
                                : asTheRunStands(state));
            }
        }
        // A consensus plan that is carried out is autopilot's.
        boolean carriedOut = workflow.equals(":plan") && !now.matches("plan|intake|consensus");
        for (String mode : OF_WORKFLOW.getOrDefault(carriedOut ? "autopilot" : workflow, List.of())) {
            states.put(mode, asTheRunStands(state(mode, now, run.opened().at())));
        }
        return states;
    }

    private ObjectNode state(String mode, String stage, long since) {
        Path folder = run.folder().path();
        Path snapshot = folder.resolve(Documents.SNAPSHOT);
        return Json.object()
                .put("active", true)
                .put("mode", mode)
                .put("current_phase", phase(mode.equals("ralph"), stage))
                .put("task_description", run.request().goal())
                .put("started_at", Instant.ofEpochMilli(since).toString())
                .putNull("completed_at")
                .put("context_snapshot_path", Files.exists(snapshot) ? snapshot.toString() : null)
                .put("run", run.folder().id())
                .put("run_folder", folder.toString());
    }

    /** Ralph has names of its own. */
    private static String phase(boolean ralph, String stage) {
        return switch (stage) {
            case "plan", "consensus" -> ralph ? "starting" : "planning";
            case "execute" -> ralph ? "executing" : "execution";
            case "qa" -> "qa";
            case "verify", "validation" -> ralph ? "verifying" : "validation";
            default -> "expansion";
        };
    }

    private ObjectNode asTheRunStands(ObjectNode state) {
        return run.ended()
                .filter(end -> end.stop().outcome() != Outcome.WAITING)
                .map(end -> end.stop().outcome() == Outcome.CANCELLED
                        ? over(state, "cancelled", end.at())
                        : over(state, "failed", end.at())
                                .put("error", end.stop().message()))
                .orElse(state);
    }

    private static ObjectNode over(ObjectNode state, String phase, long at) {
        return state.put("active", false)
                .put("current_phase", phase)
                .put("completed_at", Instant.ofEpochMilli(at).toString());
    }
}
