package dev.setpoint.e2e;

import static dev.setpoint.e2e.McpClient.error;
import static dev.setpoint.e2e.McpClient.text;
import static dev.setpoint.e2e.McpIT.reason;
import static dev.setpoint.e2e.McpIT.state;
import static dev.setpoint.e2e.Team.GOAL;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the skills ask of the MCP server, with a script as the host and as its helpers. */
class SkillsIT {
    World world;
    Team team;
    McpClient client;
    /** Each step taken: its role, whether a helper took it, and the active modes with their phases. */
    final List<String> steps = new ArrayList<>();

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = Team.shop(new World(folder));
        team = new Team(world);
        client = new McpClient(world);
    }

    @AfterEach
    void tearDown() throws IOException {
        client.close();
    }

    JsonNode call(String tool, Object... arguments) throws IOException {
        Map<Object, Object> named = new HashMap<>();
        for (int i = 0; i < arguments.length; i += 2) {
            named.put(arguments[i], arguments[i + 1]);
        }
        return client.call(tool, named);
    }

    JsonNode mode(String name) throws IOException {
        return state(client, "state_read", Map.of("mode", name));
    }

    /** Hands each step's answer to {@code tool}, until there is no step or it is {@code until}'s. */
    JsonNode take(JsonNode first, String tool, String until) throws IOException {
        JsonNode result = first;
        while (reason(result).equals("host-turn")
                && !result.at("/structuredContent/step/role").asText().equals(until)) {
            JsonNode step = result.at("/structuredContent/step");
            boolean helper = step.path("helper").asBoolean();
            assertThat(text(result).contains("Never review your own work")).isEqualTo(helper);
            steps.add(step.path("role").asText() + (helper ? " (helper)" : "") + ":"
                    + state(client, "state_get_status", Map.of()).path("statuses").properties().stream()
                            .filter(mode -> mode.getValue().path("active").asBoolean())
                            .map(mode -> " " + mode.getKey() + "="
                                    + mode.getValue().path("phase").asText())
                            .collect(joining()));
            assertThat(steps).hasSizeLessThan(30);
            Disk.write(world.home.resolve("brief"), step.path("brief").asText());
            result = call(
                    tool,
                    "answer",
                    world.sh("SETPOINT_ROLE=%s SETPOINT_UNIT=%s SETPOINT_ATTEMPT=%s %s < ~/brief"
                            .formatted(
                                    step.path("role").asText(),
                                    step.path("unit").asText(),
                                    step.path("attempt"),
                                    team.command())));
        }
        return result;
    }

    @Slow
    @Test
    void autopilotGoesFromAnIdeaToThreeApprovalsAndItsStateFollowsIt() throws IOException {
        team.on("interviewer/*/2", Team.says(Idea.scores(0.9)))
                .planning(Team.decided(Team.plan("tax")))
                .doing("tax");
        JsonNode started = call("start", "goal", GOAL, "workflow", "autopilot");
        assertThat(text(started)).contains("WHAT TO DO", "your task list");
        assertThat(text(take(started, "submit", "")))
                .contains("Which rate?", "Never answer for them")
                .doesNotContain("Until this run ends");

        JsonNode validating = take(call("answer", "text", "A tenth."), "submit", "security-reviewer");
        text(call(
                "state_write",
                "mode",
                "autopilot",
                "active",
                false,
                "current_phase",
                "complete",
                "state",
                Map.of("mine", 1)));
        JsonNode live = mode("autopilot");
        assertThat(live.path("current_phase").asText()).isEqualTo("validation");
        assertThat(live.path("mine").asInt()).isOne();
        assertThat(Path.of(live.path("context_snapshot_path").asText()))
                .content()
                .contains(GOAL);
        assertThat(Instant.parse(mode("ralph").path("completed_at").asText()))
                .isAfter(Instant.parse(live.path("started_at").asText()));
        assertThat(text(call("state_clear", "mode", "autopilot"))).contains("until it converges");

        assertThat(text(take(validating, "submit", ""))).contains("CONVERGED", "self-attested", "[completed] tax");
        assertThat(steps)
                .containsExactly(
                        "interviewer: autopilot=expansion",
                        "interviewer: autopilot=expansion",
                        "analyst: autopilot=expansion",
                        "architect: autopilot=expansion",
                        "planner: autopilot=planning ralplan=planning",
                        "architecture-reviewer (helper): autopilot=planning ralplan=planning",
                        "plan-reviewer (helper): autopilot=planning ralplan=planning",
                        "qa: autopilot=execution ralph=executing ultrawork=execution",
                        "test-reviewer (helper): autopilot=execution ralph=executing ultrawork=execution",
                        "executor: autopilot=execution ralph=executing ultrawork=execution",
                        "architecture-reviewer (helper): autopilot=validation",
                        "security-reviewer (helper): autopilot=validation",
                        "code-reviewer (helper): autopilot=validation");
        assertThat(text(call("state_get_status"))).isEqualTo("{\"statuses\":{}}");
    }

    @Test
    void aReviewGoesToThreeHelpersInTurnAndAfterAFixToAllAgain() throws IOException {
        team.on(
                        "security-reviewer/*",
                        "if [ -f safe.txt ]; then " + Team.APPROVE + "; else " + Team.rejects("it is unsafe") + "; fi")
                .on("executor/*", "told 'it is unsafe' && touch safe.txt")
                .doing();
        List<String> panel =
                List.of("architecture-reviewer (helper):", "security-reviewer (helper):", "code-reviewer (helper):");
        world.file("src/more.js", "exports.more = 1;\n").commit();
        assertThat(error(call("start", "stage", "review"))).contains("Nothing has changed");

        JsonNode judged = take(call("start", "stage", "review", "base", "HEAD~"), "submit", "");
        assertThat(reason(judged)).isEqualTo("rejected");
        assertThat(text(judged)).contains("it is unsafe", "Mend nothing");
        assertThat(steps).isEqualTo(panel);

        steps.clear();
        assertThat(reason(take(call("start", "stage", "review", "base", "HEAD~", "fix", true), "submit", "")))
                .isEqualTo("checks-pass");
        assertThat(steps).hasSize(7).startsWith(panel.toArray(String[]::new)).endsWith(panel.toArray(String[]::new));
    }

    @Slow
    @Test
    void theReadOnlyToolInterviewsAgreesOnAPlanAndReviewsOne() throws IOException {
        team.on("interviewer/*/2", Team.says(Idea.scores(0.9)))
                .planning(Team.decided(Team.plan("tax")))
                .doing();
        assertThat(text(take(call("plan", "stage", "interview", "goal", GOAL, "depth", "deep"), "plan", "")))
                .contains("of at most 20", "as `reply`");
        assertThat(reason(take(call("plan", "reply", "A tenth."), "plan", ""))).isEqualTo("specified");

        JsonNode planner = call("plan", "stage", "consensus", "goal", GOAL);
        assertThat(text(planner)).as("the interview is built on").contains("A tenth.");
        assertThat(reason(take(planner, "plan", ""))).isEqualTo("plan-ready");
        assertThat(error(call("plan", "reply", "Go on."))).contains("goal");
        assertThat(text(call("state_list_active"))).contains("[\"ralplan\"]");
        assertThat(text(call("start", "goal", GOAL, "workflow", "autopilot"))).contains("YOUR STEP  qa");
        assertThat(text(call("state_list_active"))).contains("[\"autopilot\",\"ralph\",\"ultrawork\"]");

        Disk.write(world.home.resolve("mine.md"), "Add one function.");
        JsonNode critic = call("plan", "review", "../mine.md");
        assertThat(text(critic)).contains("Add one function.");
        assertThat(reason(take(critic, "plan", ""))).isEqualTo("approved");
        assertThat(text(call("plan", "goal", "add a fee", "deliberate", true, "spec", "../mine.md")))
                .contains("with its `premortem`", "Add one function.");
        assertThat(world.sh("git status --porcelain")).isEmpty();
    }

    @Slow
    @Test
    void ralphUltraworkAndUltraqaAreRunsOfTheirOwn() throws IOException {
        team.planning(Team.decided(Team.plan("tax"))).doing("tax");
        assertThat(reason(take(call("start", "goal", GOAL, "workflow", "team"), "submit", "")))
                .isEqualTo("checks-pass");
        assertThat(steps).endsWith("architecture-reviewer (helper): ralph=verifying team=validation");

        text(call("start", "goal", "add a fee", "workflow", "full"));
        assertThat(text(call("state_list_active"))).contains("[\"ultrawork\"]");

        world.file("src/totals.js", "exports.total = Math.floor;\n");
        assertThat(error(call("start", "stage", "qa", "goal", "mend it"))).contains("Leave out goal");
        assertThat(text(call("start", "stage", "qa", "fix", false))).contains("rounds up", "[in_progress] qa");
        assertThat(mode("ultraqa").path("current_phase").asText()).isEqualTo("qa");
        text(call("cancel"));
        assertThat(mode("ultraqa").toString()).contains("\"active\":false", "\"cancelled\"", "\"completed_at\":\"2");
        text(call("resume"));
        world.sh(Samples.FIX_NODE);
        assertThat(text(call("submit", "answer", "Rounded."))).contains("CONVERGED", "[completed] qa");
        assertThat(mode("ultraqa").path("exists").asBoolean(true)).isFalse();
    }
}
