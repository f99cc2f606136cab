package dev.setpoint.service;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.control.Stop;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Journal;
import dev.setpoint.settings.PlanFile;
import dev.setpoint.workflow.Agenda;
import dev.setpoint.workflow.Request;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workflow.Standing;
import dev.setpoint.workspace.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a run hands to its successor when its own journal can't be replayed. */
final class Succession {
    private Succession() {}

    /** The same goal, start and checks, with the work, guidance and spending so far. */
    static Request request(RunState run, Journal journal, Secrets secrets) throws IOException {
        Request old = run.request();
        List<String> guidance = new ArrayList<>(old.inherited().guidance());
        Map<String, Stop> awaited = new HashMap<>();
        for (Event event : journal.events()) {
            if (event instanceof Event.Ended ended) {
                ended.waits().forEach(wait -> awaited.put(wait.key(), wait.stop()));
            } else if (event instanceof Event.Replied reply
                    && !reply.text().isEmpty()
                    && awaited.containsKey(reply.key())) {
                guidance.add(awaited.get(reply.key()).answered(reply.text()));
            }
        }
        String tree = run.newestWork();
        return new Request(
                old.goal(),
                old.checkout(),
                old.start(),
                old.checks(),
                old.plan(),
                old.given(),
                old.planOnly() && run.agenda().isEmpty(),
                run.lessons(),
                new Request.Inheritance(
                        run.folder().id(),
                        run.spent(),
                        run.attempts(),
                        tree.equals(old.start().tree())
                                        || !run.leaves().stream()
                                                .allMatch(unit -> run.standing(unit.id())
                                                        .filter(Standing::landed)
                                                        .isPresent())
                                ? ""
                                : tree,
                        guidance,
                        run.plea().orElse(null),
                        agenda(run, secrets),
                        Stream.concat(run.landings().stream(), run.unfinished().stream())
                                .toList()));
    }

    /** The plan in force; if no unit has begun, as the user has edited it. */
    private static @Nullable Agenda agenda(RunState run, Secrets secrets) throws IOException {
        Agenda agenda = run.agenda().orElse(null);
        Path file = run.folder().planFile();
        return agenda != null && run.landings().isEmpty() && run.unfinished().isEmpty() && Files.exists(file)
                ? agenda.with(PlanFile.read(file, file.toString(), secrets))
                : agenda;
    }

    /** Copies the baseline's readings, and the person's approvals and instructions. Like any step's, they answer only the same request. */
    static void handOver(RunState run, Journal from, Journal to) throws IOException {
        Set<String> baseline = new HashSet<>();
        for (Event event : from.events()) {
            if (event instanceof Event.Began began && began.key().startsWith("start/")) {
                baseline.add(began.request());
            } else if (event instanceof Event.Finished finished && baseline.contains(finished.request())) {
                to.finish(finished.key(), finished.request(), Journal.value(run.folder(), finished, JsonNode.class));
            } else if (event instanceof Event.Replied reply && reply.key().matches("(approval|steer)/.*")) {
                to.append(new Event.Replied(
                        System.currentTimeMillis(), reply.key(), reply.verb(), reply.text(), reply.by()));
            }
        }
    }
}
