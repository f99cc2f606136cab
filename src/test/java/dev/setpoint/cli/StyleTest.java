package dev.setpoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.control.Deviation;
import dev.setpoint.language.Language;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StyleTest {

    static final String ACTS = "\u001b]0;title\u0007\u001b[2J\u009b2J\u009d0;t\u009c\r\b\u202e";

    static Style piped(int width) {
        return new Style(false, width, false, Language.ENGLISH);
    }

    @Property(seed = "1", tries = 300)
    void aBoxStaysAlignedAndCommandsNothingWhateverItHolds(
            @ForAll String text, @ForAll @IntRange(min = 20, max = 100) int width) {
        String box = piped(width)
                .box(
                        Deviation.Band.RED,
                        "合计 " + text,
                        List.of(
                                Map.entry("Observed", text + (ACTS + " 修复合计的舍入，😀e\u0301").repeat(4)),
                                Map.entry(text, "· " + text)));
        assertThat(box.lines().map(Columns::of)).containsOnly(width);
        assertThat(box).doesNotContainPattern("[\\p{Cc}\\u202e&&[^\\n]]");
    }

    @ParameterizedTest
    @CsvSource({
        "abc,3",
        "合计，,6",
        "e\u0301,1",
        "😀,2",
        "🇨🇳,2",
        "👍🏽,2",
        "👩\u200d💻,4",
        "⚠\uFE0F,1",
        "1\uFE0F\u20E3,1",
        "ｱ,1"
    })
    void aLineHoldsOnlyWhatTerminalsAgreeOnTheWidthOf(String text, int columns) {
        String line = Columns.wrap(text, 20).get(0);
        assertThat(Columns.of(line)).isEqualTo(columns);
        assertThat(line).doesNotContainPattern("[\\u200d\\uFE0F\\x{1F3FD}]");
    }

    @Test
    void linesBreakBetweenChineseCharactersAndNeitherInAWordNorBeforePunctuation() {
        assertThat(Columns.wrap("检查通过了，测试 roundsUp 失败", 10)).containsExactly("检查通过", "了，测试", "roundsUp", "失败");
        assertThat(Columns.wrap("· one two three four", 12)).containsExactly("· one two", "  three four");
        assertThat(Columns.wrap("run test/a.test.js now", 16)).containsExactly("run", "test/a.test.js", "now");
        assertThat(Columns.wrap("run test/a.test.js now", 10)).containsExactly("run test/a", ".test.js", "now");
        assertThat(Columns.flow("see /a/very/long/path now", 10)).containsExactly("see", "/a/very/long/path", "now");
    }

    @Test
    void aNarrowBoxKeepsItsWholeTitleAndStacksItsLabels() {
        assertThat(piped(24)
                        .box(
                                Deviation.Band.RED,
                                "Control signal unit:tax/1",
                                List.of(Map.entry("Observed", "1 passed"))))
                .isEqualTo("""
                        ╔═ Control signal ═════╗
                        ║  unit:tax/1          ║
                        ║ Observed             ║
                        ║   1 passed           ║
                        ╚══════════════════════╝""");
    }

    @Test
    void shortLabelsLeaveTheirRoomToTheTextInAWindowOfMiddlingWidth() {
        assertThat(new Style(false, 50, true, Language.CHINESE)
                        .box(Deviation.Band.RED, "a", List.of(Map.entry("Observed", "b"))))
                .contains("║ 观测  b ");
    }

    @Test
    void onlyItsOwnColoursGetPastTheGuard() {
        Style style = new Style(true, 80, true, Language.ENGLISH);
        String line = style.bold("a") + "\u001b[8m\u001b[2J\u0007b";
        assertThat(style.guarded(line)).isEqualTo(style.bold("a") + "\uFFFDb");
        assertThat(piped(80).guarded(line)).isEqualTo("a\uFFFDb");
    }
}
