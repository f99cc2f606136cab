package dev.setpoint.install;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.settings.SkillRubrics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

/** What an agent's client reads in each skill that is installed. */
class SkillFilesTest {
    static String text(String skill) throws IOException {
        return Files.readString(Path.of("skills", skill, "SKILL.md"));
    }

    static JsonNode frontMatter(String skill) throws IOException {
        return Json.tree(new Yaml().load(text(skill).split("(?m)^---$", -1)[1]));
    }

    @Test
    void eachIsNamedAndDescribedAndOnlyTheUserInvokesEngcybAndPlan() throws IOException {
        List<String> skills = Disk.list(Path.of("skills")).stream()
                .map(folder -> folder.getFileName().toString())
                .toList();

        assertThat(skills).containsAll(SkillRubrics.SKILLS).hasSize(16);
        for (String skill : skills) {
            JsonNode front = frontMatter(skill);
            assertThat(front.path("name").asText()).isEqualTo(skill);
            assertThat(front.path("description").asText()).isNotBlank();
            assertThat(front.path("argument-hint").isTextual()).as(skill).isTrue();
            assertThat(front.path("disable-model-invocation").asBoolean())
                    .as(skill)
                    .isEqualTo(skill.matches("engcyb|plan"));
        }
        assertThat(frontMatter("engcyb").path("user-invocable").asBoolean()).isTrue();
        assertThat(frontMatter("engcyb").path("allowed-tools").asText()).contains("TodoWrite", "mcp__setpoint");
    }

    @Test
    void thePhrasesThatCallASkillAreInItsDescription() throws IOException {
        assertThat(frontMatter("autopilot").path("description").asText()).contains("build me", "全自动");
        assertThat(frontMatter("cancel").path("description").asText()).contains("stop", "abort", "取消");
    }

    @ParameterizedTest
    @ValueSource(strings = {"frontend-design", "component-gen"})
    void whatMakesAnInterfaceReadsTheProjectsConstraints(String skill) throws IOException {
        assertThat(text(skill)).contains("design-tokens.json", "tsconfig.json", "ESLint", "library's docs");
    }
}
