package dev.setpoint.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.control.Finding;
import dev.setpoint.judge.Assessment.Evidence.Status;
import dev.setpoint.sensor.audit.Audit;
import dev.setpoint.sensor.audit.Defect;
import dev.setpoint.sensor.audit.SkillReading;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FrontEndGateTest {
    private static final String SKILL = "a11y-audit";
    private static final List<String> HOME = List.of("/");
    private static final List<String> CART = List.of("/cart");

    private static Audit audit(List<String> seen, List<String> absent, String... pagesWithADefect) {
        boolean whole = seen.size() == 2;
        List<Defect> defects = Stream.of(pagesWithADefect)
                .map(page -> new Defect(SKILL, "label", "no label", Defect.Place.onPage(page, "input", ""), ""))
                .toList();
        SkillReading.Status status = whole ? SkillReading.Status.MEASURED : SkillReading.Status.NOT_RUN;
        return new Audit(List.of(new SkillReading(SKILL, status, "trouble", defects, seen, absent)), "", !whole);
    }

    private static Audit whole(String... pagesWithADefect) {
        return audit(List.of("/", "/cart"), List.of(), pagesWithADefect);
    }

    private static Status status(Audit before, Audit now) {
        return FrontEndGate.compare(before, now).evidence().status();
    }

    @Test
    void aPageThatWasMissingExcusesNothing() {
        assertThat(status(audit(HOME, CART), whole("/"))).isEqualTo(Status.FAILED);
        assertThat(status(audit(HOME, CART), whole("/cart"))).isEqualTo(Status.FAILED);
        assertThat(status(audit(HOME, CART), audit(List.of(), List.of()))).isEqualTo(Status.FAILED);
        assertThat(status(audit(HOME, CART, "/"), whole("/"))).isEqualTo(Status.PASSED);
    }

    @Test
    void whatCanNotBeComparedIsNeitherBlockedNorPassed() {
        assertThat(status(audit(HOME, List.of()), whole("/cart"))).isEqualTo(Status.NOT_RUN);
        assertThat(status(audit(HOME, CART), audit(HOME, CART))).isEqualTo(Status.NOT_RUN);
        assertThat(status(audit(List.of(), List.of()), whole())).isEqualTo(Status.PASSED);
    }

    @Test
    void aBudgetThatIsPassedIsAFindingOfPerformance() {
        Defect heavy =
                new Defect("perf-audit", "budget-bundle", "400 KB", Defect.Place.onPage("/", "", ""), "split it");
        List<Audit> audits = Stream.of(List.<Defect>of(), List.of(heavy))
                .map(defects ->
                        new SkillReading("perf-audit", SkillReading.Status.MEASURED, "", defects, HOME, List.of()))
                .map(reading -> new Audit(List.of(reading), "", false))
                .toList();

        assertThat(FrontEndGate.compare(audits.get(0), audits.get(1)).findings())
                .extracting(Finding::kind)
                .containsExactly(Finding.Kind.OVER_BUDGET);
        assertThat(FrontEndGate.compare(audits.get(1), audits.get(1)).findings())
                .isEmpty();
    }
}
