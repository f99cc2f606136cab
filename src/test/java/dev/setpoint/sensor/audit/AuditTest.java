package dev.setpoint.sensor.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class AuditTest {

    @Test
    void aFindingThatMovedOrWhoseFigureChangedIsOldButAnotherOfItsKindIsNew() {
        Defect second = defect("label", "#added", "No label.");
        Audit before = audit(
                defect("label", "#kept", "No label."),
                defect("image-alt", "img", "No text."),
                defect("budget-lcp", "h1", "After 2600 ms."));
        Audit now = audit(
                second,
                defect("label", "#kept", "No label."),
                defect("image-alt", "div > img", "No text."),
                defect("budget-lcp", "h2", "After 2700 ms."));

        assertThat(now.since(before)).containsExactly(second);
    }

    private static Defect defect(String rule, String selector, String message) {
        return new Defect("skill", rule, message, Defect.Place.onPage("/", selector, ""), "");
    }

    private static Audit audit(Defect... defects) {
        return new Audit(List.of(SkillReading.measured("skill", "", List.of(defects))), "", false);
    }
}
