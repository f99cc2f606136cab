package dev.setpoint.plan;

import java.util.List;

/** The architect's answer: the technical half of a specification. */
public record Design(
        String approach,
        List<String> stack,
        List<String> parts,
        List<String> interfaces,
        List<String> risks,
        List<String> assumptions) {
    public List<String> faults() {
        return approach.isBlank() ? List.of("`approach` is empty. Say how it is to be built.") : List.of();
    }

    Spec after(Spec requirements) {
        return requirements
                .with("Approach", List.of(approach))
                .with("Stack", stack)
                .with("Parts", parts)
                .with("Interfaces and data", interfaces)
                .with("Risks", risks);
    }
}
