package dev.setpoint.plan;

import static dev.setpoint.plan.Plans.GOAL;
import static dev.setpoint.plan.Plans.VALID;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Json;
import dev.setpoint.settings.Settings;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

class TaskCardTest {
    static String card(Plan plan, List<TaskCard.Role> roles, List<String> evidence) {
        Subgoal leaf = plan.units().get(0);
        return TaskCard.yaml(
                plan,
                leaf,
                Handoff.of(GOAL + " Show 50.", plan, leaf),
                Settings.none().limits(),
                roles,
                evidence);
    }

    static JsonNode parsed(String yaml) {
        return Json.tree(new Yaml().load(yaml));
    }

    @Test
    void theCardHasEveryKey() {
        Plan plan = Plans.changing(
                VALID,
                "api",
                "{reads: ['src/api.js:1-9'], topics: ['http'], steps: ['a', 'b'], demand: {sources: 2, items: 3, decisions: 2}}");
        TaskCard.Role executor = new TaskCard.Role(
                "executor",
                List.of("src/api.js"),
                List.of("**"),
                List.of(),
                "briefs/api.md",
                "It alone writes code",
                "the rules",
                "system");
        assertThat(parsed(card(plan, List.of(executor), List.of("db landed")))).isEqualTo(parsed("""
                unit_decomposition:
                  capacity_estimate: {V_D_est: 12, available_V_R: 60, constraints: 1, topics: 1, steps: 2}
                  decomposable_check:
                    context_available: pass
                    output_verifiable: pass
                    dependencies_explicit: pass
                    more_reliable_than_one_agent: pass
                    worth_the_coordination: pass
                  unit_boundary: {unit_id: api, child_unit_or_subagent: subagent, adds_state: false}
                context_injection:
                  per_role:
                    - role: executor
                      must_read: [src/api.js]
                      may_read: ['**']
                      forbidden_read: []
                      distilled_pkg_path: briefs/api.md
                      why_different_from_other_roles: It alone writes code
                      put_first: the rules
                      level: system
                  independence_grounds: source_class
                entropy_management:
                  handoff_summary:
                    included_sources: ['the goal, whole', 'src/api.js:1-9']
                    prior_evidence: [db landed]
                    locators: ['R1: Users can be searched (from the goal: "user search")']
                  kraft_budget: {sum: 0.125, flagged: false}
                  regeneration: {fell_back_to_source: false, restated: [], dropped: []}
                  equivocation_check: {lost: ['50'], invented: []}
                """));
    }

    @Test
    void whatDiscoversIsAChildUnit() {
        assertThat(card(Plans.changing(VALID, "api", "{discovers: true}"), List.of(), List.of()))
                .contains("child_unit_or_subagent: child_unit", "adds_state: true", "per_role: []");
    }

    @Test
    void theJudgedTestsAreThePlannersOrPassedByTheUser() {
        assertThat(card(Plans.with(VALID, "{split: {moreReliable: '', worthCoordination: ''}}"), List.of(), List.of()))
                .contains("more_reliable_than_one_agent: fail", "worth_the_coordination: fail");
        assertThat(card(Plan.of(Plans.chain(2)), List.of(), List.of()))
                .contains("more_reliable_than_one_agent: pass", "worth_the_coordination: pass");
    }

    @Test
    void anyTextStaysText() {
        String everyCharacter =
                IntStream.range(0, 0x10000).mapToObj(c -> (char) c + " ").collect(joining());
        List<String> texts =
                List.of("", "no", "1.0", "a: b #c", "\"'\\", "- a\n---\nb: &c *d", "搜索 😀", everyCharacter);
        String stored = new String(card(VALID, List.of(), texts).getBytes(UTF_8), UTF_8);
        assertThat(parsed(stored).at("/entropy_management/handoff_summary/prior_evidence"))
                .isEqualTo(Json.tree(texts));
    }
}
