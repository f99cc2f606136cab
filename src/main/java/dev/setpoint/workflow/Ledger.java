package dev.setpoint.workflow;

import dev.setpoint.agent.Answer;
import dev.setpoint.control.Budget;
import dev.setpoint.control.Usage;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A run's turns, and what they add up to. Asking costs the same however many there have been. */
final class Ledger {
    private final Map<String, Note.Turn> turns = new LinkedHashMap<>();
    private final Map<String, Answer> open = new HashMap<>();
    private int closed;
    private Usage usage = Usage.NONE;

    void add(String key, Note.Turn turn) {
        turns.put(key, turn);
        if (turn.tree().isEmpty()) {
            open.put(key, turn.answer());
        } else {
            open.remove(key);
            closed += turn.answer().counts() ? 1 : 0;
            usage = turn.answer().counts() ? usage.plus(turn.answer().usage()) : usage;
        }
    }

    Map<String, Note.Turn> turns() {
        return turns;
    }

    Budget.Spent after(Budget.Spent before, long millis) {
        List<Answer> counted = open.values().stream().filter(Answer::counts).toList();
        return new Budget.Spent(
                before.turns() + closed + counted.size(),
                before.millis() + millis,
                counted.stream().map(Answer::usage).reduce(before.usage().plus(usage), Usage::plus));
    }
}
