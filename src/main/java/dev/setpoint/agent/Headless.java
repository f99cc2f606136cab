package dev.setpoint.agent;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.agent.Answer.Ending;
import dev.setpoint.control.Usage;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Job;
import dev.setpoint.workspace.Output;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One turn of a client that prints its events as JSON lines. The exit code alone is never trusted. */
abstract class Headless {
    /** The first 401 may only mean that a login is due for refreshing. */
    private static final int REFUSALS_BELIEVED = 2;

    final Agent.Observer observer;
    private final String client;
    private final String logIn;
    private volatile Usage usage = Usage.UNKNOWN;
    private volatile @Nullable Answer last;
    private volatile boolean dismissed;
    private int refusals;

    /** {@code logIn} tells the user how to mend a refused login. */
    Headless(String client, String logIn, Agent.Observer observer) {
        this.client = client;
        this.logIn = logIn;
        this.observer = observer;
    }

    abstract void read(JsonNode event);

    final Answer run(
            List<String> command,
            Map<String, String> environment,
            List<Path> readable,
            Assignment assignment,
            Workspace workspace)
            throws IOException {
        Output events = new Output(List.of("{"), line -> read(Json.lenient(line)));
        Output errors = new Output();
        Job job = new Job(
                command,
                "",
                environment,
                assignment.task(),
                events,
                errors,
                readable,
                assignment.timeout(),
                () -> dismissed || observer.exhausted());
        Job.Exit exit = launch(job, workspace, assignment.readOnly());
        Answer told = last;
        return told == null
                ? Answer.of(exit, errors.text(), assignment, usage)
                : new Answer(told.ending(), told.text(), usage);
    }

    Job.Exit launch(Job job, Workspace workspace, boolean readOnly) throws IOException {
        return workspace.run(job, readOnly);
    }

    /** Ends a client that would not exit by itself. */
    final void dismiss() {
        dismissed = true;
    }

    final void spent(Usage soFar) {
        usage = soFar;
        refusals = 0;
        observer.spent(soFar);
    }

    /** The client says how its turn ended. */
    final void end(Ending ending, String said) {
        last = new Answer(ending, ending.told(client, logIn, said), usage);
    }

    /** The client is about to retry a request that can't succeed, and would go on for minutes. */
    final void retrying(Ending cause, String said) {
        if (!dismissed && ++refusals >= REFUSALS_BELIEVED) {
            end(cause, said);
            dismiss();
        }
    }
}
