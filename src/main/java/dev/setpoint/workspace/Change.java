package dev.setpoint.workspace;

import org.jspecify.annotations.Nullable;

/** One path that differs between two trees. A side is null where the path is absent. */
public record Change(
        String path, @Nullable Entry before, @Nullable Entry after) {

    public Change undone() {
        return new Change(path, /* before= */ after, /* after= */ before);
    }

    /** A file in a tree. */
    public record Entry(String mode, String hash) {
        public boolean regular() {
            return mode.startsWith("100");
        }
    }
}
