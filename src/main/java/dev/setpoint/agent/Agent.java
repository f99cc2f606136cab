package dev.setpoint.agent;

import dev.setpoint.control.Signal;
import dev.setpoint.control.Usage;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Anything that can take a brief and work in a workspace. */
public interface Agent {

    /** What to call it in a report. */
    String name();

    /** The name or command that chooses this same agent again, from any folder. */
    String choice();

    /** Whether it says what its turns cost. */
    default boolean priced() {
        return false;
    }

    /** Takes one turn. However the agent fails, that comes back as an answer. */
    Answer work(Assignment assignment, Workspace workspace, Observer observer) throws IOException;

    /** Hears what an agent does during a turn, where the agent tells. */
    interface Observer {
        /** A tool call that wrote {@code files} or ran a command has ended. */
        void tool(String description, List<String> files, boolean succeeded);

        /** The same, for an agent that can state a prediction and be told the control signal. */
        default Optional<Signal> predicted(
                String description, List<String> files, boolean succeeded, Prediction prediction) {
            tool(description, files, succeeded);
            return Optional.empty();
        }

        /** The turn's usage so far. */
        void spent(Usage usage);

        /** Whether the run's budget is gone, so that the turn must end now. */
        boolean exhausted();
    }
}
