package dev.setpoint.language;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.control.Outcome;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogueTest {

    /** Where the code puts a sentence together from pieces. */
    static final String SEAMS =
            "expectations changed, reviewer agreed, reviewer ruled, evaluator did, evaluator tried, under other, "
                    + "errors outside, terminal inside, opened from, script inside, none removed, findings must, finding must, "
                    + "questions is, question is, reviewer objects, none added, added in, units for, finding and, lines run, "
                    + "line run, monorepo of, risk in";

    static final Catalogue SAMPLE = Catalogue.of("""
            none => 无
            {#n} test(s) => {n} 个测试
            {!tests} failed in {=file} => {file} 中有 {tests}失败
            The agent asks: {question} => 智能体提问：{question}
            Look at {place}. => 请查看 {place}。
            Nothing is lost. => 没有丢失任何内容。
            {!a}; {*b} => {a}；{b}
            """.lines());

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            None                            | 无
            1 test                          | 1 个测试
            1,200 tests failed in a.py      | a.py 中有 1,200 个测试失败
            many tests failed in a.py       | many tests failed in a.py
            2 tests failed in two words     | 2 tests failed in two words
            The agent asks: none            | 智能体提问：none
            The agent asks: $1 {n} \\       | 智能体提问：$1 {n} \\
            Look at a. b. Nothing is lost.  | 请查看 a. b。没有丢失任何内容。
            Nothing is lost. Who knows?     | 没有丢失任何内容。Who knows?
            none; 2 tests; mine             | 无；2 个测试；mine
            """)
    void wordingIsTranslatedAndWhatItQuotesIsKept(String english, String chinese) {
        assertThat(SAMPLE.translate(english)).isEqualTo(chinese);
    }

    @Test
    void linesKeepTheirIndentation() {
        assertThat(SAMPLE.translate("none\n\n  2 tests \nmine")).isEqualTo("无\n\n  2 个测试 \nmine");
    }

    @Test
    void aLineMadeOfSeparatorsIsGivenUpOn() {
        String line = "a; b. c, d: (e) · ".repeat(200).strip();
        assertThat(Language.CHINESE.translate(line)).isEqualTo(line);
    }

    @Test
    void everyTranslationHasTheSlotsOfItsEnglish() {
        assertThat(Language.Chinese.CATALOGUE.phrases()).isNotEmpty().allSatisfy(phrase -> {
            assertThat(Phrase.SLOT.matcher(phrase.translation()).results().map(slot -> slot.group(1) + slot.group(2)))
                    .as(phrase.toString())
                    .doesNotHaveDuplicates()
                    .containsExactlyInAnyOrderElementsOf(
                            phrase.slots().stream().map(Phrase.Slot::name).toList());
            assertThat(phrase.weight()).as(phrase.toString()).isPositive();
        });
    }

    @Test
    void everyOutcomeAndReasonHasAChineseName() {
        assertThat(Stream.<Enum<?>>concat(Stream.of(Outcome.values()), Stream.of(Reason.values()))
                        .map(Words::label))
                .allMatch(label -> Language.CHINESE.translate(label).matches(".*\\p{IsHan}.*"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Risk: the flag was removed                             | 风险：the flag was removed
            failing: colours (a.js:3): expected: red, actual: none | 失败：colours (a.js:3): expected: red, actual: none
            regression: adds (a.js:3): it is now skipped           | 回归：adds (a.js:3)：它现在被跳过了
            3 attempts did not converge. Blocked by x: timed out   | 3 次尝试后仍未收敛。阻碍：x: timed out
            The budget of $0.50 is spent.                          | 预算（$0.50）已用完。
            Temporal doesn't answer. The run waits for it, for up to 5m 0s. | Temporal 没有应答。运行将等待，最多 5 分 0 秒。
            No worker with an agent answers on the task queue q/agent.      | 任务队列 q/agent 上没有具备 智能体 的工作节点应答。
            waiting (needs-approval)                               | 等待中（需要批准）
            """)
    void theRealCatalogueTellsItsOwnWordsFromOthers(String english, String chinese) {
        assertThat(Language.CHINESE.translate(english)).isEqualTo(chinese);
    }

    /** A message that is reworded would otherwise turn English unnoticed.  */
    @Test
    void theEnglishOfEveryPhraseIsStillInTheCode() throws IOException {
        StringBuilder code = new StringBuilder();
        try (Stream<Path> core = Files.walk(Path.of("src/main"));
                Stream<Path> module = Files.walk(Path.of("temporal/src/main"))) {
            for (Path file : Stream.concat(core, module)
                    .filter(path -> path.toString().matches(".*\\.(java|js)"))
                    .toList()) {
                code.append(Files.readString(file));
            }
        }
        Set<String> written =
                pairs(code.toString().replaceAll("\"\\s*\\+\\s*\"|\\\\n", " ")).collect(toSet());
        assertThat(Language.Chinese.CATALOGUE.phrases().stream()
                        .flatMap(phrase -> phrase.words().stream())
                        .flatMap(CatalogueTest::pairs)
                        .filter(pair -> !written.contains(pair))
                        .distinct())
                .as("pairs of words that the code doesn't have")
                .isSubsetOf(pairs(SEAMS).toList());
    }

    static Stream<String> pairs(String text) {
        return Pattern.compile("\\b(?=([a-z]+ [a-z]+))")
                .matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(pair -> pair.group(1).replaceFirst("s$", ""));
    }

    @ParameterizedTest
    @CsvSource({"zh,CHINESE", "zh_CN.UTF-8,CHINESE", "zh-Hans-SG,CHINESE", "en_GB,ENGLISH", "zh_TW.UTF-8,", "zhx,", "C,"
    })
    void aLocaleNamesALanguage(String name, @Nullable Language language) {
        assertThat(Language.named(name)).isEqualTo(Optional.ofNullable(language));
    }
}
