package dev.setpoint.plan;

import static dev.setpoint.plan.Plans.VALID;
import static dev.setpoint.plan.Plans.adding;
import static dev.setpoint.plan.Plans.changing;
import static dev.setpoint.plan.Plans.unit;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StructureRulesTest {
    static final String CYCLE = ". That is a cycle, so it could never start. Remove one of these links.";

    static void breaks(Plan plan, String rule, String unit, String message) {
        assertThat(Rules.structure(plan)).containsExactly(new Violation(rule, unit, message));
    }

    static Plan api(String changes) {
        return changing(VALID, "api", changes);
    }

    @Test
    void aUsersPlanMayHaveAnyLength() {
        assertThat(Rules.structure(Plan.of(Plans.chain(5000)))).isEmpty();
    }

    @Test
    void aPlanHasAUnit() {
        breaks(Plan.of(List.of()), "no-units", "", "The plan has no units. Add at least one.");
    }

    @Test
    void idsAreSafeAsFileNames() {
        for (String id : List.of("", "a b", "../a", "-a", "a".repeat(65))) {
            breaks(
                    api("{id: '" + id + "'}"),
                    "invalid-id",
                    id,
                    "Unit \"" + id
                            + "\" has an invalid id. Use 1 to 64 letters, digits, dots, hyphens or underscores, starting with a letter or digit.");
        }
        assertThat(Rules.structure(adding(api("{id: '搜索_v1.2-b'}"), unit("a".repeat(64), "{}"))))
                .isEmpty();
    }

    @Test
    void aRepeatedIdIsReportedOnce() {
        breaks(
                adding(VALID, unit("api", "{}"), unit("api", "{}")),
                "repeated-id",
                "api",
                "3 units have the id \"api\". Give each its own.");
    }

    @Test
    void anUnknownDependencyGetsTheNearId() {
        breaks(
                api("{needs: ['Paeg']}"),
                "unknown-dependency",
                "api",
                "Unit \"api\" needs \"Paeg\", but no unit has that id. Did you mean \"page\"?");
        breaks(
                api("{needs: ['apis']}"),
                "unknown-dependency",
                "api",
                "Unit \"api\" needs \"apis\", but no unit has that id. Add that unit, or remove the reference.");
    }

    @Test
    void anUnknownParentGetsTheNearId() {
        breaks(
                api("{parent: 'pages'}"),
                "unknown-parent",
                "api",
                "Unit \"api\" has the parent \"pages\", but no unit has that id. Did you mean \"page\"?");
    }

    @Test
    void aCycleIsNamed() {
        breaks(
                changing(api("{needs: ['page']}"), "page", "{needs: ['api']}"),
                "cycle",
                "api",
                "Unit \"api\" needs \"page\", which needs \"api\"" + CYCLE);
        breaks(api("{needs: ['api']}"), "cycle", "api", "Unit \"api\" needs \"api\"" + CYCLE);
    }

    @Test
    void aCycleMayRunThroughParents() {
        breaks(
                api("{parent: 'page', needs: ['page']}"),
                "cycle",
                "api",
                "Unit \"api\" needs \"page\", which contains \"api\"" + CYCLE);
        breaks(
                changing(api("{parent: 'page'}"), "page", "{needs: ['api']}"),
                "cycle",
                "api",
                "Unit \"api\" is part of \"page\", which needs \"api\"" + CYCLE);
        breaks(
                changing(api("{parent: 'page'}"), "page", "{parent: 'api'}"),
                "cycle",
                "api",
                "Unit \"api\" is part of \"page\", which is part of \"api\"" + CYCLE);
    }

    @Test
    void aLongCycleIsCutShort() {
        List<Subgoal> ring = new ArrayList<>(Plans.chain(5000));
        ring.set(4999, unit("u4999", "{needs: ['u0']}"));
        assertThat(Rules.structure(Plan.of(ring)))
                .singleElement()
                .satisfies(cycle -> assertThat(cycle.message())
                        .endsWith("which needs \"u12\", and so on through 4988 more links" + CYCLE));
    }

    @Test
    void aUnitHasAGoal() {
        breaks(api("{goal: ' '}"), "no-goal", "api", "Unit \"api\" has no goal. Say in `goal` what it must achieve.");
    }

    @Test
    void aLeafHasACriterion() {
        breaks(
                api("{criteria: []}"),
                "no-criterion",
                "api",
                "Unit \"api\" has no criterion. Add an end state that can be verified.");
        assertThat(Rules.structure(changing(api("{criteria: []}"), "page", "{parent: 'api'}")))
                .isEmpty();
    }

    @Test
    void aCheckHasACommand() {
        breaks(
                api("{criteria: [{text: 'It builds', basis: 'check', check: ' '}]}"),
                "no-check",
                "api",
                "Unit \"api\" has no command for the criterion \"It builds\". Put one in `check`, or choose another basis.");
    }

    @ParameterizedTest
    @CsvSource({
        "writes, ../a.js",
        "reads, /srv/app/a.js",
        "forbidden, ~/notes",
        "writes, a/../../b",
        "reads, C:/a.js",
        "writes, ''"
    })
    void pathsStayInside(String field, String path) {
        breaks(
                api("{" + field + ": ['a..b/[...slug].js', '" + path + "']}"),
                "outside-repository",
                "api",
                "Unit \"api\" has \"" + path + "\" in `" + field + "`, which is not a path inside the repository. "
                        + "Write it from the repository's root, such as src/app.js or ./app.js.");
    }

    @Test
    void aPatternIsSimpleEnoughToMatch() {
        String pattern = "?".repeat(21);

        breaks(
                api("{writes: ['" + pattern + "']}"),
                "complex-pattern",
                "api",
                "Unit \"api\" has \"" + pattern
                        + "\" in `writes`. A pattern has at most 4096 characters and 20 wildcards. Use a simpler one.");
    }
}
