package dev.setpoint.e2e;

import static dev.setpoint.e2e.McpClient.error;
import static dev.setpoint.e2e.McpClient.text;
import static dev.setpoint.e2e.McpClient.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The MCP server, through the official TypeScript client. */
class McpIT {
    World world;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = Samples.node(new World(folder)).commit();
    }

    static JsonNode state(McpClient client, String tool, Map<String, Object> arguments) throws IOException {
        return Json.lenient(text(client.call(tool, arguments)));
    }

    @Test
    void noToolApprovesAndBadArgumentsLeaveTheServerAlive() throws IOException {
        try (McpClient client = new McpClient(world)) {
            JsonNode tools = client.ask("listTools", Map.of()).path("tools");
            assertThat(tools)
                    .extracting(tool -> tool.path("name").asText())
                    .containsExactlyInAnyOrder(
                            "start",
                            "plan",
                            "next",
                            "submit",
                            "check",
                            "status",
                            "steer",
                            "answer",
                            "resume",
                            "cancel",
                            "state_read",
                            "state_write",
                            "state_clear",
                            "state_list_active",
                            "state_get_status");

            assertThat(error(client.call("start", Map.of()))).contains("goal");
            assertThat(error(client.call("start", Map.of("goal", 7)))).contains("string");
            for (String loosening : List.of(
                    "allow_test_changes", "no_sandbox", "agent_cmd", "agent", "switch_off", "second_model", "role")) {
                assertThat(error(client.call("start", Map.of("goal", "fix", loosening, "x"))))
                        .contains(loosening);
                assertThat(error(client.call("plan", Map.of("goal", "fix", loosening, "x"))))
                        .contains(loosening);
                assertThat(error(client.call("resume", Map.of(loosening, "x")))).contains(loosening);
            }
            assertThat(error(client.call("status", Map.of("run", "--all")))).contains("--all");
            assertThat(error(client.call("status", Map.of("run", "a\0b")))).doesNotContain("bug in Setpoint");
            assertThat(error(client.call("check", Map.of("base", "nowhere")))).contains("nowhere");
            assertThat(error(client.call("plan", Map.of("answer", "done")))).contains("goal");
            assertThat(client.call("approve", Map.of()).path("error").asText()).containsIgnoringCase("unknown tool");
            assertThat(client.ask("readResource", Map.of("uri", "setpoint://runs/none/status"))
                            .path("error")
                            .asText())
                    .contains("none");

            assertThat(text(client.call("state_list_active", Map.of()))).isEqualTo("{\"active_modes\":[]}");
        }
    }

    @Test
    void aLineThatIsNoMessageIsAnsweredAndSoIsARequestJustBeforeTheEnd() throws IOException {
        Disk.write(world.home.resolve("requests"), """
            {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"claude-code","version":"1"}}}
            {"jsonrpc":"2.0","method":"notifications/initialized"}
            {"jsonrpc":
            {"jsonrpc":"2.0","id":"last","method":"tools/call","params":{"name":"check"}}
            """);

        List<String> answers = world.sh(Shell.quote(Tools.LAUNCHER.toString()) + " mcp < ~/requests")
                .lines()
                .toList();

        assertThat(answers).hasSize(3).anyMatch(line -> line.contains("-32700"));
        assertThat(answers.get(2)).contains("\"last\"", "rounds up").doesNotContain("structuredContent");
    }

    @Slow
    @Test
    void checkReportsProgressAndItsJudgementTwoWays() throws IOException {
        world.file("src/totals.js", "exports.total = () => 0;\n");
        try (McpClient client = new McpClient(world)) {
            JsonNode result = client.call("check", Map.of());

            assertThat(text(result)).contains("NOT CONVERGED", "keeps whole amounts");
            assertThat(result.at("/structuredContent/reason").asText()).isEqualTo("check-failed");
            assertThat(result.path("progress"))
                    .extracting(notice -> notice.path("progress").asInt())
                    .startsWith(1, 2)
                    .isSorted();
            assertThat(result.at("/progress/0/message").asText()).contains("npm test");
        }
    }

    @Slow
    @Test
    void aRunIsShownAsResources() throws IOException {
        String run =
                world.run(Samples.FIX_NODE, "--check", "npm test").converges().text("run");
        try (McpClient client = new McpClient(world)) {
            assertThat(client.ask("listResources", Map.of()).findValuesAsText("uri"))
                    .containsExactlyInAnyOrder("setpoint://runs", "setpoint://status");
            assertThat(client.ask("listResourceTemplates", Map.of()).findValuesAsText("uriTemplate"))
                    .hasSize(3);
            for (Map.Entry<String, String> resource : Map.of(
                            "runs",
                            run,
                            "status",
                            "\"converged\"",
                            "runs/" + run + "/status",
                            "\"converged\"",
                            "runs/" + run + "/log",
                            "Control signal",
                            "runs/" + run + "/diff",
                            "+exports.total")
                    .entrySet()) {
                assertThat(client.ask("readResource", Map.of("uri", "setpoint://" + resource.getKey()))
                                .at("/contents/0/text")
                                .asText())
                        .contains(resource.getValue());
            }
        }
    }

    @Test
    void theStateToolsKeepOhMyCodexsFilesAndResults() throws IOException {
        Path file = world.repo.resolve(".omx/state/ralph-state.json");
        try (McpClient client = new McpClient(world)) {
            assertThat(state(client, "state_read", Map.of("mode", "ralph")))
                    .hasToString("{\"exists\":false,\"mode\":\"ralph\"}");
            assertThat(world.repo.resolve(".omx")).doesNotExist();

            assertThat(state(
                            client,
                            "state_write",
                            Map.of("mode", "ralph", "active", true, "iteration", 1, "current_phase", "executing")))
                    .isEqualTo(Json.tree(Map.of("success", true, "mode", "ralph", "path", file.toString())));
            state(
                    client,
                    "state_write",
                    Map.of(
                            "mode",
                            "ralph",
                            "iteration",
                            2,
                            "state",
                            Map.of("iteration", 3, "context_snapshot_path", "取消.md")));
            JsonNode data = Json.tree(Map.of(
                    "active", true, "iteration", 3, "current_phase", "executing", "context_snapshot_path", "取消.md"));
            assertThat(state(client, "state_read", Map.of("mode", "ralph")))
                    .isEqualTo(data)
                    .isEqualTo(Json.lenient(Disk.text(file)));
            assertThat(state(client, "state_get_status", Map.of()).at("/statuses/ralph"))
                    .isEqualTo(Json.tree(
                            Map.of("active", true, "phase", "executing", "path", file.toString(), "data", data)));

            state(client, "state_write", Map.of("mode", "team", "active", true, "session_id", "s1"));
            state(client, "state_write", Map.of("mode", "ralph", "active", false, "session_id", "s2"));
            assertThat(state(client, "state_list_active", Map.of("session_id", "s1"))
                            .path("active_modes"))
                    .hasToString("[\"team\"]");
            world.file(".omx/state/session.json", "{\"session_id\": \"s1\"}");
            assertThat(state(client, "state_list_active", Map.of()).path("active_modes"))
                    .hasToString("[\"ralph\",\"team\"]");
            assertThat(world.sh("git status --porcelain --untracked-files=all")).isEmpty();

            assertThat(state(client, "state_clear", Map.of("mode", "team"))
                            .path("path")
                            .asText())
                    .endsWith("sessions/s1/team-state.json");
            assertThat(state(client, "state_clear", Map.of("mode", "ralph", "all_sessions", true))
                            .path("removed")
                            .asInt())
                    .isEqualTo(2);
            assertThat(world.sh("find .omx -name '*-state.json'")).isEmpty();

            world.file(".omx/state/sessions/s1/ultraqa-state.json", "{\"half\":");
            assertThat(error(client.call("state_write", Map.of("mode", "ultraqa", "active", true))))
                    .contains("state_clear");
            assertThat(world.read(".omx/state/sessions/s1/ultraqa-state.json")).isEqualTo("{\"half\":");
        }
    }

    @Test
    void concurrentWritesFromTwoServersLoseNothing() throws IOException {
        try (McpClient first = new McpClient(world);
                McpClient second = new McpClient(world)) {
            for (McpClient client : List.of(first, second)) {
                client.call("state_list_active", Map.of());
            }
            first.send(writes("first"));
            second.send(writes("second"));
            first.receive().forEach(McpClient::text);
            second.receive().forEach(McpClient::text);

            assertThat(state(first, "state_read", Map.of("mode", "autopilot"))).hasSize(200);
        }
    }

    static List<Map<String, Object>> writes(String writer) {
        return IntStream.range(0, 100)
                .mapToObj(i -> toolCall("state_write", Map.of("mode", "autopilot", "state", Map.of(writer + i, i))))
                .toList();
    }

    @Test
    void noArgumentOrLinkLeadsOutOfTheStateFolder() throws IOException {
        world.sh(
                "mkdir -p ~/elsewhere .omx/state/sessions linked && echo '{\"secret\":1}' > ~/elsewhere/ralph-state.json"
                        + " && ln -s ~/elsewhere .omx/state/sessions/out && ln -s ~/elsewhere linked/.omx && ln -s ~/elsewhere away && git worktree add -q ~/second");
        try (McpClient client = new McpClient(world)) {
            for (String tool : List.of("state_read", "state_write", "state_clear")) {
                assertThat(error(client.call(tool, Map.of("mode", "../../../elsewhere/ralph"))))
                        .contains("mode");
                assertThat(error(client.call(tool, Map.of("mode", "ralph", "session_id", "../../../../elsewhere"))))
                        .contains("session_id");
                assertThat(error(client.call(tool, Map.of("mode", "ralph", "session_id", "out"))))
                        .contains("is a link");
                assertThat(error(client.call(tool, Map.of("mode", "ralph", "workingDirectory", "linked"))))
                        .contains("is a link");
                for (String outside : List.of("../elsewhere", "away")) {
                    assertThat(error(client.call(tool, Map.of("mode", "ralph", "workingDirectory", outside))))
                            .contains("outside this project");
                }
            }
            assertThat(state(client, "state_write", Map.of("mode", "ralph", "workingDirectory", "../second"))
                            .path("path")
                            .asText())
                    .endsWith("second/.omx/state/ralph-state.json");
        }
        assertThat(world.sh("cd ~/elsewhere && ls -A && cat *")).isEqualTo("ralph-state.json\n{\"secret\":1}");
    }

    static String reason(JsonNode result) {
        text(result);
        return result.at("/structuredContent/reason").asText();
    }

    @Test
    void aHostTakesARunThroughRedAQuestionAndACancelToItsEnd() throws IOException {
        try (McpClient client = new McpClient(world)) {
            JsonNode started = client.call(
                    "start",
                    Map.of("goal", "--no-sandbox is not an option: fix the rounding", "checks", List.of("npm test")));
            assertThat(started.at("/structuredContent/goal").asText()).startsWith("--no-sandbox");
            assertThat(text(started)).contains("- [in_progress] fix: --no-sandbox");
            assertThat(text(client.call("next", Map.of())))
                    .contains(
                            started.at("/structuredContent/step/brief").asText().strip());

            world.sh("rm test/totals.test.js");
            JsonNode red = client.call("submit", Map.of("answer", "Done."));
            assertThat(reason(red)).isEqualTo("red-signal");
            assertThat(text(red)).contains("╔", "RED");
            assertThat(red.at("/structuredContent/signals/0/deviation/band").asText())
                    .isEqualTo("red");
            assertThat(text(client.call("resume", Map.of()))).contains("bring back test/totals.test.js");
            world.sh("git checkout test");

            assertThat(reason(client.call("submit", Map.of("answer", "ASK: Half up?"))))
                    .isEqualTo("question");
            assertThat(text(client.call("answer", Map.of("text", "Yes, 向上.")))).contains("Yes, 向上.", "through MCP");
            assertThat(text(client.call("steer", Map.of("text", "mind negative amounts"))))
                    .contains("mind negative amounts");
            assertThat(reason(client.call("cancel", Map.of()))).isEqualTo("cancelled");
            assertThat(reason(client.call(
                            "resume",
                            Map.of("run", started.at("/structuredContent/run").asText()))))
                    .isEqualTo("host-turn");

            text(client.call("state_write", Map.of("mode", "autopilot", "active", false, "current_phase", "complete")));
            assertThat(reason(client.call("status", Map.of()))).isEqualTo("host-turn");
            world.sh(Samples.FIX_NODE);
            assertThat(client.call("submit", Map.of("answer", "Rounded."))
                            .at("/structuredContent/step/helper")
                            .asBoolean())
                    .isTrue();
            JsonNode ended = client.call("submit", Map.of("answer", HostIT.APPROVAL));
            assertThat(reason(ended)).isEqualTo("checks-pass");
            assertThat(ended.at("/structuredContent/changed")).hasToString("[\"src/totals.js\"]");
        }
    }

    @Slow
    @Test
    void noToolGetsARunPastAnApproval() throws IOException {
        try (McpClient client = new McpClient(world)) {
            text(client.call("start", Map.of("goal", "fix the rounding")));
            world.sh(Samples.FIX_NODE + "; sed -i 's/total(4), 4/total(5), 5/' test/totals.test.js");
            assertThat(reason(client.call("submit", Map.of("answer", "Done.")))).isEqualTo("needs-approval");

            client.call("resume", Map.of());
            client.call("answer", Map.of("text", "approve"));
            client.call("submit", Map.of("answer", "approve"));
            client.call("start", Map.of("goal", "fix the rounding"));
            assertThat(reason(client.call("next", Map.of()))).isEqualTo("needs-approval");

            world.setpoint("approve", "--json").converges();
            assertThat(reason(client.call("next", Map.of()))).isEqualTo("checks-pass");
        }
    }

    @Test
    void aPlanIsMadeWithTheReadOnlyToolAndThenCarriedOut() throws IOException {
        Team.shop(world);
        try (McpClient client = new McpClient(world)) {
            assertThat(text(client.call("plan", Map.of("goal", Team.GOAL)))).contains("YOUR STEP  planner");
            assertThat(reason(client.call(
                            "plan",
                            Map.of("answer", Team.plan("discount", "tax").toString()))))
                    .isEqualTo("plan-ready");
            assertThat(text(client.call("resume", Map.of())))
                    .contains("YOUR STEP  qa", "[in_progress] discount", "[pending] tax");
            assertThat(error(client.call("plan", Map.of("answer", "{}")))).contains("goal");
        }
    }

    @Test
    void aCancelledRequestStopsItsRunAndKeepsTheWork() throws IOException {
        try (McpClient client = new McpClient(world)) {
            text(client.call(
                    "start", Map.of("goal", "fix the rounding", "checks", List.of("test -f slow && sleep 600"))));
            world.file("slow", "");
            Map<String, Object> submit = new HashMap<>(toolCall("submit", Map.of("answer", "Done.")));
            submit.put("abortOnProgress", true);
            assertThat(client.atOnce(List.of(submit)).at("/0/error").asText()).contains("withdrawn");

            World.await(
                    "the run ends",
                    () -> reason(client.call("status", Map.of())).equals("cancelled"));
            assertThat(text(client.call("next", Map.of()))).contains("slow", "`resume` does");
        }
    }

    @Slow
    @Test
    void aLongCallCanBeCancelledFromTheSameServer() throws IOException {
        try (McpClient client = new McpClient(world)) {
            text(client.call(
                    "start", Map.of("goal", "fix the rounding", "checks", List.of("test -f slow && sleep 600"))));
            world.file("slow", "");
            JsonNode results = client.atOnce(List.of(
                    toolCall("submit", Map.of("answer", "Done.")),
                    Map.of("method", "callTool", "params", Map.of("name", "cancel"), "afterProgress", true)));

            assertThat(results).extracting(McpIT::reason).containsExactly("cancelled", "cancelled");
            assertThat(reason(client.call("status", Map.of()))).isEqualTo("cancelled");
        }
    }
}
