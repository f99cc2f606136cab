package dev.setpoint.workflow;

import dev.setpoint.agent.Answer;
import dev.setpoint.control.Usage;

/** Hears how a step goes, while a {@link Venue} carries it out. */
public interface Witness {
    /** A worker has the step. Another may follow, if that one dies. */
    void placed(String worker);

    void note(String key, Note note);

    interface OfTurn extends Witness {
        /** From here on the turn counts. */
        void started();

        /** The turn's usage so far. */
        void spent(Usage usage);

        /** Whether the run's budget is gone, so that the turn must end now. */
        boolean exhausted();

        /** {@code tree} is empty if the files are still to be recorded, and this is then called again. */
        void answered(String agent, Answer answer, String tree);
    }
}
