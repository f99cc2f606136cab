package dev.setpoint.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.setpoint.control.Halt;
import dev.setpoint.plan.Rubric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RubricFileTest {
    static final String PATH = ".setpoint/rubrics/prose.toml";

    static String sample() throws IOException {
        return Files.readString(Path.of("src/test/resources/rubrics/prose.toml"));
    }

    static List<Rubric> read(Map<String, String> files) throws IOException {
        return RubricFile.all(files.keySet(), path -> Optional.ofNullable(files.get(path)));
    }

    @Test
    void everyPartIsRead() throws IOException {
        Rubric rubric = read(Map.of(PATH, sample(), ".setpoint/rubrics/notes.md", "x", "prose.toml", "x"))
                .get(0);

        assertThat(List.of(rubric.name(), rubric.roles(), rubric.scale(), rubric.pass()))
                .containsExactly("prose", List.of("code-reviewer"), 10.0, 7.0);
        assertThat(rubric.dimensions())
                .containsExactly(
                        new Rubric.Dimension("clarity", "One reading is enough", 70, 0, List.of()),
                        new Rubric.Dimension(
                                "worked examples", "Each claim comes with a command to try", 30, 4, List.of()));
        assertThat(rubric.examples().get(0))
                .isEqualTo(new Rubric.Example(
                        "the terse page", "", "Totals. See code.", List.of(2.0, 1.5), "It explains nothing"));
    }

    @Test
    void asWindowsSavesItItReadsTheSame() throws IOException {
        assertThat(read(Map.of(PATH + ".txt", "\uFEFF" + sample().replace("\n", "\r\n"))))
                .isEqualTo(read(Map.of(PATH, sample())));
    }

    @Test
    void anExampleMayBeAFileOfTheRepository() throws IOException {
        String rubric = sample().replace("text = \"Totals. See code.\"", "file = './docs/old.md'");
        assertThat(read(Map.of(PATH, rubric, "docs/old.md", "Old words"))
                        .get(0)
                        .examples()
                        .get(0)
                        .work())
                .isEqualTo("Old words");
        assertThatThrownBy(() -> read(Map.of(PATH, rubric, "docs/old.md", "PNG\0")))
                .hasMessageContainingAll(PATH + ":19:", "UTF-8 text");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "code-reviewer"            | "code-reveiwer"      | 2  | Did you mean "code-reviewer"?
            ["code-reviewer"]          | []                   | 2  | names no reviewer
            pass = 7                   | # none               | 1  | pass is missing
            pass = 7                   | pass = 70            | 4  | set scale to the best score
            pass = 7                   | pass = 0.7           | 4  | a score such as 7
            pass = 7                   | pass = nan           | 4  | a number without quotes
            pass = 7                   | criteria = 7         | 4  | The keys here are: roles
            pass = 4                   | pass = 11            | 14 | from 0 to 10
            weight = 70                | weight = 70%         | 8  | not valid TOML
            weight = 70                | weight = "70%"       | 8  | or a percent sign
            weight = 70                | weight = 0           | 8  | above 0
            weight = 70                | # none               | 6  | needs a weight
            weight = 70                | wieght = 70          | 8  | Did you mean "weight"?
            "One reading is enough"    | ""                   | 9  | clarity has no description
            name = "worked examples"   | name = "Clarity"     | 12 | already. Rename one
            clarity = 2,               | clarity = 12,        | 20 | a score from 0 to 10 for clarity
            clarity = 2,               | ''                   | 20 | a score from 0 to 10 for clarity
            clarity = 2,               | clarty = 2,          | 20 | Did you mean "clarity"?
            text = "Totals. See code." | file = "missing.md"  | 19 | has no file missing.md
            text = "Totals. See code." | # none               | 17 | either as text
            """)
    void aFaultGetsItsLineAndItsFix(String good, String bad, int line, String fix) {
        assertThatThrownBy(() -> read(Map.of(PATH, sample().replace(good, bad))))
                .isInstanceOf(Halt.class)
                .hasMessageStartingWith(PATH + ":" + line + ": ")
                .hasMessageContaining(fix);
    }

    @Test
    void onlyTheRubricsOfOneReviewerMustNotShareADimension() throws IOException {
        String other = ".setpoint/rubrics/tone.toml";
        assertThat(read(Map.of(PATH, sample(), other, sample().replace("code-reviewer", "test-reviewer"))))
                .hasSize(2);
        assertThatThrownBy(() -> read(Map.of(PATH, sample(), other, sample())))
                .hasMessageContainingAll(other + ":7:", "the rubric prose");
    }

    @Test
    void theManualsRubricIsValid() throws IOException {
        String page = Files.readString(Path.of("docs/rubrics.md"));
        String toml = page.substring(page.indexOf("```toml") + 7, page.indexOf("\n```\n", page.indexOf("```toml")));
        assertThat(read(Map.of(PATH, toml, "docs/api/orders.md", "Orders"))
                        .get(0)
                        .examples())
                .hasSize(2);
    }
}
