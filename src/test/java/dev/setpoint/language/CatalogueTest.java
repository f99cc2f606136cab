package dev.setpoint.language;

import org.junit.jupiter.params.provider.CsvSource;
import org.jspecify.annotations.Nullable;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.api.Test;
import static org.assertj.core.api.Assertions.assertThat;
class CatalogueTest {

    static final Catalogue SAMPLE = Catalogue.of(
            """
            none => 无
            {#n} test(s) => {n} 个测试
            {!tests} failed in {=file} => {file} 中有 {tests}失败
            The agent asks: {question} => 智能体提问：{question}
            Look at {place}. => 请查看 {place}。
            Nothing is lost. => 没有丢失任何内容。
            {!a}; {*b} => {a}；{b}
            """
                    .lines());

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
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

    @ParameterizedTest
    @CsvSource({"zh,CHINESE", "zh_CN.UTF-8,CHINESE", "zh-Hans-SG,CHINESE", "en_GB,ENGLISH", "zh_TW.UTF-8,", "zhx,", "C,"})
    void aLocaleNamesALanguage(String name, @Nullable Language language) {
        assertThat(Language.named(name)).isEqualTo(Optional.ofNullable(language));
    }
}
