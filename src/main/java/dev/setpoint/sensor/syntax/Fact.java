package dev.setpoint.sensor.syntax;

import java.util.Set;

/**
 * One thing a test does.
 *
 * @param guards what could keep it from running or from counting: conditions, handlers, early exits and excuses
 */
record Fact(Kind kind, long key, Set<String> guards) {
    /** Starts a guard that is a skip rather than a condition. */
    static final String EXCUSE = "excuse ";

    enum Kind {
        ASSERTION,
        /** A statement that is there for its effect. */
        ACTION,
        /** A call whose result is kept in a variable. */
        SETUP,
        /** A call inside a larger expression. It can stand in for an old fact, and need not survive by itself. */
        PART
    }

    boolean isAsStrongAs(Fact old) {
        return old.guards.containsAll(guards);
    }
}
