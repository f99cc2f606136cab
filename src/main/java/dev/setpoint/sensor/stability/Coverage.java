package dev.setpoint.sensor.stability;

import dev.setpoint.sensor.report.LineCoverage;
import java.util.Base64;
import java.util.BitSet;

/** One file's lines that can run and that did, as bit sets in Base64: a whole project's go into the journal. */
public record Coverage(String executable, String hit) {

    static Coverage of(LineCoverage lines) {
        return new Coverage(text(lines.executable()), text(lines.hit()));
    }

    public LineCoverage lines() {
        return new LineCoverage(bits(executable), bits(hit));
    }

    /** A line has run if it ran in either. */
    public Coverage and(Coverage other) {
        return new Coverage(union(executable, other.executable), union(hit, other.hit));
    }

    private static String union(String one, String other) {
        BitSet both = bits(one);
        both.or(bits(other));
        return text(both);
    }

    private static String text(BitSet bits) {
        return Base64.getEncoder().encodeToString(bits.toByteArray());
    }

    private static BitSet bits(String text) {
        return BitSet.valueOf(Base64.getDecoder().decode(text));
    }
}
