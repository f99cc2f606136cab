package dev.setpoint.judge;

import dev.setpoint.control.Finding;
import dev.setpoint.sensor.integrity.Expectation;
import java.util.List;
import java.util.Set;

/** What one check says of one tree. */
sealed interface Ruling {

    /** The check holds, provided that a person approves these. */
    record Held(List<Expectation> expectations) implements Ruling {}

    record Failed(List<Finding> findings) implements Ruling {}

    /** A target passes only through the changes to {@code files}. */
    record Tampered(Set<String> files, Finding finding) implements Ruling {}
}
