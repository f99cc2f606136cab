package dev.setpoint.web;

import dev.setpoint.agent.Assignment;
import dev.setpoint.control.Signal;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.sensor.audit.Audit;
import dev.setpoint.service.CallLine;
import dev.setpoint.service.OpenSteps;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.Turns;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What happened in a run, in order. {@link RunState} has only where it stands. */
final class Timeline {
    private static final Set<String> MOMENTS = Set.of("control", "report", "notice");

    private static final Pattern LATER_PART = Pattern.compile("(/\\d+)/\\d+$");

    private final RunFolder folder;
    private final OpenSteps open = new OpenSteps();
    private final Map<String, Long> durations = new HashMap<>();
    private final Map<String, List<CallLine>> tools = new HashMap<>();
    private final Map<String, Moment> moments = new LinkedHashMap<>();
    private final Map<String, Measurement> measurements = new LinkedHashMap<>();
    private final Set<String> attempts = new LinkedHashSet<>();
    private Event.@Nullable Finished audit;

    /** A measured signal, a boxed report or a notice. */
    record Moment(long at, Note note) {}

    Timeline(RunFolder folder) {
        this.folder = folder;
    }

    void accept(CallLine call) {
        tools.computeIfAbsent(call.turn(), turn -> new ArrayList<>()).add(call);
    }

    void accept(Event event) {
        for (OpenSteps.Step step : open.accept(event)) {
            if (event instanceof Event.Finished || event instanceof Event.Noted) {
                durations.put(step.began().key(), event.at() - step.began().at());
            }
            if (event instanceof Event.Finished finished) {
                file(step.began(), finished);
            }
        }
        if (event instanceof Event.Noted noted && MOMENTS.contains(noted.kind())) {
            moments.put(noted.key(), new Moment(noted.at(), Note.in(noted).orElseThrow()));
        } else if (event instanceof Event.Noted noted
                && noted.kind().equals("turn")
                && noted.value().path("role").asText().equals(Assignment.EXECUTOR)
                && !noted.value().path("tree").asText().isEmpty()) {
            attempts.add(attemptOf(noted.key().replace(Turns.NOTE, "")));
        }
    }

    private void file(Event.Began began, Event.Finished finished) {
        if (finished.key().startsWith("reading/")) {
            Measurement measurement = new Measurement(folder, began, finished);
            measurements.put(finished.key(), measurement);
            if (measurement.ofTests()) {
                attempts.add(measurement.attempt());
            }
        } else if (finished.key().startsWith("audit/") && !began.key().startsWith(Measurement.START + "/")) {
            audit = finished;
        }
    }

    /** A turn that was interrupted goes on in further parts, which are all one attempt. */
    static String attemptOf(String turn) {
        return LATER_PART.matcher(turn).replaceFirst("$1");
    }

    List<OpenSteps.Step> open() {
        return open.all();
    }

    /** In milliseconds; 0 for a step that was not seen to its end. */
    long duration(String step) {
        return durations.getOrDefault(step, 0L);
    }

    List<CallLine> tools(String turn) {
        return tools.getOrDefault(turn, List.of());
    }

    /** The measured signal that followed an attempt. */
    Optional<Signal> signal(String attempt) {
        return Optional.ofNullable(moments.get(attempt + "/signal"))
                .map(moment -> moment.note() instanceof Note.Control control ? control.signal() : null);
    }

    List<Moment> moments() {
        return List.copyOf(moments.values());
    }

    List<Measurement> measurements() {
        return List.copyOf(measurements.values());
    }

    /** The keys of the executors' attempts, and of whatever else had its tests run. */
    List<String> attempts() {
        return List.copyOf(attempts);
    }

    /** The latest audit of the work. */
    Optional<Audit> audit() throws IOException {
        return audit == null ? Optional.empty() : Optional.of(Journal.value(folder, audit, Audit.class));
    }
}
