package dev.setpoint.sensor.report;

import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A coverage report under construction. A line listed more than once is hit if any listing says so. */
final class CoveredLines {
    /** Bounds the bit sets, whose size follows the highest line and not the number of lines. */
    private static final int MAX_LINE = 5_000_000;

    private final Map<String, Bits> files = new LinkedHashMap<>();

    void add(String file, int line, boolean hit) throws BadReportException {
        if (line > MAX_LINE) {
            throw new BadReportException("a line number in " + file + " is past the limit of " + MAX_LINE);
        }
        // Some tools put generated code on line 0.
        if (line > 0) {
            var bits = files.computeIfAbsent(file, name -> new Bits(new BitSet(), new BitSet()));
            bits.executable.set(line);
            if (hit) {
                bits.hit.set(line);
            }
        }
    }

    Report report(String format) {
        var coverage = new LinkedHashMap<String, LineCoverage>();
        files.forEach((file, bits) -> coverage.put(file, new LineCoverage(bits.executable, bits.hit)));
        return new Report.Coverage(format, Collections.unmodifiableMap(coverage));
    }

    private record Bits(BitSet executable, BitSet hit) {}
}
