package dev.setpoint.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.agent.Seat;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.settings.Settings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TiersTest {
    @Test
    void thoseWhoPlanOrJudgeADesignAreThorough() {
        assertThat(List.of(
                        "planner",
                        "analyst",
                        "architect",
                        "plan-reviewer",
                        "architecture-reviewer",
                        "security-reviewer"))
                .map(Seat::of)
                .containsOnly(Seat.THOROUGH);
        assertThat(List.of("qa", "code-reviewer")).map(Seat::of).containsOnly(Seat.STANDARD);
    }

    @ParameterizedTest
    @CsvSource({
        "src/tax.js, false, STANDARD",
        "src/tax.js, true, THOROUGH",
        "README.md, false, LOW",
        "README.md, true, THOROUGH"
    })
    void aUnitStartsByItsRiskAndWhatItWrites(String file, boolean highRisk, Seat tier) {
        Subgoal unit = new Subgoal(
                "tax",
                "",
                "Add tax",
                Subgoal.Priority.P1,
                List.of(),
                List.of(),
                List.of(new Criterion("It doubles", Criterion.Basis.TEST, "")),
                List.of(file),
                List.of(),
                List.of(),
                List.of(),
                List.of(new Subgoal.Risk("Rounding loses cents", "Round last", highRisk, "")),
                List.of(),
                List.of(),
                List.of(),
                Subgoal.Demand.SLIGHT,
                Subgoal.Independence.SOURCE_CLASS,
                false);

        assertThat(Tiers.of(unit, new Settings(Json.object()).limits())).isEqualTo(tier);
    }
}
