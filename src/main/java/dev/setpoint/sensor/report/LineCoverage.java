package dev.setpoint.sensor.report;

import java.util.BitSet;

/** The lines of one source file that can run, and those of them that did. Bit {@code n} is line {@code n}. */
public record LineCoverage(BitSet executable, BitSet hit) {

    public LineCoverage {
        executable = (BitSet) executable.clone();
        hit = (BitSet) hit.clone();
        hit.and(executable);
    }

    /** A copy, which the caller may change. */
    @Override
    public BitSet executable() {
        return (BitSet) executable.clone();
    }

    /** A copy, which the caller may change. */
    @Override
    public BitSet hit() {
        return (BitSet) hit.clone();
    }

    public int covered() {
        return hit.cardinality();
    }

    public int total() {
        return executable.cardinality();
    }
}
