package dev.setpoint.sensor.audit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What the skills' sensors made of one tree.
 *
 * @param health how its app fared, in a line; empty if none was started
 * @param broken whether the project itself kept something from being measured
 */
public record Audit(List<SkillReading> readings, String health, boolean broken) {

    public List<Defect> defects() {
        return readings.stream().flatMap(reading -> reading.defects().stream()).toList();
    }

    public List<SkillReading> with(SkillReading.Status status) {
        return readings.stream().filter(reading -> reading.status() == status).toList();
    }

    /** The pages that any skill measured. */
    public List<String> pages() {
        return readings.stream()
                .flatMap(reading -> reading.seen().stream())
                .distinct()
                .toList();
    }

    /** Whether it would hold {@code defect}, had that been there. */
    public boolean covers(Defect defect) {
        return readings.stream().allMatch(reading -> !reading.skill().equals(defect.skill()) || reading.covers(defect));
    }

    /** The defects that {@code earlier} doesn't account for. One that has only moved, or whose figure differs, is old. */
    public List<Defect> since(Audit earlier) {
        List<Defect> fresh = new ArrayList<>(defects());
        List<Defect> old = new ArrayList<>(earlier.defects());
        List<Function<Defect, String>> likenesses = List.of(
                defect -> defect.place().selector() + defect.place().line() + defect.message(),
                Defect::message,
                defect -> defect.rule().startsWith(Performance.OVER_BUDGET)
                        ? ""
                        : defect.place().name());
        for (Function<Defect, String> likeness : likenesses) {
            Function<Defect, List<String>> key = defect -> List.of(
                    defect.skill(),
                    defect.rule(),
                    defect.place().file(),
                    defect.place().page(),
                    likeness.apply(defect));
            Map<List<String>, Deque<Defect>> unmatched =
                    old.stream().collect(Collectors.groupingBy(key, Collectors.toCollection(ArrayDeque::new)));
            List<Defect> rest = new ArrayList<>();
            for (Defect defect : fresh) {
                if (unmatched
                                .getOrDefault(key.apply(defect), new ArrayDeque<>())
                                .poll()
                        == null) {
                    rest.add(defect);
                }
            }
            fresh = rest;
            old = unmatched.values().stream().flatMap(Deque::stream).toList();
        }
        return fresh;
    }
}
