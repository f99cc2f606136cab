package dev.setpoint.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScorecardTest {
    static final Rubric.Dimension DESIGN = new Rubric.Dimension("design", "", 0.3, 0, List.of());
    static final Rubric.Dimension CRAFT = new Rubric.Dimension("craft", "", 0.1, 5, List.of());
    static final Rubric RUBRIC = rubric(7, List.of(DESIGN, CRAFT));

    static Rubric rubric(double pass, List<Rubric.Dimension> dimensions) {
        return new Rubric("looks", "", List.of("app-reviewer"), 10, pass, dimensions, List.of());
    }

    static Scorecard card(double design, double craft) {
        return new Scorecard(RUBRIC, List.of(design, craft));
    }

    @ParameterizedTest
    @CsvSource({"8, 6, 7.5, ''", "6, 10, 7, ''", "6, 9, 6.75, design", "10, 4.9, 8.725, craft", "6, 6, 6, design craft"
    })
    void theWeightedScoreAndEachOwnMarkDecide(double design, double craft, double total, String blockers) {
        Scorecard card = card(design, craft);
        assertThat(card.total()).isEqualTo(total);
        assertThat(card.blockers().stream().map(Rubric.Dimension::name).collect(joining(" ")))
                .isEqualTo(blockers);
        assertThat(card.passes()).isEqualTo(blockers.isEmpty());
    }

    @Test
    void aScoreExactlyAtTheMarkPassesWhateverTheWeights() {
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            double weight = (1 + random.nextInt(99)) / 100.0;
            double mark = (20 + random.nextInt(70)) / 10.0;
            Rubric rubric = rubric(
                    mark,
                    Stream.of("a", "b", "c")
                            .map(name -> new Rubric.Dimension(name, "", weight, 0, List.of()))
                            .toList());
            assertThat(new Scorecard(rubric, List.of(mark - 1, mark, mark + 1)).passes())
                    .isTrue();
            assertThat(new Scorecard(rubric, List.of(mark - 1.001, mark, mark + 1)).passes())
                    .isFalse();
        }
    }

    @Test
    void aScoreJustUnderTheMarkNeverReadsAsTheMark() {
        assertThat(card(6.999, 7).summary())
                .isEqualTo("Rubric looks failed: 6.99 of 10, pass mark 7 (design 6.99, craft 7)");
    }

    @Test
    void agreementTellsDistanceFromLeniency() {
        List<Agreement.Pair> pairs = List.of(
                new Agreement.Pair("weak", card(4, 6), card(8, 5)), new Agreement.Pair("fine", card(9, 7), card(8, 4)));

        assertThat(Agreement.on(DESIGN, pairs)).isEqualTo(new Agreement("design", 2.5, 1.5, 1, 2));
        assertThat(Agreement.on(CRAFT, pairs)).isEqualTo(new Agreement("craft", 2, -2, 1, 2));
        assertThat(Agreement.overall(pairs)).isEqualTo(new Agreement("overall", 2.13, 0.63, 0, 2));
        assertThat(Agreement.gaps(pairs))
                .startsWith(new Agreement.Gap("weak", "design", 4, 8), new Agreement.Gap("fine", "craft", 7, 4));
    }
}
