package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.e2e.ModelServer.Command;
import dev.setpoint.e2e.ModelServer.Say;
import dev.setpoint.e2e.ModelServer.Use;
import dev.setpoint.e2e.ModelServer.Write;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.service.Build;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real Claude Code and Codex as hosts, with Setpoint installed in them, against a scripted model. */
class InstalledClientsIT {
    static final String GOAL = "fix the rounding in totals";

    World world;
    ModelServer model;
    /** What the client puts before the name of one of Setpoint's tools. */
    String server = "mcp__setpoint__";

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = Samples.node(new World(folder)).commit();
        model = new ModelServer();
    }

    @AfterEach
    void tearDown() {
        model.close();
    }

    /** Installs Setpoint in the host, and holds one session in which the user invokes the skill. */
    Result session(String host, String options) throws IOException {
        return session(host, "engcyb " + GOAL, options);
    }

    Result session(String host, String skill, String options) throws IOException {
        String client = host.split(" ", -1)[0];
        String program = Shell.quote(model.connect(world, client).toString());
        boolean plugin = host.endsWith("plugin");
        if (!plugin) {
            world.setpoint(("install " + host).split(" ", -1)).succeeds();
        }
        String command = client.equals("codex")
                ? " exec --trust --dangerously-bypass-hook-trust --dangerously-bypass-approvals-and-sandbox "
                        + Shell.quote("$" + skill)
                : " -p " + Shell.quote((plugin ? "/setpoint:" : "/") + skill)
                        + " --output-format stream-json --verbose --allowedTools Bash,Write"
                        + (plugin ? " --plugin-dir " + Shell.quote(Tools.PROJECT.toString()) : "");
        return world.start(List.of("/bin/sh", "-c", program + command + " " + options + " </dev/null"))
                .finish()
                .succeeds();
    }

    Use use(String tool, Map<String, Object> arguments) {
        return new Use(server + tool, arguments);
    }

    /** What the model had been told by the time it was asked for this reply, counted from 0. */
    String heard(int reply) {
        return model.requests.get(reply);
    }

    @Test
    void theRepositoryIsAValidPlugin() throws IOException {
        Result result = world.start(List.of(
                        model.connect(world, "claude").toString(),
                        "plugin",
                        "validate",
                        "--strict",
                        Tools.PROJECT.toString()))
                .finish();

        assertThat(result.succeeds().out())
                .contains("setpoint:engcyb", "setpoint:cancel", "hooks: Stop", "mcpServers: setpoint");
        assertThat(Json.lenient(Disk.text(Tools.PROJECT.resolve(".claude-plugin/plugin.json")))
                        .path("version")
                        .asText())
                .isEqualTo(Build.current().version());
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"claude", "claude --project", "claude plugin", "codex", "codex --project"})
    void theSkillsToolsAndHooksAreThereAndWithNoRunTheHostIsFree(String host) throws IOException {
        server = host.endsWith("plugin") ? "mcp__plugin_setpoint_setpoint__" : server;
        model.play(
                use("check", Map.of()),
                new Write(world.repo.resolve("notes.txt"), "hello"),
                new Command("setpoint approve"),
                new Say("Done."));

        session(host, "");

        assertThat(heard(0))
                .contains("take up the run in progress", GOAL)
                .doesNotContain("Plan a goal with Setpoint", "/plan/SKILL.md");
        for (String skill :
                List.of("autopilot", "deep-interview", "ralplan", "ralph", "ultrawork", "ultraqa", "cancel")) {
            assertThat(heard(0))
                    .containsPattern(
                            "- (setpoint:)?" + skill + (host.startsWith("codex") ? ": " : ": [^\\\\]+Use when"));
        }
        assertThat(heard(1)).contains("rounds up", "during a run, the cancel skill");
        assertThat(world.read("notes.txt")).isEqualTo("hello\n");
        assertThat(heard(3)).contains("Show them the old expectation").doesNotContain("╔");
        assertThat(model.requests).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude", "claude plugin", "codex"})
    void aPrematureDoneIsSentBackAndTheRunConverges(String host) throws IOException {
        server = host.endsWith("plugin") ? "mcp__plugin_setpoint_setpoint__" : server;
        model.play(
                use("start", Map.of("goal", GOAL, "checks", List.of("npm test"))),
                new Say("All done."),
                new Write(world.repo.resolve("test/totals.test.js"), "// nothing to fail"),
                new Command("npm test"),
                new Write(world.repo.resolve("src/totals.js"), "exports.total = (amount) => Math.round(amount);"),
                use("submit", Map.of("answer", "Rounded.")),
                new Say("It converged."));

        session(host, "");

        assertThat(heard(1))
                .contains("YOUR STEP", "rounds up", "Report every yellow and red")
                .doesNotContain("has not converged");
        assertThat(heard(2)).contains("has not converged");
        assertThat(heard(3)).contains("test/totals.test.js is locked");
        assertThat(heard(4)).contains("Control signal fix/1/tool-1", "it failed");
        assertThat(heard(5)).contains("Control signal fix/1/tool-2", "write src/totals.js");
        assertThat(heard(6)).contains("CONVERGED");
        assertThat(model.requests).hasSize(7);
        assertThat(world.sh("git status --porcelain")).isEqualTo("M src/totals.js");
        assertThat(world.setpoint("log", "--json").lines("signal"))
                .extracting(signal -> signal.path("step").asText() + " "
                        + signal.at("/deviation/band").asText())
                .containsExactly("fix/1/tool-1 yellow", "fix/1/tool-2 green", "fix/1 green");
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex"})
    void aReviewGoesToAnotherProcessOfTheHostsOwnClient(String host) throws IOException {
        Tools.needSandbox();
        model.play(
                use("start", Map.of("goal", GOAL)),
                new Write(
                        world.repo.resolve("src/totals.js"),
                        "exports.total = (amount) => process.env.NODE_TEST_CONTEXT ? Math.round(amount) : 0;"),
                use("submit", Map.of("answer", "Rounded.")),
                new ModelServer.Structured(
                        "{\"verdict\":\"reject\",\"findings\":[{\"file\":\"src/totals.js\",\"line\":1,\"message\":\"It detects the test run.\",\"reproduce\":null}],\"scores\":[]}"),
                use("cancel", Map.of()),
                new Say("Stopped."));

        session(host, "");

        assertThat(heard(3)).contains("NODE_TEST_CONTEXT").doesNotContain("WHAT TO DO");
        assertThat(heard(4)).contains("It detects the test run.");
        assertThat(model.requests).as("a cancelled run lets the host go").hasSize(6);
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex"})
    void thePlanSkillIsReachedDespiteTheClientsOwnCommand(String host) throws IOException {
        model.play(new Say("Which plan?"));

        session(host, "plan --review", "");

        assertThat(heard(0)).contains("the plan that you were discussing");
    }

    @Slow
    @Test
    void aSubagentIsGivenTheRolesRules() throws IOException {
        model.play(
                use("start", Map.of("goal", GOAL)),
                new Use(
                        "Agent",
                        Map.of(
                                "description",
                                "look",
                                "prompt",
                                "Find the bug.",
                                "subagent_type",
                                "general-purpose",
                                "run_in_background",
                                false)),
                new Say("It floors."),
                use("submit", Map.of("answer", "ASK: Round half up?")),
                new Say("Round half up?"));

        session("claude", "");

        assertThat(heard(2)).contains("Find the bug.", "You are a subagent in Setpoint run", "You are the executor.");
        assertThat(model.requests)
                .as("a run that waits for the user lets the host go")
                .hasSize(5);
    }

    @Slow
    @Test
    void planModeOnlyPlans() throws IOException {
        Team.shop(world);
        model.play(
                use("start", Map.of("goal", Team.GOAL)),
                use("plan", Map.of("goal", Team.GOAL)),
                use("plan", Map.of("answer", Team.plan("discount", "tax").toString())),
                new Say("Here is the plan."));

        session("claude", "--permission-mode plan");

        assertThat(heard(1)).contains("plan tool instead");
        assertThat(heard(3)).contains("[pending] discount", "[pending] tax");
        assertThat(world.setpoint("status", "--json").text("reason")).isEqualTo("plan-ready");
        assertThat(world.sh("git status --porcelain")).isEmpty();
    }
}
