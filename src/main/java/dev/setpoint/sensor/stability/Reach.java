package dev.setpoint.sensor.stability;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.setpoint.sensor.report.LineCoverage;
import dev.setpoint.sensor.syntax.Remark;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * How much of a change the tests run.
 *
 * @param executable how many of the written lines can run
 * @param missed how many of those did not
 * @param gaps where they are, file by file
 */
public record Reach(int executable, int missed, List<Remark> gaps) {
    private static final int FEW_LINES = 5;
    private static final Pattern INERT = Pattern.compile("[\\W_]*|(//|/?\\*|#|import |from |package |use ).*");

    public static Reach of(Written written, Map<String, Coverage> coverage) {
        Set<String> measured = coverage.keySet().stream().map(Reach::sort).collect(toSet());
        int executable = 0;
        int missed = 0;
        List<Remark> gaps = new ArrayList<>();
        for (Map.Entry<String, BitSet> entry : written.byFile().entrySet()) {
            String file = entry.getKey();
            Coverage known = coverage.get(file);
            // Most tools leave out a file that no test loads, so its absence beside others like it is a finding too.
            if (known == null && !measured.contains(sort(file))) {
                continue;
            }
            LineCoverage lines = known == null ? new LineCoverage(entry.getValue(), new BitSet()) : known.lines();
            BitSet canRun = lines.executable();
            BitSet ran = lines.hit();
            List<Integer> code = entry.getValue().stream()
                    .filter(line -> canRun.get(line)
                            && !INERT.matcher(written.text(file, line)).matches())
                    .boxed()
                    .toList();
            List<Integer> unrun = code.stream().filter(line -> !ran.get(line)).toList();
            executable += code.size();
            missed += unrun.size();
            if (!unrun.isEmpty()) {
                String some = unrun.stream().limit(12).map(String::valueOf).collect(joining(", "));
                gaps.add(new Remark(
                        "uncovered",
                        file,
                        unrun.getFirst(),
                        "no test runs " + unrun.size() + " of the changed lines: " + some
                                + (unrun.size() > 12 ? ", …" : "")));
            }
        }
        return new Reach(executable, missed, gaps);
    }

    /** Whether over a third of the change is unrun. */
    public boolean poor() {
        return 3 * missed > executable;
    }

    /** A few unrun lines, such as a guard clause, are not worth a reviewer's turn. */
    public boolean suspicious() {
        return poor() && missed >= FEW_LINES;
    }

    /** The top folder and the extension. */
    private static String sort(String path) {
        return path.substring(0, path.indexOf('/') + 1) + path.substring(path.lastIndexOf('.') + 1);
    }
}
