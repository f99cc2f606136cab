package dev.setpoint.workflow;

import java.util.List;

/**
 * What a turn is for, as far as its tool calls can be held to it.
 *
 * @param writes globs of the product files that it is to write; none if that is unknown
 * @param locked the tests that it may not change
 */
public record Remit(String phase, String expected, List<String> writes, List<String> locked) {
    static Remit of(String phase, String expected) {
        return new Remit(phase, expected, List.of(), List.of());
    }
}
