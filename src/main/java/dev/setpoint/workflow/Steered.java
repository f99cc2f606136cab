package dev.setpoint.workflow;

import dev.setpoint.brief.Packet;
import dev.setpoint.control.Deviation;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Plant;
import dev.setpoint.control.Signal;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.workspace.View;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What every plant of a run shares: its control signals go to the journal, and its stops wait for the person. */
abstract class Steered<S> implements Plant<S> {
    final Context context;
    final String key;

    /** What the person has said at this plant's stops. */
    final List<String> guidance = new ArrayList<>();

    private final String phase;
    private final Set<String> seenBefore = new HashSet<>();

    Steered(Context context, String key, String phase) {
        this.context = context;
        this.key = key;
        this.phase = phase;
    }

    /** The prediction that each attempt is compared with. */
    abstract String expected();

    abstract Observation<S> act(int number, Observation<S> from, Observation<S> last) throws IOException;

    @Override
    public final Observation<S> attempt(int number, Observation<S> from, Observation<S> last) {
        try {
            return act(number, from, last);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An observation of something that has no count of its own, but for the {@code held} things that are right. */
    static <S> Observation<S> counted(
            S state, int held, String summary, List<Finding> findings, @Nullable Stop trouble) {
        return new Observation<>(state, held + findings.size(), held, summary, findings, trouble);
    }

    /** A turn in this plant's phase. */
    final Call call(String step, String role, String unit, int attempt, View view) {
        return Call.of(step, role, unit, attempt, view, Remit.of(phase, expected()));
    }

    Packet guided(Packet packet, List<String> steers) {
        return packet.guided(steers).guided(guidance);
    }

    /** Takes these failures as known, so that no signal calls them new. */
    void know(List<Finding> findings) {
        findings.forEach(finding -> seenBefore.add(finding.fingerprint()));
    }

    @Override
    public void signal(int number, Observation<S> seen, String correction) {
        signal(number, seen, correction, List.of(), seen.deviation());
    }

    final void signal(int number, Observation<S> seen, String correction, List<String> remarks, Deviation deviation) {
        List<String> observed = new ArrayList<>(List.of(seen.summary()));
        Optional.ofNullable(seen.trouble()).ifPresent(trouble -> observed.add(Words.line(trouble.message(), 200)));
        seen.findings().stream()
                .limit(3)
                .map(finding -> Words.label(finding.kind()) + ": " + finding.summary())
                .forEach(observed::add);
        observed.addAll(remarks);
        observed.removeIf(String::isEmpty);
        List<Finding> fresh = seen.findings().stream()
                .filter(finding -> seenBefore.add(finding.fingerprint()))
                .toList();
        String learned = seen.clean()
                ? "it meets every criterion"
                : fresh.isEmpty() ? "nothing new: this failure has been seen before" : lesson(fresh.getFirst());
        String step = key + "/" + number;
        context.steps()
                .note(
                        step + "/signal",
                        new Note.Control(
                                new Signal(
                                        step,
                                        phase,
                                        expected(),
                                        String.join("\n", observed),
                                        deviation,
                                        correction,
                                        learned),
                                true));
    }

    private static String lesson(Finding finding) {
        return switch (finding.kind()) {
            case TAMPERING -> "the agent changed the measurement, not the product; that was undone";
            case NO_CHANGE -> "the agent's turn left no work";
            case REGRESSION -> "the change has a side effect on " + Words.line(finding.subject(), 120);
            case BROKEN, CONFLICT, FAILING, REJECTED, LINT, OVER_BUDGET ->
                "a new obstacle: " + Words.line(finding.subject(), 120);
        };
    }

    @Override
    public void keep(int number, Observation<S> best) {}

    @Override
    public void hold(int number, Stop stop) {
        String answer =
                context.steps().await(key + "/" + number + "/hold", stop).text();
        if (!answer.isEmpty()) {
            guidance.add(stop.answered(answer));
        }
    }
}
