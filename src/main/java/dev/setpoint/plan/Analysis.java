package dev.setpoint.plan;

import dev.setpoint.control.Words;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The analyst's answer. */
public record Analysis(List<Trace.Statement> requirements, List<Trace.Statement> nonGoals, List<Trace.Open> questions) {
    public List<String> faults() {
        return Stream.concat(
                        requirements.stream().allMatch(it -> it.text().isBlank())
                                ? Stream.of("It has no requirements. List what the goal asks for.")
                                : Stream.empty(),
                        questions.stream()
                                .filter(open -> open.proposal().isBlank())
                                .map(open -> "The question \"" + Words.line(open.question(), 80)
                                        + "\" has no proposal. Give the answer to go on with."))
                .toList();
    }

    /** Whether more of it is assumed or open than is backed. */
    public boolean ambiguous(Trace trace) {
        int backed = trace.backed(requirements).size();
        return requirements.size() - backed + questions.size() > backed;
    }

    /** The specification; without its technical half if there is no {@code design} yet. */
    public Spec document(String goal, Trace trace, @Nullable Design design, List<String> guidance) {
        Spec spec = Spec.titled("Specification", goal)
                .with("Requirements", trace.backed(requirements))
                .with("Non-goals", trace.backed(nonGoals))
                .assuming(Stream.of(
                                trace.assumed("", requirements),
                                trace.assumed("out of scope: ", nonGoals),
                                questions.stream().map(Trace.Open::assumed),
                                design == null ? Stream.<String>empty() : design.assumptions().stream())
                        .flatMap(some -> some));
        return (design == null ? spec : design.after(spec)).with("From the user, since", guidance);
    }
}
