package dev.setpoint.control;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;

/** Unwinds a workflow that cannot go on now. It is an expected ending, so it carries no stack. */
public final class Halt extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Stop stop;
    private final transient List<Wait> waits;

    /** A step that a reply would finish, and why it stopped. */
    public record Wait(String key, Stop stop) {}

    public Halt(Stop stop, List<Wait> waits) {
        super(stop.message(), null, false, false);
        this.stop = stop;
        this.waits = waits;
    }

    /** The ending of a workflow that waits for a reply under {@code key}. */
    public Halt(Stop stop, String key) {
        this(stop, List.of(new Wait(key, stop)));
    }

    public static Halt cancelled() {
        return new Halt(Stop.CANCELLED, List.of());
    }

    /** One ending for several that came side by side: the gravest gives the reason, and all keep waiting. */
    public static Halt ofAll(List<Halt> halts) {
        List<Halt> sorted = halts.stream()
                .sorted(Comparator.comparing((Halt halt) -> halt.stop.outcome() != Outcome.CANCELLED)
                        .thenComparing(halt -> halt.stop.outcome()))
                .toList();
        List<String> messages =
                sorted.stream().map(halt -> halt.stop.message()).distinct().toList();
        return new Halt(
                new Stop(
                        sorted.getFirst().stop.reason(),
                        messages.stream().limit(5).collect(joining("\n"))
                                + (messages.size() > 5 ? "\nAnd " + (messages.size() - 5) + " more." : "")),
                sorted.stream().flatMap(halt -> halt.waits.stream()).toList());
    }

    public Stop stop() {
        return stop;
    }

    public List<Wait> waits() {
        return waits;
    }
}
