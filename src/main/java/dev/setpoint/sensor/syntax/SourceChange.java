package dev.setpoint.sensor.syntax;

import org.jspecify.annotations.Nullable;

/** One file on both sides of a change. The path is relative to the repository; null means the file is absent. */
public record SourceChange(
        String path, @Nullable String before, @Nullable String after) {

    /** Whether the file is in a language that this package parses. */
    public static boolean parsed(String path) {
        return Language.of(path).isPresent();
    }

    /** Whether it is in such a language, but is left unparsed for its size on either side. */
    public boolean tooLarge() {
        return parsed(path) && after != null && (Source.tooLarge(before) || Source.tooLarge(after));
    }
}
