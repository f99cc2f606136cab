package dev.setpoint.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.control.Deviation.Band;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoopTest {

    /** Attempt n leaves as many of ten things wrong as the script's nth number; the last number repeats. */
    static final class Scripted implements Plant<Integer> {
        final List<Integer> script;
        final List<Integer> startedFrom = new ArrayList<>();
        int kept = -1;

        Scripted(List<Integer> script) {
            this.script = script;
        }

        static Observation<Integer> seen(int attempt, int wrong) {
            List<Finding> findings = IntStream.range(0, wrong)
                    .mapToObj(test ->
                            Finding.of(Finding.Kind.FAILING, "test " + test, "took " + attempt + " ms", "it passes"))
                    .toList();
            return new Observation<>(attempt, 10, 10 - wrong, "", findings, null);
        }

        @Override
        public Observation<Integer> attempt(int number, Observation<Integer> from, Observation<Integer> last) {
            startedFrom.add(from.state());
            return seen(number, script.get(Math.min(number, script.size()) - 1));
        }

        @Override
        public void signal(int number, Observation<Integer> seen, String correction) {}

        @Override
        public void keep(int number, Observation<Integer> best) {
            kept = best.state();
        }

        @Override
        public void hold(int number, Stop stop) {
            throw new Halt(stop, "hold");
        }

        Reason run(Loop loop) {
            try {
                loop.run(this, seen(0, 5), 0);
                return Reason.CHECKS_PASS;
            } catch (Halt halt) {
                return halt.stop().reason();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "3 1 0, CHECKS_PASS, 3, 3",
        "1, STUCK, 3, 3",
        "1 2 1 3 1, STUCK, 5, 5",
        "1 2 1 2, OSCILLATING, 4, 3",
        "9 8 7 6 4 3, MAX_ATTEMPTS, 6, 6",
        "7 8 9 8 9, OSCILLATING, 5, 1"
    })
    void stopsForANamedReasonKeepingTheBest(String script, Reason reason, int attempts, int best) {
        Scripted plant =
                new Scripted(Stream.of(script.split(" ")).map(Integer::valueOf).toList());

        assertThat(plant.run(new Loop(6, false, false, true))).isEqualTo(reason);
        assertThat(plant.startedFrom).hasSize(attempts);
        assertThat(plant.kept).isEqualTo(best);
    }

    @Test
    void oneWorseAttemptIsBuiltOnAndASecondIsRolledBack() {
        Scripted plant = new Scripted(List.of(2, 4, 3, 0));

        plant.run(new Loop(10, false, false, true));

        assertThat(plant.startedFrom).containsExactly(0, 1, 2, 1);
    }

    @Test
    void withResetsOffEveryAttemptBuildsOnTheLast() {
        Scripted plant = new Scripted(List.of(2, 4, 3, 0));

        plant.run(new Loop(10, false, false, false));

        assertThat(plant.startedFrom).containsExactly(0, 1, 2, 3);
    }

    @Test
    void onlyASupervisedLoopWaitsOnRed() {
        assertThat(new Scripted(List.of(5, 6, 0)).run(new Loop(10, true, false, true)))
                .isEqualTo(Reason.RED_SIGNAL);
        assertThat(new Scripted(List.of(5, 6, 0)).run(new Loop(10, false, false, true)))
                .isEqualTo(Reason.CHECKS_PASS);
    }

    @Property(seed = "1", tries = 300)
    void convergesExactlyOnACleanObservationAndWithinTheCap(
            @ForAll @Size(min = 1, max = 12) List<@IntRange(max = 10) Integer> script,
            @ForAll @IntRange(min = 1, max = 12) int cap) {
        Scripted plant = new Scripted(script);

        Reason reason = plant.run(new Loop(cap, false, false, true));

        assertThat(plant.startedFrom).hasSizeBetween(1, cap);
        assertThat(reason == Reason.CHECKS_PASS)
                .isEqualTo(script.get(Math.min(plant.startedFrom.size(), script.size()) - 1) == 0);
    }

    @ParameterizedTest
    @CsvSource({
        "0, 0, 0, GREEN",
        "100, 81, 0.19, GREEN",
        "10, 8, 0.2, YELLOW",
        "8, 10, 0.2, YELLOW",
        "100, 41, 0.59, YELLOW",
        "10, 4, 0.6, RED",
        "3, 0, 1, RED"
    })
    void deltaAndItsBands(int expected, int actual, double delta, Band band) {
        assertThat(Deviation.between(expected, actual))
                .isEqualTo(new Deviation(delta, Deviation.Category.FUNCTIONAL, band));
    }

    @ParameterizedTest
    @CsvSource({"FAILING, YELLOW", "REGRESSION, RED", "BROKEN, RED", "TAMPERING, RED"})
    void oneFindingInAThousandIsNeverGreen(Finding.Kind kind, Band band) {
        assertThat(new Observation<>(0, 1000, 999, "", List.of(Finding.of(kind, "a test", "", "")), null)
                        .deviation()
                        .band())
                .isEqualTo(band);
    }

    @ParameterizedTest
    @CsvSource({
        "LINT, STYLE",
        "OVER_BUDGET, PERFORMANCE",
        "CONFLICT, STRUCTURAL",
        "FAILING, FUNCTIONAL",
        "LINT FAILING, FUNCTIONAL"
    })
    void theCategoryIsThatOfWhatIsWrongHoweverLargeTheDelta(String kinds, Deviation.Category category) {
        List<Finding> findings = Stream.of(kinds.split(" "))
                .map(kind -> Finding.of(Finding.Kind.valueOf(kind), "it", "", ""))
                .toList();

        assertThat(new Observation<>(0, 2, 1, "", findings, null).deviation())
                .isEqualTo(new Deviation(0.5, category, Band.YELLOW));
    }

    @Test
    void anUnknownPriceIsBoundByTokensInstead() {
        Budget budget = new Budget(100, Duration.ofHours(1), 50, 0);

        assertThat(budget.exhaustedBy(new Budget.Spent(1, 0, new Usage(Budget.UNPRICED_TOKENS, 0, 0, 1, true))))
                .isEmpty();
        assertThat(budget.exhaustedBy(new Budget.Spent(1, 0, new Usage(Budget.UNPRICED_TOKENS, 0, 0, 0, false)))
                        .map(Stop::reason))
                .contains(Reason.MAX_TOKENS);
    }

    @Test
    void theManualListsEveryReason() throws IOException {
        assertThat(Files.readString(Path.of("docs/commands.md")))
                .contains(Stream.of(Reason.values())
                        .map(reason -> "`" + Words.label(reason) + "`")
                        .toList());
    }
}
