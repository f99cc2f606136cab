package dev.setpoint.settings;

import dev.setpoint.brief.Template;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.plan.Rubric;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** The rubrics that come with Setpoint. Each is written once, as the TOML block that opens its skill. */
public final class SkillRubrics {
    public static final String DESIGN = "frontend-design";
    public static final List<String> SKILLS =
            List.of(DESIGN, "component-gen", "e2e-test", "code-review", "a11y-audit", "perf-audit", "i18n-check");

    private static final Pattern BLOCK = Pattern.compile("(?s)```toml\\R(.*?)```");

    private SkillRubrics() {}

    /** The project's {@code own} rubrics, and those of {@code skills} that none of them replaces by its name or a dimension's. */
    public static List<Rubric> beside(List<Rubric> own, List<String> skills, boolean designSystem) throws IOException {
        List<Rubric> all = new ArrayList<>(own);
        for (String skill : skills) {
            if (!SKILLS.contains(skill)) {
                throw Reason.SETTINGS.halt("skills: there is no skill called \"" + Words.line(skill, 80) + "\". "
                        + UserFile.suggestion(skill, "skills", SKILLS));
            }
            String path = "skills/" + skill + "/SKILL.md";
            List<String> blocks = BLOCK.matcher(Template.resource(path))
                    .results()
                    .map(block -> block.group(1))
                    .toList();
            Rubric rubric = RubricFile.of(skill, new UserFile(path, blocks.get(designSystem ? blocks.size() - 1 : 0)));
            if (all.stream().noneMatch(other -> other.name().equals(skill) || clash(other, rubric))) {
                all.add(rubric);
            }
        }
        return List.copyOf(all);
    }

    private static boolean clash(Rubric one, Rubric other) {
        return !Collections.disjoint(one.roles(), other.roles()) && !Collections.disjoint(keys(one), keys(other));
    }

    private static List<String> keys(Rubric rubric) {
        return rubric.dimensions().stream()
                .map(dimension -> Rubric.key(dimension.name()))
                .toList();
    }
}
