package dev.setpoint.e2e;

import static dev.setpoint.e2e.ApiServer.say;
import static dev.setpoint.e2e.ApiServer.use;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Answer.Ending;
import dev.setpoint.agent.Assignment;
import dev.setpoint.agent.Strategy;
import dev.setpoint.agent.api.ApiAgent;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Usage;
import dev.setpoint.e2e.ApiServer.End;
import dev.setpoint.e2e.ApiServer.Use;
import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The built-in agent against each provider's protocol, and its troubles. */
class ApiProvidersIT extends ApiTurns {
    private static final ApiServer.Say FIX = use("write", "path", "total.txt", "content", "3\n");
    private static final ApiServer.Say DONE = say("Done.");

    @ParameterizedTest
    @EnumSource
    void parallelCallsAreAnsweredOnAPrefixThatNeverChanges(Dialect dialect) throws IOException {
        byte[] picture = {(byte) 0x89, 'P', 'N', 'G', 0, 1, 2};
        Files.write(workspace.files().resolve("shot.png"), picture);

        Answer answer = turn(
                dialect,
                use(
                        Use.of("read", "path", "check.sh"),
                        Use.of("read", "path", "shot.png"),
                        Use.of("search", "pattern", "^2$"),
                        Use.of("list")),
                use(
                        Use.of("edit", "path", "total.txt", "old", "2", "new", "3"),
                        Use.of("shell", "command", "sh check.sh")),
                say("完成: it holds 3."));

        assertThat(answer.text()).isEqualTo("完成: it holds 3.");
        assertThat(calls).containsExactly("edit total.txt", "run sh check.sh");
        assertThat(server.told(1))
                .contains(
                        "$(cat total.txt)",
                        "total.txt:1:2",
                        "setpoint.toml",
                        Base64.getEncoder().encodeToString(picture));
        assertThat(server.told(2)).contains("total is 3\n[exit 0]");
        long cached = dialect == Dialect.OLLAMA ? 0 : 600;
        assertThat(answer.usage()).isEqualTo(new Usage(3000 - cached, cached, 150, 0, false));
        List<String> fixed = server.requests.stream()
                .map(request -> request.body()
                        .<ObjectNode>deepCopy()
                        .without(dialect.history)
                        .toString())
                .toList();
        assertThat(fixed).containsOnly(fixed.get(0));
        assertThat(server.requests.get(0).body().toString().getBytes(UTF_8)).hasSizeLessThan(5000);
        assertThat(server.requests.get(2).body().path(dialect.history).toString())
                .startsWith(server.requests
                        .get(1)
                        .body()
                        .path(dialect.history)
                        .toString()
                        .replaceFirst("]$", ""));
    }

    @ParameterizedTest
    @EnumSource
    void nothingOfABrokenReplyIsCarriedOut(Dialect dialect) throws IOException {
        for (End end : List.of(End.CUT, End.ERROR)) {
            Answer answer = turn(dialect, FIX.ending(end), DONE);
            assertThat(answer.text()).isEqualTo("Done.");
            assertThat(server.told(1)).isEqualTo(server.told(0));
            assertThat(answer.usage().tokens())
                    .as("the broken stream is paid for too")
                    .isGreaterThan(1050);
        }

        assertThat(turn(dialect, use(new Use("write", "{\"path\": \"total.txt\", \"content")), DONE)
                        .text())
                .isEqualTo("Done.");
        assertThat(server.told(1)).contains("with valid JSON");

        assertThat(turn(
                                dialect,
                                FIX.ending(End.LIMIT),
                                use(new Use("write", "{\"pa")).ending(End.LIMIT),
                                DONE)
                        .text())
                .isEqualTo("Done.");
        assertThat(server.told(1)).contains("cut off at the output limit");
        assertThat(turn(dialect, say("Well").ending(End.LIMIT)).text()).contains("Raise max_output_tokens");

        assertThat(file("total.txt")).isEqualTo("2\n");
    }

    /** Ollama has no mark for a refusal, which is then an answer like any other. */
    @ParameterizedTest
    @EnumSource(names = "OLLAMA", mode = EnumSource.Mode.EXCLUDE)
    void aRefusalBlocks(Dialect dialect) throws IOException {
        assertThat(turn(dialect, say("I can't help.").ending(End.REFUSAL))
                        .trouble()
                        .orElseThrow())
                .matches(stop ->
                        stop.reason() == Reason.BLOCKED && stop.message().contains("the model refused"));
    }

