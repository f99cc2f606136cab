package dev.setpoint.sensor.audit;

import dev.setpoint.control.Words;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.report.LintFinding;
import dev.setpoint.sensor.report.Report;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.stability.Analyser;
import dev.setpoint.sensor.stability.Aspect;
import dev.setpoint.sensor.stability.Detection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Runs the project's own ESLint and tsc, as it has set them up. */
final class CodeReview implements Auditor {
    @Override
    public String skill() {
        return "code-review";
    }

    @Override
    public SkillReading audit(Subject subject) throws IOException {
        Detection detection = new Detection(subject.project());
        List<String> scripts =
                subject.project().named(subject.folder(), name -> name.matches(".*\\.([cm]?[jt]sx?|vue|svelte|astro)"));
        List<Defect> defects = new ArrayList<>();
        List<String> ran = new ArrayList<>();
        Set<String> gaps = new LinkedHashSet<>();
        for (Aspect aspect : List.of(Aspect.LINT, Aspect.TYPES)) {
            for (Analyser analyser : detection.concerning(aspect, scripts)) {
                String name = analyser.check().name();
                if (!analyser.installed()) {
                    gaps.add(analyser.missing() + " is set up but not installed: run `npm install`.");
                    continue;
                }
                Reading reading = subject.run(analyser.check());
                Report.Lint lint = reading.found().lint();
                if (lint == null || (lint.findings().isEmpty() && !reading.cleanExit())) {
                    gaps.add(name + " failed without a finding; run it yourself. It said: "
                            + Words.line(reading.output() + " " + reading.summary(), 400));
                    continue;
                }
                ran.add(name);
                lint.findings().stream()
                        .filter(found -> Project.within(subject.folder(), found.file()) || general(found))
                        .forEach(found -> defects.add(defect(aspect, name, found)));
            }
        }
        if (ran.isEmpty() && gaps.isEmpty()) {
            return SkillReading.notApplicable(skill(), "Neither ESLint nor TypeScript is set up.");
        }
        String missed = String.join(" ", gaps);
        return defects.isEmpty() && !gaps.isEmpty()
                ? SkillReading.notRun(skill(), missed, "")
                : SkillReading.measured(
                        skill(),
                        ("Ran " + String.join(", ", ran) + ". " + missed).strip(),
                        defects.stream().distinct().toList());
    }

    /** A fault in a configuration concerns every folder below it. */
    private static boolean general(LintFinding found) {
        return found.file().isEmpty() || found.file().endsWith(".json");
    }

    private Defect defect(Aspect aspect, String command, LintFinding found) {
        return new Defect(
                skill(),
                aspect == Aspect.TYPES ? "types" : found.rule().isEmpty() ? "lint" : found.rule(),
                found.message(),
                Defect.Place.inFile(found.file(), found.line()),
                "Mend the code, and don't silence the check. " + command + " shows it.");
    }
}
