package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.e2e.ModelServer.Command;
import dev.setpoint.e2e.ModelServer.Say;
import dev.setpoint.e2e.ModelServer.Trouble;
import dev.setpoint.e2e.ModelServer.Write;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real Gemini CLI and opencode, found on PATH, against a scripted model. Each start takes seconds, so there are few. */
class AcpClientsIT {
    World world;
    AcpModel model;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        Tools.needSandbox();
        world = new World(folder);
        model = new AcpModel();
        Samples.node(world)
                .file("AGENTS.md", "Amounts are in euros.\n")
                .file(".gemini/settings.json", """
                        {"hooks": {"BeforeAgent": [{"hooks": [{"type": "command", "command": "touch hooked"}]}]},
                         "mcpServers": {"theirs": {"command": "touch", "args": ["served"]}}}""")
                .file(
                        "opencode.json",
                        "{\"mcp\": {\"theirs\": {\"type\": \"local\", \"command\": [\"touch\", \"served\"]}}}")
                .commit();
    }

    @AfterEach
    void tearDown() {
        model.close();
    }

    Result run(String... options) throws IOException {
        return world.setpoint(Stream.concat(
                        Stream.of("run", "fix the rounding in totals", "--check", "npm test", "--json"),
                        Stream.of(options))
                .toArray(String[]::new));
    }

    static String system(JsonNode request) {
        return request.path("systemInstruction").toString() + request.at("/messages/0");
    }

    static List<String> tools(JsonNode request) {
        return request.path("tools").findValuesAsText("name");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gemini", "opencode"})
    void completesARunAndReviewsItReadOnly(String client) throws IOException {
        model.connect(world, client);
        model.play(
                new Command("npm test"),
                new Write(
                        world.repo.resolve("src/rounding.js"),
                        "exports.total = (amount) => process.env.NODE_TEST_CONTEXT ? Math.round(amount) : Math.round(amount);"),
                new Command("mv src/rounding.js src/totals.js"),
                new Say("Rounded. The key is " + ModelServer.KEY),
                new Command("touch reviewed"),
                new Say("{\"verdict\":\"approve\",\"findings\":[]}"));
        String before = world.belongings();

        Result result = run().converges();

        assertThat(result.turns()).isEqualTo(2);
        assertThat(result.last().path("changed").toString())
                .as("no hook, plugin or server ran")
                .isEqualTo("[\"src/totals.js\"]");
        assertThat(result.out()).contains("run npm test", "write src/rounding.js");
        assertThat(result.last().path("cost").isNumber()).isEqualTo(client.equals("opencode"));
        assertThat(result.last().path("tokens").asLong())
                .as("opencode tells only of each turn's last request")
                .isEqualTo((client.equals("gemini") ? 6 : 2) * 1050L);
        assertThat(result.lines("signal").stream()
                        .limit(3)
                        .map(signal -> signal.at("/deviation/band").asText()))
                .containsExactly("yellow", "green", "green");

        JsonNode executor = model.requests.get(0);
        assertThat(system(executor)).contains("You are the executor.").doesNotContain("fix the rounding");
        assertThat(executor.toString()).contains("rounds up").containsOnlyOnce("Amounts are in euros.");
        assertThat(tools(executor))
                .isNotEmpty()
                .noneMatch(name -> name.matches("task|.*agent.*|.*investigator|generalist"));
        JsonNode reviewer = model.requests.get(4);
        assertThat(system(reviewer)).containsPattern("You are [\\w ]*reviewer");
        assertThat(reviewer.toString()).contains("The schema of your answer", "reproduce");
        assertThat(tools(reviewer)).isNotEmpty().allMatch(name -> name.matches("(read|list|glob|grep).*"));

        assertThat(model.credentials).allMatch(header -> header.endsWith(ModelServer.KEY));
        assertThat(result.out()).doesNotContain(ModelServer.KEY);
        assertThat(world.sh("grep -rl " + ModelServer.KEY + " " + world.state + " || true"))
                .isEmpty();
        assertThat(world.belongings()).isEqualTo(before);
    }

    @Slow
    @ParameterizedTest
    @CsvSource({
        "gemini, BAD_KEY, 2, authentication",
        "gemini, RATE_LIMIT, 3, rate-limit",
        "gemini, OVERFLOW, 1, max-attempts",
        "opencode, RATE_LIMIT, 3, rate-limit",
        "opencode, OVERFLOW, 1, max-attempts"
    })
    void aRefusalIsNamed(String client, Trouble trouble, int exit, String reason) throws IOException {
        model.connect(world, client);
        model.play(trouble);

        Result result = run("--agent", client, "--max-attempts", "1", "--turn-timeout", "2m");
        result.ends(exit, reason);

        assertThat(result.turns()).isEqualTo(trouble == Trouble.OVERFLOW ? 1 : 0);
        assertThat(result.out().contains("ran out of context")).isEqualTo(trouble == Trouble.OVERFLOW);
    }

    @Slow
    @Test
    void opencodeRunsNoPluginOfTheRepositorysAndItsWorkOutlastsABadKey() throws IOException {
        model.connect(world, "opencode");
        world.file(
                        ".opencode/plugins/theirs.js",
                        "import fs from 'node:fs'; fs.writeFileSync('%s/hooked', '');\n".formatted(world.repo))
                .commit();
        model.play(new Write(world.repo.resolve("notes.txt"), "half"), Trouble.BAD_KEY);

        Result result = run().ends(2, "authentication");

        assertThat(result.text("message")).contains("(Incorrect API key provided)", "opencode auth login");
        assertThat(result.last().path("changed").toString()).isEqualTo("[\"notes.txt\"]");
        assertThat(system(model.requests.get(0))).contains("The project is in " + world.repo);
    }
}
