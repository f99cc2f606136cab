package dev.setpoint.plan;

/** A piece of scaffolding that a strong model may do without. */
public enum Piece {
    INTERVIEW,
    PLAN_REVIEW,
    TEST_REVIEW,
    CODE_REVIEW,
    SECURITY_REVIEW,
    ARCHITECTURE_REVIEW,
    CROSS_CHECK,
    QA,
    /** The front-end sensors, in a web app. */
    AUDIT,
    VALIDATION,
    /** A contract and an evaluation for each feature. One evaluation at the end remains. */
    SPRINTS,
    /** Going back to the best attempt, and forgetting what the agent said of the last. */
    RESET
}
