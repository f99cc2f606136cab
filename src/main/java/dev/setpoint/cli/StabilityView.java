package dev.setpoint.cli;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Deviation.Band;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Assessment.Evidence;
import dev.setpoint.sensor.stability.Aspect;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The stability stage's report on a tree whose checks pass. */
final class StabilityView {
    private StabilityView() {}

    static void show(Assessment assessment, Console console) {
        Map<String, String> rows = new LinkedHashMap<>();
        boolean several = assessment.evidence().stream()
                        .filter(evidence -> Aspect.of(evidence.criterion()).isEmpty())
                        .count()
                > 1;
        for (Evidence evidence : assessment.evidence()) {
            String name = Aspect.of(evidence.criterion()).map(Words::label).orElse("checks");
            rows.merge(
                    Character.toUpperCase(name.charAt(0)) + name.substring(1),
                    several && name.equals("checks")
                            ? AssessmentView.line(evidence)
                            : Words.label(evidence.status()).replace('-', ' ') + ": " + evidence.result()
                                    + (name.equals("checks")
                                            ? ""
                                            : evidence.notes().stream()
                                                    .map(note -> "\n  " + note)
                                                    .collect(joining())),
                    (first, second) -> first + "\n" + second);
        }
        Band band = Band.YELLOW;
        String conclusion;
        if (!assessment.findings().isEmpty()) {
            band = Band.RED;
            conclusion = "Unstable: " + Words.count(assessment.findings().size(), "finding") + " must be mended.";
        } else if (!assessment.expectations().isEmpty()) {
            conclusion = "Stable if you approve "
                    + Words.count(assessment.expectations().size(), "changed expectation") + ".";
        } else if (!assessment.suspicions().isEmpty()) {
            conclusion = "Stable if a reviewer clears "
                    + Words.count(assessment.suspicions().size(), "suspicion") + ".";
        } else {
            band = Band.GREEN;
            conclusion = notRun(assessment).isEmpty() ? "Stable." : "Stable, as far as it was measured.";
        }
        rows.put("Conclusion", conclusion);
        Style style = console.style();
        console.say(style.box(
                band,
                style.words("Stability · tree " + assessment.tree().substring(0, 7)),
                rows.entrySet().stream()
                        .map(row -> Map.entry(row.getKey(), style.words(row.getValue())))
                        .toList()));
        console.emit(
                "stability",
                Map.of("tree", assessment.tree(), "evidence", assessment.evidence(), "conclusion", conclusion));
    }

    /** The stage's rows that say nothing about the tree. */
    static List<Evidence> notRun(Assessment assessment) {
        return assessment.evidence().stream()
                .filter(evidence -> evidence.status() == Evidence.Status.NOT_RUN
                        && Aspect.of(evidence.criterion()).isPresent())
                .toList();
    }
}
