package dev.setpoint.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SystemModelTest {
    @Test
    void whatIsLearnedMakesANewVersionOfAtMostFifteenLines() {
        SystemModel first = new SystemModel(
                1, IntStream.range(0, 20).mapToObj(i -> "Fact: " + i).toList());

        SystemModel second = first.learning("Stuck", List.of("no rate is known"));

        assertThat(first.lines()).hasSize(15);
        assertThat(second.version()).isEqualTo(2);
        assertThat(second.lines()).hasSize(15).startsWith("Fact: 0").endsWith("Stuck: no rate is known");
        assertThat(second.learning("Stuck", List.of("no rate is known"))).isEqualTo(second);
    }
}
