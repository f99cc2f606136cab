package dev.setpoint.service;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Fixes #1",
                "CLOSED: acme/shop#22",
                "it resolves\nhttps://github.com/acme/shop/issues/3",
                "**fix** GH-4",
                "(@octocat)",
                "@acme/team"
            })
    void whatGitHubActsOnIsBrokenInvisibly(String text) {
        assertThat(Markdown.inert(text)).containsOnlyOnce("\u200B");
        assertThat(Markdown.inert(text).replace("\u200B", "")).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"fix the rounding", "prefix #1", "see #12", "me@example.com", "`a` \"b\" $(c)"})
    void everythingElseIsLeftAsTyped(String text) {
        assertThat(Markdown.inert(text)).isEqualTo(text);
    }
}
