package dev.setpoint.service;

import dev.setpoint.journal.Event;
import dev.setpoint.workflow.Note;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The steps that are under way, as a run's events tell it. */
public final class OpenSteps {

    private static final Pattern OF_UNIT = Pattern.compile("unit:([^/]+)/.*", Pattern.DOTALL);

    private final Map<String, Step> open = new LinkedHashMap<>();

    /** {@code worker} names where it runs; empty if that is here. */
    public record Step(Event.Began began, String worker) {

        /** Empty if it belongs to the run as a whole. */
        public String unit() {
            return unitOf(began.key());
        }
    }

    static String unitOf(String step) {
        Matcher key = OF_UNIT.matcher(step);
        return key.matches() ? key.group(1) : "";
    }

    /** Returns the steps that {@code event} ends. */
    public List<Step> accept(Event event) {
        if (event instanceof Event.Began began) {
            return Stream.ofNullable(open.put(began.key(), new Step(began, ""))).toList();
        }
        if (event instanceof Event.Finished finished) {
            // A reading is filed under what it measured, and not under the key of the step that asked for it.
            return close(step -> step.began.request().equals(finished.request()));
        }
        if (event instanceof Event.Ended || event instanceof Event.Resumed) {
            return closeAll();
        }
        Note note = Note.in(event).orElse(null);
        if (note instanceof Note.Placed placed) {
            open.computeIfPresent(placed.step(), (key, step) -> new Step(step.began, placed.worker()));
        }
        if (note instanceof Note.Turn turn && !turn.tree().isEmpty()) {
            return close(step -> (step.began.key() + "#turn").equals(((Event.Noted) event).key()));
        }
        return note instanceof Note.Stopped stopped ? close(step -> step.unit().equals(stopped.unit())) : List.of();
    }

    public List<Step> all() {
        return List.copyOf(open.values());
    }

    public List<Step> closeAll() {
        return close(step -> true);
    }

    private List<Step> close(Predicate<Step> ended) {
        List<Step> closed = open.values().stream().filter(ended).toList();
        open.values().removeAll(closed);
        return closed;
    }
}
