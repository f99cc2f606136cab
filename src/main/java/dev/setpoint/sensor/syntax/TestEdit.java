package dev.setpoint.sensor.syntax;

/**
 * An edit that can change what an existing test expects.
 *
 * @param file where it was in the old tree, as is {@code line}
 * @param test the short name of the test or support definition; empty when the file was compared as a whole
 * @param after the source that took the place of {@code before}; empty if nothing did
 */
public record TestEdit(Kind kind, String file, int line, String test, String before, String after) {
    public enum Kind {
        REMOVED,
        /** Still there, but its failure may no longer count: skipped, expected to fail, retried or left out. */
        SKIPPED,
        /** An assertion or its input was lost, altered or made harmless. */
        CHANGED,
        /** A helper, fixture, constant or hook was altered or removed. */
        SUPPORT
    }
}
