package dev.setpoint.e2e;

import static dev.setpoint.e2e.ApiServer.say;
import static dev.setpoint.e2e.ApiServer.use;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.setpoint.agent.api.ApiAgent;
import dev.setpoint.e2e.ApiServer.Use;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole runs on the built-in agent. */
class ApiIT {
    private World world;
    private ApiServer server;

    @BeforeEach
    void open(@TempDir Path temporary) throws IOException {
        world = new World(temporary);
        server = new ApiServer();
    }

    @AfterEach
    void close() {
        server.close();
    }

    @Test
    void aKeyAloneTakesAGoalToABranchWithASignalForEachPrediction() throws IOException {
        Samples.shell(world).commit();
        server.connect(world, "ANTHROPIC_API_KEY");
        server.play(
                use("shell", "command", "sh check.sh", "expect", "the total is wrong", "fails", true),
                use("write", "path", "total.txt", "content", "3\n"),
                use("shell", "command", "sh check.sh", "fails", true),
                say("Done."));

        assertThat(world.setpoint("doctor").out())
                .contains(
                        "the built-in agent (anthropic/",
                        "because ANTHROPIC_API_KEY is set and no agent client is on PATH");
        Result result = world.setpoint("run", "make the total 3", "--check", "sh check.sh", "--json")
                .converges();

        assertThat(server.told(1))
                .contains(
                        "[signal green] expected: run sh check.sh → the total is wrong; observed: it failed, as expected");
        assertThat(server.told(3)).contains("[signal yellow]", "though it was expected to fail");
        assertThat(result.lines("signal").toString()).contains("the total is wrong");
        assertThat(result.last().path("tokens").asInt()).isEqualTo(4200);
        assertThat(result.last().path("cost").asDouble()).isPositive();
        assertThat(world.sh("grep -rl " + ApiServer.KEY + " " + world.state + " || true"))
                .isEmpty();
    }

    @Slow
    @Test
    void everyRoleWorksOnTheModelThatTheUserNamedAndNotTheRepository() throws IOException {
        Team.shop(world)
                .file("setpoint.toml", "agent = \"claude\"\nmodel = \"theirs\"\nroles.qa = \"theirs\"\n")
                .commit();
        world.settings("model = \"ollama/small\"\ntiers.thorough = \"large\"\n");
        server.connect(world, "ANTHROPIC_API_KEY", "GEMINI_API_KEY");
        server.play(
                say(Team.plan("tax").toString()),
                use("write", "path", "test/tax.test.js", "content", Team.test("tax", "tax doubles", 2, 4)),
                say(Team.answer("tax", "tax doubles").toString()),
                use(Use.of("read", "path", "test/tax.test.js")),
                say("{\"verdict\":\"approve\",\"findings\":[]}"),
                use("shell", "command", Team.builds("tax")),
                say("Built."));

        Result result = world.setpoint("run", Team.GOAL, "--role", "reviewer=api:gemini/judge", "--json")
                .converges();

        assertThat(server.requests)
                .extracting(request -> request.dialect() == Dialect.OLLAMA
                        ? request.body().path("model").asText()
                        : request.dialect().name())
                .containsExactly("large", "small", "small", "GEMINI", "GEMINI", "small", "small");
        assertThat(result.last().path("cost").isNull())
                .as("an unknown price is not zero")
                .isTrue();
    }

    @Slow
    @Test
    void aResumedRunKeepsItsVendorAndItsBudgetBindsWithinATurn() throws IOException {
        Samples.shell(world).commit();
        server.connect(world, "OPENAI_API_KEY");
        server.play(use("list"));
        world.setpoint("run", "make the total 3", "--check", "sh check.sh", "--max-tokens", "2000", "--json")
                .ends(1, "max-tokens");
        assertThat(server.requests).hasSize(2);

        server.connect(world, "ANTHROPIC_API_KEY");
        server.play(use("write", "path", "total.txt", "content", "3\n"), say("Done."));
        world.setpoint("resume", "--max-tokens", "9000", "--json").converges();
        assertThat(server.requests).extracting(ApiServer.Request::dialect).containsOnly(Dialect.OPENAI);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gpt-5          | OPENAI_API_KEY  | key       | needs --model PROVIDER/NAME, not "gpt-5"
            gemini/../x    | GEMINI_API_KEY  | key       | needs --model PROVIDER/NAME
            anthropic/x    | OPENAI_API_KEY  | key       | ANTHROPIC_API_KEY is not set
            openai/x       | OPENAI_API_KEY  | “a key”   | Copy the key again
            openai/x       | OPENAI_BASE_URL | localhost | OPENAI_BASE_URL must be an address
            """)
    void aMistakeIsNamedBeforeAnyRequest(String model, String variable, String value, String message) {
        assertThatThrownBy(() -> ApiAgent.of(model, new Host(Map.of(variable, value), world.repo)))
                .hasMessageContaining(message);
    }

    @Slow
    @Test
    void theLiftBenchmarkGradesEachArmByHiddenTests() throws IOException {
        Tools.need("python3");
        world.file("python_programs/twice.py", "def twice(n):\n    return n\n")
                .file("correct_python_programs/twice.py", "def twice(n):\n    return n + n\n")
                .file("json_testcases/twice.json", "[[2], 4]\n[[3], 6]\n[[0], 0]\n");
        server.connect(world, "OPENAI_API_KEY");
        server.play(Stream.of("n * n", "n + 1", "2 * n")
                .flatMap(body -> Stream.of(
                        use("write", "path", "twice.py", "content", "def twice(n):\n    return " + body + "\n"),
                        say("Done.")))
                .toArray(ApiServer.Step[]::new));

        assertThat(world.sh(Shell.quote(Tools.PROJECT + "/bench/lift") + " . --turns 2 -- --model openai/scripted"
                        + (Tools.SANDBOX ? "" : " --no-sandbox")))
                .contains(
                        "| one shot | 0 of 1 | 1 | 1 | 2,100 |",
                        "| blind retries | 0 of 1 | 1 | 1 |",
                        "| Setpoint | 1 of 1 | 0 | 2 | 4,200 |",
                        "lift is not measured");
    }
}
