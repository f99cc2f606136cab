package dev.setpoint.workflow;

import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Strategy;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.settings.Settings;
import java.util.ArrayList;
import java.util.List;

/** What an executor is told of its earlier attempts, by the chosen context strategy. It never grows with their number. */
final class Recall {
    private static final int MOST_SUMMARY = 1500;

    private final Strategy strategy;
    private String earlier = "";
    private String latest = "";
    private String summary = "";

    Recall(Settings settings) {
        this.strategy = settings.strategy();
    }

    void add(Answer said, Observation<?> seen) {
        earlier = latest;
        latest = seen.clean() ? "" : Words.line(seen.findings().getFirst().summary(), 160);
        summary = said.ending() == Answer.Ending.DONE
                ? Words.line(Words.tail(said.text(), MOST_SUMMARY), MOST_SUMMARY + 1)
                : summary;
    }

    List<String> situation(Observation<?> from, Observation<?> last, boolean begun) {
        List<String> lines = new ArrayList<>();
        if (!from.equals(last)) {
            lines.add("Your last attempts made things worse, so the files are back at the best one. Try another way.");
        } else if (begun) {
            lines.add("The changes so far are in the files: see `git diff HEAD`.");
        }
        if (strategy == Strategy.RESET) {
            return lines;
        }
        if (!from.equals(last)) {
            lines.add("The last ended with: " + latest);
        } else if (!earlier.isEmpty()) {
            lines.add("The attempt before the last ended with: " + earlier);
        }
        Stop trouble = last.trouble();
        if (trouble != null) {
            lines.add("The last turn ended early. " + Words.line(trouble.message(), 500)
                    + (trouble.reason() == Reason.CONTEXT_OVERFLOW
                            ? " You have a fresh context; read only what you need."
                            : ""));
        }
        if (strategy == Strategy.COMPACTION) {
            lines.add(
                    "The end of your answer is all that you will remember if there is another turn, so sum up there what you know."
                            + (summary.isEmpty() ? "" : " Last time you wrote, unconfirmed: " + summary));
        }
        return lines;
    }
}
