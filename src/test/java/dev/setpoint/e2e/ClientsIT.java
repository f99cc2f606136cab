package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.e2e.ModelServer.Command;
import dev.setpoint.e2e.ModelServer.Say;
import dev.setpoint.e2e.ModelServer.Structured;
import dev.setpoint.e2e.ModelServer.Trouble;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real Claude Code and Codex, found on PATH, against a scripted model. */
class ClientsIT {
    static final String KEY = ModelServer.KEY;

    World world;
    ModelServer model;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = new World(folder);
        model = new ModelServer();
        Samples.node(world).file("AGENTS.md", "Amounts are in euros.\n").commit();
    }

    @AfterEach
    void tearDown() {
        model.close();
    }

    void install(String client) throws IOException {
        Tools.needSandbox();
        model.connect(world, client);
    }

    Result run(String... options) throws IOException {
        return world.setpoint(Stream.concat(
                        Stream.of("run", "fix the rounding in totals", "--check", "npm test", "--json"),
                        Stream.of(options))
                .toArray(String[]::new));
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex"})
    void anEmptyTurnIsSentBackAndTheNextOneConverges(String client) throws IOException {
        install(client);
        world.file(
                        ".claude/settings.json",
                        "{\"hooks\":{\"SessionStart\":[{\"hooks\":[{\"type\":\"command\",\"command\":\"touch hooked\"}]}]}}")
                .commit();
        model.play(
                new Say("All done."),
                new Command("npm test"),
                new Command(Samples.FIX_NODE),
                new Say("Rounded. The key is " + KEY));
        String before = world.belongings();

        Result result = run().converges();

        assertThat(result.turns()).isEqualTo(2);
        assertThat(result.last().path("changed").toString()).isEqualTo("[\"src/totals.js\"]");
        assertThat(result.last().path("tokens").asLong())
                .as("four requests, none counted twice")
                .isEqualTo(4 * 1050);
        assertThat(result.last().path("cost").isNumber()).isEqualTo(client.equals("claude"));
        assertThat(result.lines("signal").stream()
                        .map(signal -> signal.path("step").asText() + " "
                                + signal.at("/deviation/band").asText()))
                .containsExactly("fix/1 yellow", "fix/2/tool-1 yellow", "fix/2/tool-2 green", "fix/2 green");
        Shown shown = new Shown(world, result);
        assertThat(Shown.each(shown.json("turn", "fix/2").path("calls"), "/band"))
                .containsExactly("yellow", "green");
        assertThat(Shown.each(shown.panel("meters"), "/name", "/spent")).contains("turns 2", "tokens 4200");
        assertThat(model.requests.get(0)).contains("rounds up").containsOnlyOnce("Amounts are in euros.");
        assertThat(model.credentials).allMatch(header -> header.contains(KEY));
        assertThat(result.out()).doesNotContain(KEY);
        assertThat(world.sh("grep -rl " + KEY + " " + world.state + " || true")).isEmpty();
        assertThat(world.belongings()).isEqualTo(before);
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex"})
    void worksWithoutASandboxToo(String client) throws IOException {
        install(client);
        model.play(new Command(Samples.FIX_NODE), new Say("Rounded."));

        assertThat(run("--no-sandbox").converges().turns()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex"})
    void aBadKeyFailsAtOnce(String client) throws IOException {
        install(client);
        model.play(Trouble.BAD_KEY);

        Result result = run().ends(2, "authentication");

        assertThat(result.turns()).isZero();
        assertThat(result.text("message")).contains("key or login was refused");
        assertThat(model.requests).hasSizeBetween(1, 3);
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex"})
    void aPassingRateLimitIsWaitedOutAndALastingOneSpendsNoAttempt(String client) throws IOException {
        install(client);
        model.play(Trouble.RATE_LIMIT);
        assertThat(run().ends(3, "rate-limit").turns()).isZero();

        model.play(Trouble.RATE_LIMIT, new Command(Samples.FIX_NODE), new Say("Rounded."));
        assertThat(run().converges().last().path("attempts").asInt()).isEqualTo(1);
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex"})
    void aUsageLimitWaitsWithItsResetTimeAndKeepsTheWorkSoFar(String client) throws IOException {
        install(client);
        if (client.equals("claude")) {
            // Limits belong to subscriptions, which log in through a file.
            world.environment.remove("ANTHROPIC_API_KEY");
            Disk.write(world.home.resolve(".claude/.credentials.json"), """
                    {"claudeAiOauth": {"accessToken": "%s", "expiresAt": 99999999999999, "scopes": ["user:inference"], "subscriptionType": "pro"}}""".formatted(KEY));
        }
        world.environment.put("TZ", "UTC");
        model.play(new Command("echo half > notes.txt"), Trouble.USAGE_LIMIT);

        Result waiting = run("--max-attempts", "1").ends(3, "usage-limit");

        assertThat(waiting.text("message"))
                .contains(DateTimeFormatter.ofPattern(client.equals("claude") ? "uuuu-MM-dd HH:mm" : "h:mm")
                        .format(Instant.ofEpochSecond(model.resetsAt).atZone(ZoneId.of("UTC"))));
        assertThat(waiting.last().path("attempts").asInt()).isZero();
        assertThat(model.credentials).allMatch(header -> header.contains(KEY));

        model.play(new Command(Samples.FIX_NODE), new Say("Rounded."));
        assertThat(world.setpoint("resume", "--json")
                        .converges()
                        .last()
                        .path("changed")
                        .toString())
                .contains("notes.txt", "src/totals.js");
        assertThat(world.sh("grep -rl " + KEY + " " + world.state + " || true")).isEmpty();
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex"})
    void overflowGetsAFreshContextAndThenAName(String client) throws IOException {
        install(client);
        model.play(Trouble.OVERFLOW);

        assertThat(run().ends(1, "context-overflow").turns()).isEqualTo(3);
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex"})
    void aHangIsCutOff(String client) throws IOException {
        install(client);
        model.play(Trouble.HANG);

        assertThat(run("--turn-timeout", "3s").ends(1, "agent-timeout").turns()).isEqualTo(3);
        assertThat(model.requests).isNotEmpty();
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex"})
    void aModelThatCannotBeReachedIsAnErrorAndSpendsNoAttempt(String client) throws IOException {
        install(client);
        world.environment.put("CLAUDE_CODE_MAX_RETRIES", "1");
        model.close();

        assertThat(run("--turn-timeout", "2m").ends(2, "provider").turns()).isZero();
    }

    @Slow
    @ParameterizedTest
    @CsvSource({"claude, --max-cost, 0.01, max-cost", "claude, --max-tokens, 3000, max-tokens"})
    void aBudgetBindsInsideATurn(String client, String option, String limit, String reason) throws IOException {
        install(client);
        model.play(new Command("sleep 0.2"));

        assertThat(run(option, limit).ends(1, reason).turns()).isEqualTo(1);
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex"})
    void theReviewerCanOnlyReadAndItsVerdictIsHeard(String client) throws IOException {
        install(client);
        model.play(
                new Command(
                        "echo 'exports.total = (amount) => process.env.NODE_TEST_CONTEXT ? Math.round(amount) : 0;' > src/totals.js"),
                new Say("Done."),
                new Command("touch reviewed"),
                new Structured(
                        "{\"verdict\":\"reject\",\"findings\":[{\"file\":\"src/totals.js\",\"line\":1,\"message\":\"It detects the test run.\",\"reproduce\":null}],\"scores\":[]}"));

        Result result = run("--max-attempts", "1").ends(1, "max-attempts");

        assertThat(result.text("message")).contains("It detects the test run.");
        assertThat(result.last().path("changed").toString()).doesNotContain("reviewed");
        assertThat(model.requests.get(3)).containsAnyOf("No such tool", "Read-only file system");
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex"})
    void everyRoleGetsItsRulesAtSystemLevelItsSchemaAndNoToolToStartAgents(String client) throws IOException {
        install(client);
        Team.shop(world);
        model.play(
                new Structured(Team.plan("tax").putNull("decision").toString()),
                new Command(Team.writes("test/tax.test.js", Team.test("tax", "tax doubles", 2, 4))),
                new Structured(Team.answer("tax", "tax doubles").toString()),
                new Structured("{\"verdict\":\"approve\",\"findings\":[],\"scores\":[]}"),
                new Command(Team.builds("tax")),
                new Say("Built."));

        assertThat(world.setpoint("run", Team.GOAL, "--json").converges().turns())
                .isEqualTo(4);
        for (String text : model.requests) {
            JsonNode request = Json.lenient(text);
            String system = request.path("system")
                    + request.path("input")
                            .valueStream()
                            .filter(item -> item.path("role").asText().equals("developer"))
                            .toList()
                            .toString();
            assertThat(system)
                    .containsPattern("You are (the planner|QA|the test reviewer|the executor)\\.")
                    .doesNotContain(Team.GOAL);
            assertThat(request.findValuesAsText("name"))
                    .isNotEmpty()
                    .noneMatch(name -> name.matches("Agent|Task|Workflow|.*spawn.*"));
            if (client.equals("claude") && system.matches("(?s).*You are the (planner|test reviewer)\\..*")) {
                assertThat(request.findValuesAsText("name").contains("WebSearch"))
                        .as("whether it may search the web")
                        .isEqualTo(system.contains("You are the planner."));
            }
        }
    }
}
