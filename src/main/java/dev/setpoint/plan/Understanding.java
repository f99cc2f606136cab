package dev.setpoint.plan;

import dev.setpoint.control.Words;
import java.util.List;

/** The interviewer's answer: how clear each dimension is, and what is understood so far. */
public record Understanding(
        Clarity clarity,
        List<Trace.Statement> goals,
        List<Trace.Statement> constraints,
        List<Trace.Statement> nonGoals,
        List<Trace.Statement> criteria,
        List<Trace.Statement> context) {
    /** With their weights in a new project and in an existing one, the heaviest first. */
    public enum Dimension {
        GOAL(0.40, 0.35),
        CONSTRAINTS(0.30, 0.25),
        CRITERIA(0.30, 0.25),
        CONTEXT(0, 0.15);

        private final double greenfield;
        private final double brownfield;

        Dimension(double greenfield, double brownfield) {
            this.greenfield = greenfield;
            this.brownfield = brownfield;
        }

        double weight(boolean existing) {
            return existing ? brownfield : greenfield;
        }
    }

    /** A score from 0 to 1, and the question that would raise it most. */
    public record Score(double score, String question, String proposal) {
        public Trace.Open open() {
            return new Trace.Open(Words.line(question, 1000), Words.line(proposal, 1000));
        }
    }

    public record Clarity(Score goal, Score constraints, Score criteria, Score context) {}

    public Score of(Dimension dimension) {
        return switch (dimension) {
            case GOAL -> clarity.goal();
            case CONSTRAINTS -> clarity.constraints();
            case CRITERIA -> clarity.criteria();
            case CONTEXT -> clarity.context();
        };
    }
}
