package dev.setpoint.workflow;

import dev.setpoint.control.Finding;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Json;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Assessment.Evidence;
import dev.setpoint.judge.Judge;
import dev.setpoint.sensor.integrity.Expectation;
import dev.setpoint.workspace.Change;
import java.io.IOException;
import java.util.List;

/** Puts a tree's changed expectations before the person. The key is their diff, so one approval covers that diff and no other. */
record Approval(Context context, Judge judge, List<String> guidance) {
    private static final String CRITERION = "changed expectations are approved";

    Assessment of(String key, Assessment assessment) throws IOException {
        List<Expectation> changed = assessment.expectations();
        List<String> subjects = changed.stream().map(Expectation::subject).toList();
        List<String> files = changed.stream()
                .map(Expectation::file)
                .filter(file -> !file.isEmpty())
                .distinct()
                .toList();
        List<Change> diff = context.store().changes(context.start(), assessment.tree()).stream()
                .filter(change -> files.contains(change.path()))
                .toList();
        Event.Replied reply = context.steps()
                .await(
                        "approval/" + Json.hash(diff + " " + subjects).substring(0, 32),
                        new Stop(
                                Reason.NEEDS_APPROVAL,
                                "Everything else is done, but " + Words.count(changed.size(), "expectation")
                                        + " changed, and only you can approve that."));
        if (reply.verb() == Event.Replied.Verb.APPROVE) {
            return assessment.and(
                    List.of(),
                    List.of(Evidence.of(CRITERION, true, "approved by " + reply.by() + ": " + Words.some(subjects))));
        }
        judge.lock(files);
        guidance.add("The user rejected these changes, so do without them: "
                + Words.some(changed.stream().map(Expectation::summary).toList()) + ". " + reply.text());
        Assessment without = judge.assess(key + "/rejected", assessment.tree());
        return without.findings().isEmpty()
                ? without.and(
                        List.of(Finding.of(
                                Finding.Kind.REJECTED,
                                changed.getFirst().summary(),
                                "the user rejected this",
                                CRITERION)),
                        List.of())
                : without;
    }
}
