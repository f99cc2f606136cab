package dev.setpoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.journal.Event;
import dev.setpoint.language.Language;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LiveViewTest {

    @Test
    void eachStepHasOneLineThatFitsUntilItEnds() {
        LiveView view = new LiveView(new Style(false, 40, true, Language.ENGLISH));
        view.accept(new Event.Began(0, "unit:tax/1/check", "a", "measuring `npm test -- --grep 'a long pattern'`"));
        view.accept(new Event.Began(61_000, "unit:折扣/1", "b", "executor of 折扣, attempt 1"));

        assertThat(view.lines(62_400))
                .containsExactly("⠋ tax   measuring `npm test -- --… 1:02", "⠋ 折扣  executor, attempt 1        0:01");
        assertThat(view.accept(new Event.Finished(63_000, "reading/a", "a", null, "blob")))
                .containsExactly("· measuring `npm test -- --grep…  1m 3s");
        assertThat(view.lines(63_000)).singleElement().asString().contains("折扣");
    }

    @Test
    void manyStepsAreCountedRatherThanListed() {
        LiveView view = new LiveView(new Style(false, 80, true, Language.CHINESE));
        IntStream.range(0, 30)
                .forEach(i ->
                        view.accept(new Event.Began(0, "unit:u" + i + "/1", "r" + i, "qa of u" + i + ", attempt 1")));

        assertThat(view.lines(0)).hasSize(9).endsWith("  另有 22 项");
    }
}
