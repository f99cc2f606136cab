package dev.setpoint.e2e;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Analysis;
import dev.setpoint.plan.Design;
import dev.setpoint.plan.Trace;
import dev.setpoint.plan.Understanding;
import java.util.List;

/** What a scripted interviewer, analyst and architect answer about {@link Team#GOAL}. */
final class Idea {
    private Idea() {}

    /** The criteria are always the weakest, unless every score is 0. */
    static ObjectNode scores(double score) {
        return answer(new Understanding(
                new Understanding.Clarity(
                        new Understanding.Score(score, "For whom?", "For the till."),
                        new Understanding.Score(score, "Any limits?", "No new package."),
                        new Understanding.Score(Math.max(0, score - 0.01), "Which rate?", "A fifth."),
                        new Understanding.Score(score, "Where?", "Beside totals.")),
                List.of(new Trace.Statement("Totals have a tax", "a tax to totals", "")),
                List.of(),
                List.of(),
                List.of(new Trace.Statement("Cents are kept", "keep the cents", "")),
                List.of()));
    }

    static ObjectNode analysis(Trace.Open... questions) {
        return answer(new Analysis(
                List.of(
                        new Trace.Statement("Totals are taxed", "A TAX to totals", ""),
                        new Trace.Statement("Totals stay whole", "", "src/totals.js:1"),
                        new Trace.Statement("Refunds are taxed too", "tax refunds", "src/refunds.js")),
                List.of(),
                List.of(questions)));
    }

    static ObjectNode design() {
        return answer(new Design(
                "One pure function each.", List.of(), List.of("src/tax.js: the tax"), List.of(), List.of(), List.of()));
    }

    private static ObjectNode answer(Object value) {
        return ((ObjectNode) Json.tree(value)).put("plea", "");
    }
}