    @ParameterizedTest
    @EnumSource
    void whatMayPassIsRetriedAndWhatCannotIsNot(Dialect dialect) throws IOException {
        Answer refused = turn(dialect, dialect.refusal(401, ""));
        assertThat(refused.ending()).isEqualTo(Ending.AUTHENTICATION);
        assertThat(refused.text()).contains(dialect + "_API_KEY", "HTTP 401: Not now.");
        assertThat(refused.counts()).isFalse();
        assertThat(server.requests).hasSize(1);

        assertThat(turn(dialect, dialect.refusal(429, "1"), dialect.refusal(500, "0"), DONE)
                        .text())
                .isEqualTo("Done.");
        assertThat(Duration.ofNanos(
                        server.requests.get(1).nanos() - server.requests.get(0).nanos()))
                .isGreaterThanOrEqualTo(Duration.ofSeconds(1));

        assertThat(turn(dialect, dialect.refusal(429, "0")).ending()).isEqualTo(Ending.RATE_LIMIT);
        assertThat(turn(dialect, dialect.refusal(500, "Wed, 21 Oct 2015 07:28:00 GMT"))
                        .ending())
                .isEqualTo(Ending.PROVIDER);
        assertThat(server.requests).hasSize(5);
        assertThat(turn(dialect, dialect.refusal(429, "7200")).text()).contains("resets in 2h 0m");
        assertThat(turn(dialect, dialect.refusal(404, "")).ending()).isEqualTo(Ending.PROVIDER);
        assertThat(server.requests).hasSize(1);

        assertThat(turn(dialect, dialect.overflow()).ending()).isEqualTo(Ending.OVERFLOW);
        assertThat(turn(dialect, FIX, dialect.overflow(), DONE).text()).isEqualTo("Done.");
        assertThat(server.told(2)).contains("Files written: total.txt").doesNotContain("Written.");
    }

    @Test
    void aVendorsOwnWordsAreUnderstood() throws IOException {
        assertThat(turn(
                                Dialect.GEMINI,
                                Dialect.error(
                                        400,
                                        "{'error':{'message':'API key not valid.','details':[{'reason':'API_KEY_INVALID'}]}}"))
                        .ending())
                .isEqualTo(Ending.AUTHENTICATION);
        assertThat(turn(Dialect.GEMINI, Dialect.error(429, "{'error':{'details':[{'retryDelay':'600s'}]}}"))
                        .text())
                .contains("resets in 10m");
        assertThat(turn(Dialect.OPENAI, Dialect.error(429, "{'error':{'code':'insufficient_quota'}}"))
                        .ending())
                .isEqualTo(Ending.USAGE_LIMIT);

        Disk.write(workspace.files().resolve("shot.png"), "pixels");
        turn(
                Dialect.OPENAI,
                use("read", "path", "shot.png"),
                Dialect.error(500, "{'error':{'message':'image input is not supported'}}"),
                DONE);
        assertThat(server.told(2)).contains("can't be shown").doesNotContain("base64");
    }

    @Test
    void cachedTokensHaveTheirOwnPrice() throws IOException {
        Usage listed =
                turn("anthropic/claude-haiku-4-5", Assignment.EXECUTOR, DONE).usage();
        assertThat(listed.priced()).isTrue();
        assertThat(listed.cost()).isCloseTo((700 + 100 * 1.25 + 200 * 0.1 + 50 * 5) / 1e6, within(1e-12));
        JsonNode request = server.requests.get(0).body();
        assertThat(List.of(
                        request.at("/cache_control/type").asText(),
                        request.at("/system/0/cache_control/type").asText()))
                .containsOnly("ephemeral");

        options = new ApiAgent.Options(0, 100, Strategy.HANDOFF, false, Map.of("openai/scripted", "$2, 0.5, 10"));
        assertThat(turn(Dialect.OPENAI, DONE).usage().cost())
                .isCloseTo((800 * 2 + 200 * 0.5 + 50 * 10) / 1e6, within(1e-12));
    }

    @Test
    void limitsBindWithinATurn() throws IOException {
        assertThat(turn(Dialect.OPENAI, use("list")).text()).contains("the same call 4 times");

        tokenBudget = 2000;
        assertThat(turn(Dialect.OPENAI, use("list"), FIX).ending()).isEqualTo(Ending.INTERRUPTED);
        assertThat(server.requests).hasSize(2);

        timeout = Duration.ofMillis(500);
        assertThat(turn(Dialect.OPENAI, new ApiServer.Hang()).ending()).isEqualTo(Ending.TIMED_OUT);
        assertThat(turn(Dialect.OPENAI, use("shell", "command", "sleep 600")).ending())
                .isEqualTo(Ending.TIMED_OUT);
    }

    @ParameterizedTest
    @CsvSource({"HANDOFF, true, false", "COMPACTION, true, true", "RESET, false, false"})
    void aFullWindowIsEmptiedByTheStrategy(Strategy strategy, boolean record, boolean summary) throws IOException {
        options = new ApiAgent.Options(10_000, 100, strategy, false, Map.of());

        turn(Dialect.ANTHROPIC, FIX, use("read", "path", "check.sh").after(8000), say("The sum is mended."), DONE);

        String fresh = server.told(summary ? 3 : 2);
        assertThat(fresh)
                .contains("Make total.txt hold 3.", "context was cleared")
                .doesNotContain("$(cat total.txt)");
        assertThat(fresh.contains("- read check.sh")).isEqualTo(record);
        assertThat(fresh.contains("The sum is mended.")).isEqualTo(summary);
    }
}
