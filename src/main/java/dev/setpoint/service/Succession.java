package dev.setpoint.service;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.control.Stop;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Journal;
import dev.setpoint.workflow.Request;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a run hands to its successor when its own journal can't be replayed. */
final class Succession {
    private Succession() {}

    /** The same goal, start and checks, with the work, guidance and spending so far. */
    static Request request(RunState run, Journal journal) {
        Request old = run.request();
        List<String> guidance = new ArrayList<>(old.inherited().guidance());
        Map<String, Stop> awaited = new HashMap<>();
        for (Event event : journal.events()) {
            if (event instanceof Event.Ended ended) {
                awaited.put(ended.awaits(), ended.stop());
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
                new Request.Inheritance(
                        run.folder().id(),
                        run.spent(),
                        run.attempts(),
                        tree.equals(old.start().tree()) ? "" : tree,
                        guidance,
                        run.plea().orElse(null)));
    }

    /** Copies the baseline's readings and the person's approvals. Like any step's, they answer only the same request. */
    static void handOver(RunState run, Journal from, Journal to) throws IOException {
        for (Event event : from.events()) {
            if (event instanceof Event.Finished finished && finished.key().startsWith("start/")) {
                to.finish(finished.key(), finished.request(), Journal.value(run.folder(), finished, JsonNode.class));
            } else if (event instanceof Event.Replied reply && reply.key().startsWith("approval/")) {
                to.append(new Event.Replied(
                        System.currentTimeMillis(), reply.key(), reply.verb(), reply.text(), reply.by()));
            }
        }
    }
}
