package dev.setpoint.sensor.audit;

import java.util.List;

/**
 * What one skill's sensor made of a subject.
 *
 * @param note what was measured; or else why nothing was, and what to do about it
 * @param seen the pages that were measured, even if others could not be
 * @param absent the pages that don't exist
 */
public record SkillReading(
        String skill, Status status, String note, List<Defect> defects, List<String> seen, List<String> absent) {

    public enum Status {
        MEASURED,
        /** It applies, but something is missing or broken. This is never a pass. */
        NOT_RUN,
        /** The project has nothing of the kind. */
        NOT_APPLICABLE
    }

    public static SkillReading measured(String skill, String note, List<Defect> defects) {
        return new SkillReading(skill, Status.MEASURED, note, List.copyOf(defects), List.of(), List.of());
    }

    /** {@code remedy} is the install line, or whatever else would let it run. */
    public static SkillReading notRun(String skill, String reason, String remedy) {
        return new SkillReading(
                skill, Status.NOT_RUN, (reason + " " + remedy).strip(), List.of(), List.of(), List.of());
    }

    public static SkillReading notApplicable(String skill, String reason) {
        return new SkillReading(skill, Status.NOT_APPLICABLE, reason, List.of(), List.of(), List.of());
    }

    /** Whether it would hold {@code defect}, had that been there. */
    public boolean covers(Defect defect) {
        String page = defect.place().page();
        return status != Status.NOT_RUN || seen.contains(page) || absent.contains(page);
    }
}
