package dev.setpoint.agent;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Usage;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Job;
import dev.setpoint.workspace.Output;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** An agent that plays a recording: each turn is a patch and an answer. Everything around it is real. */
public record Replay(Path file, Recording recording) implements Agent {

    public record Recording(List<Take> turns) {}

    /** {@code patch} is as {@code git diff} prints it, against the tree that the turn started from. An empty unit is any. */
    public record Take(String role, String unit, int attempt, String answer, String patch) {}

    static Replay of(Path file) throws IOException {
        JsonNode turns = Json.lenient(Disk.text(file)).path("turns");
        if (!turns.isArray()) {
            throw Reason.NO_AGENT.halt(file + " is not a recording. Make one with `setpoint log --recording`.");
        }
        return new Replay(
                file,
                new Recording(turns.valueStream()
                        .map(turn -> new Take(
                                turn.path("role").asText(),
                                turn.path("unit").asText(),
                                turn.path("attempt").asInt(),
                                turn.path("answer").asText(),
                                turn.path("patch").asText()))
                        .toList()));
    }

    @Override
    public String choice() {
        return "replay:" + file;
    }

    @Override
    public String name() {
        return "replay (a recording, not a live model)";
    }

    @Override
    public boolean priced() {
        return true;
    }

    @Override
    public Answer work(Assignment assignment, Workspace workspace, Observer observer) throws IOException {
        String answer = "BLOCKED: the recording has no " + assignment.role() + " turn for attempt "
                + assignment.attempt() + ".";
        for (Take take : recording.turns()) {
            if (take.role().equals(assignment.role())
                    && (take.unit().isEmpty() || take.unit().equals(assignment.unit()))
                    && take.attempt() == assignment.attempt()) {
                Output output = new Output();
                Job apply = new Job(
                        List.of("git", "apply", "--whitespace=nowarn"),
                        "",
                        workspace.pool().environment(name -> false),
                        take.patch(),
                        output,
                        null,
                        List.of(),
                        assignment.timeout(),
                        () -> false);
                Job.Exit exit = take.patch().isEmpty() ? new Job.Exit(0, false, false) : workspace.run(apply, false);
                if (!exit.clean()) {
                    return Answer.of(exit, output.text(), assignment, Usage.NONE);
                }
                answer = take.answer();
            }
        }
        return new Answer(Answer.Ending.DONE, answer, Usage.NONE);
    }
}
