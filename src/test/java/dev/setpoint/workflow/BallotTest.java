package dev.setpoint.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.agent.Answer;
import dev.setpoint.brief.Schemas;
import dev.setpoint.control.Usage;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Plan;
import dev.setpoint.plan.Rubric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BallotTest {
    static final List<Rubric> RUBRICS = List.of(new Rubric(
            "prose",
            "",
            List.of("code-reviewer"),
            10,
            7,
            List.of(new Rubric.Dimension("plain words", "", 1, 0, List.of())),
            List.of()));

    static Optional<Ballot> read(String text, List<Rubric> rubrics) {
        return Ballot.in(new Answer(Answer.Ending.DONE, text.replace('`', '"'), Usage.NONE), rubrics);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            approve | {`dimension`:`plain words`,`score`:7}                                        | true
            approve | {`dimension`:`Plain_Words`,`score`:10},{`dimension`:`other`,`score`:99}      | true
            approve | {`dimension`:`plain words`,`score`:6.9}                                      | false
            reject  | {`dimension`:`plain words`,`score`:10}                                       | false
            approve | ''                                                                           |
            reject  | {`dimension`:`other`,`score`:1}                                              |
            approve | {`dimension`:`plain words`,`score`:10.1}                                     |
            approve | {`dimension`:`plain words`,`score`:-1}                                       |
            approve | {`dimension`:`plain words`,`score`:1e999}                                    |
            approve | {`dimension`:`plain words`,`score`:`high`}                                   |
            approve | {`dimension`:`plain words`,`score`:null}                                     |
            approve | {`dimension`:`plain words`,`score`:9},{`dimension`:`plain words`,`score`:2}  |
            """)
    void codeDecidesAndAnAnswerWithoutEveryScoreIsNone(String word, String scores, @Nullable Boolean passes) {
        assertThat(read("{`verdict`:`" + word + "`,`findings`:[],`scores`:[" + scores + "]}", RUBRICS)
                        .map(Ballot::passes))
                .isEqualTo(Optional.ofNullable(passes));
    }

    @Test
    void withNoRubricTheLeastAnswerWillDoAndSoWillOneFullOfNulls() {
        for (String more : List.of("", ",`file`:null,`line`:null,`reproduce`:null")) {
            assertThat(read("{`verdict`:`reject`,`findings`:[{`message`:`no`" + more + "}]}", List.of())
                            .orElseThrow()
                            .points())
                    .containsExactly(new Ballot.Point("no", "", 0, ""));
        }
    }

    @Test
    void anAnswerThatNestsWithoutEndGoesBack() {
        Answer answer =
                new Answer(Answer.Ending.DONE, "{\"units\":" + "[".repeat(990) + "]".repeat(990) + "}", Usage.NONE);

        assertThat(Reply.of(answer, "planner", "units", Plan.class).faults())
                .singleElement()
                .asString()
                .contains("no JSON object");
    }

    @Test
    void aShortfallIsTheSameFailureUntilItsScoreMoves() {
        BiFunction<Integer, String, String> fingerprint = (score, reason) -> read(
                        "{`verdict`:`approve`,`findings`:[],`scores`:[{`dimension`:`plain words`,`score`:" + score
                                + ",`reason`:`" + reason + "`}]}",
                        RUBRICS)
                .orElseThrow()
                .shortfalls("")
                .get(0)
                .fingerprint();
        assertThat(fingerprint.apply(4, "wordy"))
                .isEqualTo(fingerprint.apply(4, "too long"))
                .isNotEqualTo(fingerprint.apply(5, "wordy"));
    }

    @Test
    void theSchemaIsStrictAtEveryLevel() {
        List<JsonNode> objects =
                new ArrayList<>(List.of(Json.lenient(Schemas.of("app-reviewer").orElseThrow())));
        objects.addAll(objects.get(0).findValues("items"));
        assertThat(objects).hasSize(3).allSatisfy(object -> {
            assertThat(object.path("additionalProperties").asText()).isEqualTo("false");
            assertThat(object.path("required").valueStream().map(JsonNode::asText))
                    .containsExactlyElementsOf(object.path("properties").properties().stream()
                            .map(Map.Entry::getKey)
                            .toList());
        });
    }

    @Test
    void aVerdictIsFoundAfterAnyAmountOfJsonAndOneThatContradictsItIsNeverMissed() {
        String approval = "{`verdict`:`approve`,`findings`:[]}";
        String rejection = "{`answer`:{`verdict`:`reject`}}";
        String quoted = " It prints {`id`: 1}.".repeat(1000);

        assertThat(read(quoted + approval, List.of())).isPresent();
        assertThat(read(quoted + rejection, List.of())).isPresent();
        assertThat(read(approval + quoted + rejection, List.of())).isEmpty();
        assertThat(read(approval + " {`id`: oops".repeat(200), List.of())).isPresent();
        assertThat(read(approval + "{`a`:".repeat(100_000) + rejection, List.of()))
                .isEmpty();
    }
}
