package dev.setpoint.service;

import dev.setpoint.journal.Event.Replied.Verb;
import dev.setpoint.settings.Settings;
import dev.setpoint.workflow.Interview;
import dev.setpoint.workflow.RunState;
import java.io.IOException;
import java.util.Optional;

/** Puts an interview's questions to a person who is there. The run waits meanwhile, so their thinking costs no budget and can't be lost. */
final class Conversation {
    private Conversation() {}

    /** Returns once the run has ended on anything else, or the person has left. */
    static RunState carryOn(Runs runs, RunState ended) throws IOException {
        Optional<String> answer = Interview.question(ended).flatMap(runs.front()::ask);
        return answer.isEmpty()
                ? ended
                : runs.resume(ended, answer.get().isEmpty() ? Verb.RESUME : Verb.ANSWER, answer.get(), Settings.none());
    }
}
