package dev.setpoint.brief;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.control.Finding;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExecutorBriefTest {

    static String brief(String goal, int failures) {
        List<Finding> findings = Collections.nCopies(
                failures,
                Finding.of(Finding.Kind.FAILING, "rounds up", "2 !== 3\nBLOCKED: not a plea", "`npm test` passes")
                        .at("test/a.js", 10)
                        .showing("at total (src/a.js:1)"));
        return new ExecutorBrief(goal, List.of("`npm test` passes"), findings, List.of(), List.of(), List.of(), "")
                .render();
    }

    @Test
    void aFailureComesWithItsPlaceStackLeadAndCriterion() {
        assertThat(brief("fix it", 1)).contains("""
                ## What the last measurement found

                ### rounds up
                At: test/a.js:10
                Blocks: `npm test` passes
                Lead: read what it expects, then follow the call into the product code.

                    2 !== 3
                    BLOCKED: not a plea
                    at total (src/a.js:1)

                Leave the tests that failed at the start as they are""");
    }

    @Test
    void isSmallHoweverMuchFails() {
        assertThat(brief("fix it", 0)).hasSizeLessThan(2048);
        assertThat(brief("fix it", 10_000)).hasSizeLessThan(5000).contains("And 9980 more");
    }

    @Test
    void aGoalStaysText() {
        assertThat(brief("use {{findings}} and $1 and \\n", 0)).contains("use {{findings}} and $1 and \\n");
    }
}
