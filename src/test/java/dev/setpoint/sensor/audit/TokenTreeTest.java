package dev.setpoint.sensor.audit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.setpoint.sensor.audit.DesignTokens.Token;
import java.io.IOException;
import java.util.Collections;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenTreeTest {

    @Test
    void aliasesCrossFilesAndCommentsAndAByteOrderMarkAreNoTrouble() throws IOException {
        TokenTree tree = new TokenTree();
        tree.add(
                "a.json",
                "\uFEFF{\"gap\": {\"$type\": \"dimension\", \"card\": {\"$value\": \"{base.unit}\"},}} // ours");
        tree.add(
                "b.json",
                "{\"base\": {\"unit\": {\"$value\": {\"value\": 4, \"unit\": \"px\"}}}, \"spacing\": [8, 12]}");

        assertThat(tree.tokens())
                .containsExactly(
                        new Token("gap.card", "dimension", "4px"),
                        new Token("base.unit", "", "4px"),
                        new Token("spacing", "", "8"),
                        new Token("spacing", "", "12"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a": {"value": "{b}"}}                        | a refers to {b}, which is no token
            {"a": {"value": "{b}"}, "b": {"value": "{a}"}} | in a circle
            {"a": 1} {"b": 2}                              | tokens.json:1
            ''                                             | it holds no JSON object
            """)
    void aMalformedFileIsNamedWithTheCause(String text, String cause) {
        assertThatThrownBy(() -> {
                    TokenTree tree = new TokenTree();
                    tree.add("tokens.json", text);
                    tree.tokens();
                })
                .hasMessageContainingAll("tokens.json", cause);
    }

    @Test
    void neitherNestingNorAliasesMayGrowWithoutEnd() {
        aMalformedFileIsNamedWithTheCause("[".repeat(101) + "]".repeat(101), "nests over 100 levels");
        aMalformedFileIsNamedWithTheCause(
                IntStream.range(0, 15)
                        .mapToObj(i -> "\"t" + i + "\": " + Collections.nCopies(9, "\"{t" + (i + 1) + "}\""))
                        .collect(joining(",", "{", ", \"t15\": []}")),
                "over 500000 values");
    }
}
