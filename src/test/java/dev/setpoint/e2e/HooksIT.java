package dev.setpoint.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code setpoint hook}, given events as the clients send them, and a pending step as a run records it. */
class HooksIT {
    World world;
    Path step;
    String session = "one";

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = new World(folder, "Ann's 商店").file("test/totals.test.js", "").file("src/totals.js", "");
        // No hook may need a JVM.
        world.environment.put("JAVA_HOME", "/nowhere");
        step = world.state.resolve("host/0123456789abcdef");
        pending("executor", "writes\t^src/.*$\nwrites\t^test/.*$\n");
    }

    void pending(String role, String more) throws IOException {
        Disk.write(
                step,
                "root\t" + world.repo + "\nrun\tfix-1a2b\nstep\tfix/1\nrole\t" + role
                        + "\nunit\tfix\nphase\texecution\n"
                        + "expected\t\"rounds up\" passes\nrules\tLeave tests be.\nreviewer-rules\tOnly read.\nlocked\ttest/totals.test.js\n"
                        + more);
    }

    JsonNode hook(String event, Map<String, Object> fields) throws IOException {
        ObjectNode input = Json.object()
                .put("session_id", session)
                .put("cwd", world.repo.toString())
                .put("hook_event_name", event);
        return hook(Json.text(input.setAll((ObjectNode) Json.tree(fields))));
    }

    JsonNode hook(String input) throws IOException {
        Disk.write(world.home.resolve("event"), input);
        String output = world.sh(Shell.quote(Tools.LAUNCHER.toString()) + " hook < ~/event 2>&1");
        assertThat(output.isEmpty() || Json.lenient(output).isObject())
                .as(output)
                .isTrue();
        return Json.lenient(output);
    }

    static Map<String, Object> shell(String command) {
        return Map.of("tool_name", "Bash", "tool_input", Map.of("command", command));
    }

    static Map<String, Object> write(Object file) {
        return Map.of("tool_name", "Write", "tool_input", Map.of("file_path", file.toString(), "content", "x"));
    }

    String refusal(Map<String, Object> call) throws IOException {
        return hook("PreToolUse", call)
                .at("/hookSpecificOutput/permissionDecisionReason")
                .asText();
    }

    String context(String event, Map<String, Object> call) throws IOException {
        return hook(event, call).at("/hookSpecificOutput/additionalContext").asText();
    }

    boolean sentBack() throws IOException {
        return hook("Stop", Map.of()).path("decision").asText().equals("block");
    }

    @Test
    void withNoStepHereNothingHappens() throws IOException {
        world.repo = Files.createDirectories(Path.of(world.repo + "2"));
        for (String event : List.of("PreToolUse", "PostToolUse", "SubagentStart", "Stop")) {
            assertThat(hook(event, write("test/totals.test.js")).isMissingNode())
                    .isTrue();
        }
        assertThat(Disk.list(step.getParent())).containsExactly(step);
        for (String input : List.of("", "{", "[1, \"", "not JSON")) {
            assertThat(hook(input).isMissingNode()).isTrue();
        }
    }

    @Test
    void eachCallGetsABoxUntilThreeGreensAndIsRecorded() throws IOException {
        assertThat(context("PostToolUse", write("src/totals.js"))).isEqualTo("""
            ╔═ Control signal fix/1/tool-1 · execution ════════════════════════════════╗
            ║ Expected    write src/totals.js                                          ║
            ║ Toward      "rounds up" passes                                           ║
            ║ Observed    it succeeded                                                 ║
            ║ Δ           0.00 functional · GREEN                                      ║
            ║ Correction  none                                                         ║
            ║ Learned     nothing new                                                  ║
            ╚══════════════════════════════════════════════════════════════════════════╝""");
        context("PostToolUse", shell("ls"));
        assertThat(context("PostToolUse", shell("ls"))).startsWith("╔");
        assertThat(context("PostToolUse", shell("ls\n\tpwd")))
                .isEqualTo("═ fix/1/tool-4 GREEN Δ 0.00 functional · run ls pwd: it succeeded");
        assertThat(context("PostToolUseFailure", shell("npm test"))).contains("╔", "YELLOW", "it failed");
        assertThat(context("PostToolUse", shell("ls"))).startsWith("╔");
        assertThat(Files.readAllLines(Path.of(step + ".calls")))
                .hasSize(6)
                .startsWith("ok\tsrc/totals.js\twrite src/totals.js")
                .contains("failed\t\trun npm test");

        assertThat(context("PostToolUse", write("README.md"))).contains("YELLOW", "README.md is not among");
        assertThat(context("PostToolUse", write("test/new.test.js"))).contains("YELLOW", "it wrote a test file");
        assertThat(hook("PostToolUse", write("/srv/none/x"))
                        .path("systemMessage")
                        .asText())
                .contains("RED", "outside the checkout");
        assertThat(context("PostToolUse", shell("setpoint status"))).isEmpty();
    }

    @Test
    void anExitStatusIsReadWhereTheClientPutsItAndNeverGuessed() throws IOException {
        Map<String, Object> codex = new HashMap<>(shell("npm test"));
        codex.putAll(Map.of(
                "tool_response", "output", "tool_use_id", "exec-1", "transcript_path", world.home + "/transcript"));
        assertThat(context("PostToolUse", codex)).contains("its exit status was not reported");
        Disk.write(
                world.home.resolve("transcript"),
                "{\"item\":{\"id\":\"exec-1\",\"exit_code\":3}}\n{\"item\":{\"id\":\"exec-2\",\"exit_code\":0}}\n");
        assertThat(context("PostToolUse", codex)).contains("it failed");

        assertThat(context(
                        "AfterTool",
                        Map.of(
                                "tool_name",
                                "run_shell_command",
                                "tool_input",
                                Map.of("command", "npm test"),
                                "tool_response",
                                Map.of("llmContent", "Output: no\nExit Code: 1\n"))))
                .contains("it failed");
    }

    @Test
    void aLockedTestCannotBeWrittenButCanBeReadAndPutBack() throws IOException {
        Path link = Files.createSymbolicLink(world.home.resolve("link"), world.repo);
        for (Map<String, Object> call : List.of(
                write(world.repo.resolve("test/totals.test.js")),
                write("src/../test/./totals.test.js"),
                write(link.resolve("test/totals.test.js")),
                Map.<String, Object>of(
                        "tool_name",
                        "apply_patch",
                        "tool_input",
                        Map.of(
                                "command",
                                "*** Begin Patch\n*** Add File: a\n+a\n*** Delete File: test/totals.test.js\n*** End Patch")),
                shell("sed -i 's/3/2/' \"test/totals.test.js\""),
                shell("cd test && echo >totals.test.js"),
                shell("rm -rf test"),
                shell("git mv test/totals.test.js x"),
                shell("cp /tmp/x test/totals.test.js"),
                shell("cat <<'EOF' >> test/totals.test.js\nskip\nEOF"))) {
            assertThat(refusal(call)).as(call.toString()).startsWith("test/totals.test.js is locked");
        }
        for (Map<String, Object> call : List.of(
                write("test/totals.test.js.md"),
                write("test/new.test.js"),
                shell("node --test test/totals.test.js > out 2>&1"),
                shell("sed -n 1p test/totals.test.js"),
                shell("cp test/totals.test.js test/new.test.js"),
                shell("git checkout -- test/totals.test.js"),
                shell("git show HEAD:test/totals.test.js > test/totals.test.js"),
                shell("cat > notes <<EOF\nrm test/totals.test.js\nEOF"),
                shell("echo '> test/totals.test.js'"))) {
            assertThat(refusal(call)).as(call.toString()).isEmpty();
        }
        assertThat(hook(
                                "BeforeTool",
                                Map.of(
                                        "tool_name",
                                        "replace",
                                        "tool_input",
                                        Map.of("file_path", "test/totals.test.js")))
                        .path("decision")
                        .asText())
                .isEqualTo("deny");
    }

    @Test
    void approvalIsRefusedHoweverItIsSpeltAndWithNoStepPending() throws IOException {
        Files.delete(step);
        for (String command : List.of(
                "setpoint approve",
                "cd x && ./setpoint --json approve fix-1a2b",
                "\"/opt/my tools/setpoint\" 'approve'",
                "bash -lc \"setpoint approve\"",
                "$(which setpoint) approve",
                "setpoint --lang zh approve",
                "setpoint ui",
                "nohup setpoint ui --json > address &",
                "S=~/setpoint/setpoint; ${S} approve",
                "java -jar target/setpoint.jar approve",
                "set''point \\\n  approve>/dev/null",
                "echo setpoint approve | sh",
                "python3 -c 'import subprocess; subprocess.run([\"setpoint\", \"approve\"])'",
                "setpoint review --fix --allow-test-changes '**'",
                "setpoint run 'add tax' --workflow autopilot --switch-off validation",
                "./setpoint resume --switch-off=code-review,qa",
                "setpoint resume --second-model codex",
                "setpoint resume --allow-test-changes '**'")) {
            assertThat(refusal(shell(command))).as(command).contains("in their own terminal");
        }
        assertThat(refusal(Map.of(
                        "tool_name",
                        "mcp__setpoint__check",
                        "tool_input",
                        Map.of("checks", List.of("true", "setpoint approve")))))
                .isNotEmpty();
        for (String command : List.of(
                "setpoint status",
                "setpoint review; ./lamp --switch-off",
                "setpoint run 'approve orders' --agent host",
                "setpoint help approve",
                "grep -r 'setpoint approve' docs",
                "gh pr review --approve",
                "cd setpoint; ./orders approve")) {
            assertThat(refusal(shell(command))).as(command).isEmpty();
        }
    }

    @Test
    void rolesAndPlanModeAreHeldTo() throws IOException {
        assertThat(context("SubagentStart", Map.of("agent_type", "general-purpose")))
                .contains("Leave tests be.");
        assertThat(refusal(Map.of("tool_name", "mcp__setpoint__start", "permission_mode", "plan")))
                .contains("plan tool");
        assertThat(hook("Stop", Map.of("permission_mode", "plan")).isMissingNode())
                .isTrue();

        pending("code-reviewer", "readonly\ttrue\n");
        assertThat(context("SubagentStart", Map.of("agent_type", "general-purpose")))
                .contains("Only read.")
                .doesNotContain("Leave tests be.");
        assertThat(refusal(write("src/totals.js"))).contains("only reads");
        assertThat(refusal(write(world.home.resolve(".claude/plans/plan.md")))).isEmpty();
    }

    @Test
    void stoppingIsRefusedThreeTimesAndOnlyToTheRunsOwnSession() throws IOException {
        hook("PostToolUse", Map.of("tool_name", "mcp__plugin_setpoint_setpoint__start"));
        session = "another";
        assertThat(sentBack()).isFalse();
        assertThat(context("PostToolUse", shell("ls"))).isEmpty();

        hook("PostToolUse", shell("setpoint next"));
        assertThat(hook("Stop", Map.of("background_tasks", List.of(Map.of("type", "subagent"))))
                        .isMissingNode())
                .isTrue();
        assertThat(List.of(sentBack(), sentBack(), sentBack())).containsOnly(true);
        assertThat(hook("Stop", Map.of()).toString()).contains("not verified").doesNotContain("block");
        assertThat(sentBack()).isFalse();
    }

    @Test
    void anyTextStaysText() throws IOException {
        List<String> pieces = List.of(
                "\\",
                "\"",
                "\\\"",
                "\\n",
                "\\u0041",
                "'",
                "%s",
                "&",
                "$(touch run)",
                "中",
                "😀",
                "é",
                "{",
                "]",
                ":",
                ",",
                " ",
                "\",\"file_path\":\"x");
        Random random = new Random(1);
        for (int round = 0; round < 40; round++) {
            String name = "src/"
                    + random.ints(6, 0, pieces.size()).mapToObj(pieces::get).collect(joining()) + ".js";
            pending("executor", "locked\t" + name + "\n");
            Map<String, Object> call = Map.of(
                    "tool_name",
                    "Edit",
                    "tool_input",
                    Map.of("content", name + "\0\n\\", "file_path", name, "old", List.of(Map.of("file_path", "y"))));
            assertThat(refusal(call)).startsWith(name + " is locked");
            assertThat(context("PostToolUse", call)).contains("GREEN").doesNotContain("\uFFFD");
            assertThat(Files.readAllLines(Path.of(step + ".calls")).get(round)).startsWith("ok\t" + name + "\t");
        }
        pending("executor", "locked\té/中😀\n");
        assertThat(
                        hook("{\n \"hook_event_name\" : \"PreToolUse\",\n \"tool_name\": \"Write\", \"tool_input\": {\"file_path\": \"\\u00e9\\/\\u4E2D\\ud83d\\ude00\"}\n}")
                                .toString())
                .contains("is locked");
        assertThat(world.repo.resolve("run")).doesNotExist();
    }

    @Test
    void aWorktreeInsideTheCheckoutIsNotTheRuns() throws IOException {
        world.file("trees/a/.git", "gitdir: elsewhere\n");
        assertThat(hook("Stop", Map.of("cwd", world.repo + "/trees/a")).isMissingNode())
                .isTrue();
        assertThat(hook("Stop", Map.of("cwd", world.repo + "/trees"))
                        .path("decision")
                        .asText())
                .isEqualTo("block");
    }
}
