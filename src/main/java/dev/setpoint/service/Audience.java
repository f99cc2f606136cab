package dev.setpoint.service;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Json;
import dev.setpoint.workflow.Interview;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Host;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Those who hear of one process's work on a run besides its front: a collector of traces, and the user's command. */
final class Audience {

    static final Set<String> ENDPOINTS = Set.of("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT");

    private final Host host;
    private final Front front;
    private final RunState run;
    private final boolean traced;
    private @Nullable Traces traces;
    private @Nullable Stop news;

    Audience(Host host, Front front, RunState run) {
        this.host = host;
        this.front = front;
        this.run = run;
        this.traced = ENDPOINTS.stream().anyMatch(name -> host.variable(name).isPresent());
    }

    void accept(Event event) {
        if (traced && (event instanceof Event.Opened || event instanceof Event.Resumed)) {
            traces = new Traces(run, event);
        } else if (traces != null) {
            traces.accept(event);
        }
    }

    /** The run has just ended. That is no news if its host, its successor or a person at the keyboard goes on at once. */
    void ended() {
        news = run.ended()
                .map(Event.Ended::stop)
                .filter(stop -> stop.reason() != Reason.HOST_TURN)
                .filter(stop -> !front.attended() || Interview.question(run).isEmpty())
                .orElse(null);
    }

    /** Called once the run's lock is free. Nothing here is recorded, or changes the outcome. */
    void leave(Path checkout) {
        if (news != null) {
            new Notification(host, checkout).send(run, news).ifPresent(this::warn);
        }
        if (traces != null) {
            traces.finish().ifPresent(this::warn);
        }
    }

    private void warn(String trouble) {
        Note notice = new Note.Notice(trouble);
        front.show(
                run.folder(),
                new Event.Noted(System.currentTimeMillis(), "audience", notice.kind(), Json.tree(notice)));
    }
}
