package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code setpoint install}, among settings as people keep them. */
class InstallIT {
    static final String FILES =
            "cd ~ && find . -name .git -prune -o -type f -exec ls -l {} + -exec cksum {} + | awk '/^-/ { print $1, $NF; next } 1' | sort";

    World world;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = new World(folder);
    }

    void home(String path, String text) throws IOException {
        Disk.write(world.home.resolve(path), text);
    }

    String home(String path) throws IOException {
        return Files.readString(world.home.resolve(path));
    }

    Result install(String arguments) throws IOException {
        return world.setpoint(("install " + arguments).split(" ", -1));
    }

    @Slow
    @ParameterizedTest
    @CsvSource({
        "claude, .claude/skills, .claude.json, .claude/settings.json",
        "claude --project, shop/.claude/skills, shop/.mcp.json, shop/.claude/settings.json",
        "codex, .codex/skills, .codex/config.toml, .codex/hooks.json",
        "codex --project, shop/.codex/skills, shop/.codex/config.toml, shop/.codex/hooks.json",
        "gemini, .gemini/skills, .gemini/settings.json, .gemini/settings.json",
        "gemini --project, shop/.gemini/skills, shop/.gemini/settings.json, shop/.gemini/settings.json",
        "opencode, .config/opencode/skills, .config/opencode/opencode.json, .config/opencode/plugins/setpoint.js",
        "opencode --project, shop/.opencode/skills, shop/opencode.json, shop/.opencode/plugins/setpoint.js"
    })
    void aDryRunAndASecondRunChangeNothingAndRemovalLeavesNothing(
            String target, String skills, String server, String hooks) throws IOException {
        String before = world.sh(FILES);
        assertThat(install(target + " --dry-run").succeeds().out()).contains(server, hooks, "dry run");
        assertThat(world.sh(FILES)).isEqualTo(before);

        install(target).succeeds();
        assertThat(home(skills + "/engcyb/SKILL.md"))
                .startsWith("---\nname: engcyb\n")
                .contains("disable-model-invocation: true");
        assertThat(home(skills + "/cancel/SKILL.md")).contains("取消");
        assertThat(List.of(home(server), home(hooks))).allMatch(text -> text.contains(Tools.LAUNCHER.toString()));
        String installed = world.sh(FILES);
        assertThat(install(target).succeeds().out()).isEqualTo("Nothing to change.\n");
        assertThat(world.sh(FILES)).isEqualTo(installed);

        install(target + " --remove").succeeds();
        assertThat(world.sh(FILES)).isEqualTo(before);
        assertThat(world.home.resolve(skills)).doesNotExist();
    }

    @Test
    void theUsersSettingsComeThroughByteForByte() throws IOException {
        home("dotfiles/claude.json", """
            {
            \t"permissions": {"deny": ["Read(.env)"]},
            \t"hooks": {
            \t\t"Stop": [{"hooks": [{"type": "command", "command": "say 完成; setpoint hook"}]}]
            \t},
            \t"ratio": 1.50
            }""");
        home(".claude.json", "\uFEFF{\r\n  \"mcpServers\": {\r\n    \"db\": {\"command\": \"db\"}\r\n  }\r\n}\r\n");
        home(
                ".config/opencode/opencode.jsonc",
                "// mine\n{\n  \"theme\": \"dark\", // for nights\n  /* \"mcp\": {} */\n}\n");
        home(
                ".codex/config.toml",
                "# mine\nmodel = 'm' # the best\n\n[mcp_servers.db]\ncommand = \"db\"\n\n# [features]\n");
        world.sh(
                "mkdir ~/.claude && ln -s ../dotfiles/claude.json ~/.claude/settings.json && chmod 640 ~/dotfiles/claude.json");
        String before = world.sh(FILES);

        for (String client : List.of("claude", "opencode", "codex")) {
            install(client).succeeds();
        }
        assertThat(Json.lenient(home("dotfiles/claude.json")).at("/hooks/Stop")).hasSize(2);
        assertThat(home(".claude.json").replace("\r\n", ""))
                .contains("\"setpoint\"")
                .doesNotContain("\n");
        assertThat(home(".config/opencode/opencode.jsonc")).contains("// for nights", "\"setpoint\"");
        assertThat(home(".codex/config.toml")).contains("# [features]\n\n[mcp_servers.setpoint]\n");

        for (String client : List.of("claude", "opencode", "codex")) {
            install(client + " --remove").succeeds();
        }
        assertThat(world.sh(FILES)).isEqualTo(before);
        assertThat(world.home.resolve(".claude/settings.json")).isSymbolicLink();
    }

    @Test
    void afterAMoveOnlyTheCommandIsMendedAndRemovalSparesItsNeighbours() throws IOException {
        String rest = "# my profile\n[profiles.fast]\nmodel = \"m\"\n";
        home(
                ".codex/config.toml",
                "[mcp_servers.setpoint]\ncommand = '/old/setpoint' # here\nargs = [\n  \"mcp\",\n]\n[mcp_servers.setpoint.env]\nA = \"1\"\n"
                        + rest);
        home(
                ".codex/hooks.json",
                "{\"hooks\": {\"Stop\": [{\"hooks\": [{\"command\": \"'/old place/setpoint' hook\", \"timeout\": 5}, {\"command\": \"mine\"}]}]}}");

        install("codex").succeeds();
        assertThat(home(".codex/config.toml")).contains(Tools.LAUNCHER + "\" # here", "A = \"1\"");
        assertThat(Json.lenient(home(".codex/hooks.json")).at("/hooks/Stop").toString())
                .containsOnlyOnce(" hook\",\"timeout\":5")
                .doesNotContain("old place");

        install("codex --remove").succeeds();
        assertThat(home(".codex/config.toml")).isEqualTo(rest);
        assertThat(Json.lenient(home(".codex/hooks.json")))
                .hasToString("{\"hooks\":{\"Stop\":[{\"hooks\":[{\"command\":\"mine\"}]}]}}");
    }

    @Test
    void aNamesakeOrAnEditedSkillIsKept() throws IOException {
        home(".codex/skills/engcyb/SKILL.md", "Mine.\n");
        assertThat(install("codex").succeeds().out()).contains("engcyb/SKILL.md is yours");
        assertThat(world.home.resolve(".codex/skills/engcyb/agents")).doesNotExist();
        home(
                ".codex/skills/cancel/SKILL.md",
                home(".codex/skills/cancel/SKILL.md").replace("Tell the user", "Tell me"));

        install("codex").succeeds();
        install("codex --remove").succeeds();

        assertThat(home(".codex/skills/engcyb/SKILL.md")).isEqualTo("Mine.\n");
        assertThat(home(".codex/skills/cancel/SKILL.md")).contains("Tell me");
    }

    @Slow
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "claude | .claude/settings.json | {\"hooks\": { | not valid JSON (line 1",
                "claude | .claude/settings.json | {\"hooks\": []} | should have an object at /hooks",
                "claude | .claude/settings.json | {\"hooks\": {\"Stop\": {}}} | should have a list at /hooks/Stop",
                "gemini | .gemini/settings.json | [] | should have an object at its top",
                "gemini | .gemini/settings.json | {\"a\": 1, \"a\": 2} | Duplicate",
                "claude | .claude.json | {\"mcpServers\": {\"setpoint\": {\"command\": \"other\"}}} | already has an MCP server",
                "codex | .codex/config.toml | model = | not valid TOML",
                "codex | .codex/config.toml | mcp_servers = { db = { command = \"db\" } } | [mcp_servers.NAME]"
            })
    void aFileThatCannotBeEditedSafelyStopsEverything(String client, String file, String text, String message)
            throws IOException {
        home(file, text);
        String before = world.sh(FILES);

        assertThat(install(client + " --json").ends(2, "settings").text("message"))
                .contains(file, message, "Nothing was changed");
        assertThat(world.sh(FILES)).isEqualTo(before);
    }

    @Test
    void aProjectNamesSetpointByPathOnlyIfItMust() throws IOException {
        world.sh("mkdir ~/bin && ln -s " + Shell.quote(Tools.LAUNCHER.toString()) + " ~/bin/setpoint");
        world.prependPath(world.home.resolve("bin"));

        install("claude --project").succeeds();

        assertThat(world.read(".mcp.json") + world.read(".claude/settings.json"))
                .contains("\"setpoint hook\"")
                .doesNotContain(Tools.PROJECT.toString());
        assertThat(install("vim --json").ends(2, "usage").text("message")).contains("claude, codex, gemini, opencode");
    }
}
