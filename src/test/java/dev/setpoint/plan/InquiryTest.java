package dev.setpoint.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.plan.Inquiry.Challenge;
import dev.setpoint.plan.Understanding.Dimension;
import dev.setpoint.plan.Understanding.Score;
import dev.setpoint.settings.InterviewSettings;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InquiryTest {
    static Inquiry inquiry(String depth, boolean brownfield) {
        return new Inquiry(
                InterviewSettings.profile(Settings.none().with(Setting.INTERVIEW_DEPTH, depth), true),
                brownfield,
                List.of());
    }

    static Understanding scored(double goal, double constraints, double criteria, double context) {
        return new Understanding(
                new Understanding.Clarity(
                        new Score(goal, "", ""),
                        new Score(constraints, "", ""),
                        new Score(criteria, "", ""),
                        new Score(context, "", "")),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of());
    }

    @ParameterizedTest
    @CsvSource({"false, 0.31, CRITERIA", "true, 0.395, CONTEXT"})
    void contextCountsOnlyInAnExistingProject(boolean brownfield, double ambiguity, Dimension weakest) {
        Understanding seen = scored(0.9, 0.7, 0.4, 0.1);
        assertThat(inquiry("deep", brownfield).ambiguity(seen)).isEqualTo(ambiguity);
        assertThat(inquiry("deep", brownfield).weakest(seen)).isEqualTo(weakest);
    }

    @ParameterizedTest
    @CsvSource({"quick, 0.70, 5, 3", "standard, 0.80, 12, 6", "deep, 0.85, 20, 10"})
    void eachDepthEndsExactlyOnItsThreshold(String depth, double score, int cap, int warning) {
        Inquiry inquiry = inquiry(depth, true);
        assertThat(inquiry.clear(scored(score, score, score, score))).isTrue();
        assertThat(inquiry.clear(scored(score, score, score, score - 0.01))).isFalse();
        assertThat(List.of(inquiry.profile().cap(), inquiry.profile().warning()))
                .containsExactly(cap, warning);
    }

    @Test
    void nothingIsLeftToAskOnceEveryDimensionIsClear() {
        Inquiry strict = new Inquiry(new Inquiry.Profile("deep", 0.01, 20, 10, true), false, List.of());
        assertThat(strict.clear(scored(0.9, 0.9, 0.9, 0))).isTrue();
        assertThat(strict.clear(scored(1, 1, 0.89, 0))).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "true, 0.90, 0.05, NNNCNSNONN",
        "true, 0.50, 0.04, NNNCNSNNNN",
        "true, 0.90, 0.025, NNNOCSNNNN",
        "false, 0.90, 0, NNNNNNNNNN"
    })
    void eachChallengeComesOnceAtItsRoundOrOnAStall(boolean on, double first, double fall, String modes) {
        Inquiry inquiry = new Inquiry(new Inquiry.Profile("deep", 0.1, 20, 10, on), true, List.of());
        StringBuilder used = new StringBuilder();
        for (int i = 0; i < modes.length(); i++) {
            Challenge mode = inquiry.challenge();
            used.append(mode.name().charAt(0));
            inquiry = inquiry.after(
                    new Inquiry.Round(Dimension.GOAL, mode, first - i * fall, new Trace.Open("", ""), ""));
        }
        assertThat(used).hasToString(modes);
    }
}
