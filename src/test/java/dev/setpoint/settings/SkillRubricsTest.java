package dev.setpoint.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.setpoint.plan.Rubric;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class SkillRubricsTest {
    static List<String> weights(String skill, boolean designSystem) throws IOException {
        return SkillRubrics.beside(List.of(), List.of(skill), designSystem).get(0).dimensions().stream()
                .map(dimension -> dimension.name() + " " + Rubric.spell(dimension.weight()))
                .toList();
    }

    @Test
    void eachSkillHasARubricAndTheyCanAllApplyAtOnce() throws IOException {
        assertThat(SkillRubrics.beside(List.of(), SkillRubrics.SKILLS, true))
                .extracting(Rubric::name)
                .isEqualTo(SkillRubrics.SKILLS);
        assertThat(weights("frontend-design", false))
                .containsExactly("design quality 30", "originality 30", "craft 20", "usability 20");
        assertThat(weights("frontend-design", true))
                .containsExactly("consistency 30", "originality 30", "responsive 20", "interaction 20");
        assertThat(weights("e2e-test", false)).containsExactly("core paths 40", "three states 30", "assertions 30");
    }

    static List<String> names(String name, String dimension) throws IOException {
        Rubric own = new Rubric(
                name,
                "",
                List.of("app-reviewer"),
                10,
                7,
                List.of(new Rubric.Dimension(dimension, "Ours", 1, 0, List.of())),
                List.of());
        return SkillRubrics.beside(List.of(own), List.of("frontend-design"), false).stream()
                .map(rubric -> rubric.name() + " " + rubric.dimensions().size())
                .toList();
    }

    @Test
    void aProjectsRubricReplacesOneOfItsNameOrDimensionAndAddsToAnyOther() throws IOException {
        assertThat(names("frontend-design", "voice")).containsExactly("frontend-design 1");
        assertThat(names("ours", "Craft")).containsExactly("ours 1");
        assertThat(names("ours", "voice")).containsExactly("ours 1", "frontend-design 4");
    }

    @Test
    void aMisspeltSkillIsNamed() {
        assertThatThrownBy(() -> weights("e2e-tests", false))
                .hasMessageContaining("\"e2e-tests\"")
                .hasMessageContaining("mean \"e2e-test\"");
    }
}
