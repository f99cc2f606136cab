package dev.setpoint.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --agent acp:CMD}, with a small agent that does what each test says on its prompt. */
class AcpIT {

    World world;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = Samples.node(new World(folder));
    }

    String agent(String turn) throws IOException {
        Path file = world.home.resolve("agents/acp.js");
        Disk.write(file, """
            const fs = require('fs'), waiting = new Map();
            const send = (message) => console.log(JSON.stringify({jsonrpc: '2.0', ...message}));
            const update = (update) => send({method: 'session/update', params: {sessionId: 's', update}});
            const say = (text) => update({sessionUpdate: 'agent_message_chunk', content: {type: 'text', text}});
            const ask = (kind) => new Promise((answered) => {
              waiting.set(kind, answered);
              update({sessionUpdate: 'tool_call', toolCallId: kind, kind});
              send({id: kind, method: 'session/request_permission', params: {sessionId: 's', toolCall: {toolCallId: kind},
                options: ['allow_always', 'allow_once', 'reject_once'].map((kind) => ({optionId: kind, name: kind, kind}))}});
            });
            const turn = async (prompt) => { %s };
            console.log('Starting.\\n{"level": "info"}\\n{not JSON');
            require('readline').createInterface({input: process.stdin}).on('line', (line) => {
              const {id, method, params, result} = JSON.parse(line);
              if (method === 'initialize') send({id, result: {protocolVersion: 1}});
              else if (method === 'session/new') send({id, result: {sessionId: 's'}});
              else if (method) turn(params.prompt[0].text).then(
                (end) => send({id, result: {stopReason: 'end_turn', ...end}}), (error) => send({id, error}));
              else waiting.get(id)(result.outcome.optionId);
            });
            """.formatted(turn));
        return "acp:node " + file;
    }

    World.Running start(String agent, String... options) throws IOException {
        return world.startSetpoint(Stream.concat(
                        Stream.of("run", "fix the rounding", "--check", "npm test", "--json", "--max-attempts", "1"),
                        Stream.concat(Stream.of("--agent", agent), Stream.of(options)))
                .toArray(String[]::new));
    }

    @Test
    void aWriterIsAllowedAReviewerIsRefusedAndTheAnswerKeepsItsOrder() throws IOException {
        String agent = agent("""
                say('A remark.');
                const answers = [await ask('read'), await ask('execute')].join(' ');
                update({sessionUpdate: 'not_invented_yet'});
                if (process.env.SETPOINT_ROLE === 'executor') {
                  fs.writeFileSync('src/totals.js', 'exports.total = (n) => process.env.NODE_TEST_CONTEXT ? Math.round(n) : 0;');
                  say(prompt.includes('You are the executor.') + ' ' + answers + ' ');
                  for (let i = 0; i < 200; i++) say(i + ',');
                  return {usage: {inputTokens: 800, cachedReadTokens: 200, outputTokens: 50, totalTokens: 1050}};
                }
                say(JSON.stringify({verdict: 'reject', findings: [{file: 'src/totals.js', line: 1, message: 'I got ' + answers}]}));
                """);

        Result result = start(agent, "--role", "reviewer=" + agent).finish().ends(1, "max-attempts");

        assertThat(result.lines("turn").get(0).at("/answer/text").asText())
                .isEqualTo("true allow_once allow_once "
                        + IntStream.range(0, 200).mapToObj(i -> i + ",").collect(joining()));
        assertThat(result.text("message")).contains("I got allow_once reject_once");
        assertThat(result.last().path("tokens").asLong()).isEqualTo(1050);
    }

    @Slow
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    throw {code: -32000, message: 'Log in'}                    | 2m | authentication | key or login was refused (Log in)
                    throw {code: -32603, message: 'Usage limit reached.'}      | 2m | usage-limit    | No attempt was spent
                    console.error('out of memory'); process.exit(7)            | 2m | crashed        | exited with 7: out of memory
                    await new Promise(() => {})                                | 2s | timed-out      | was stopped after
                    """)
    void eachEndingIsNamed(String turn, String timeout, String ending, String text) throws IOException {
        JsonNode answer = start(agent(turn), "--turn-timeout", timeout)
                .finish()
                .lines("turn")
                .get(0)
                .path("answer");

        assertThat(answer.path("ending").asText().replace('_', '-')).isEqualTo(ending);
        assertThat(answer.path("text").asText()).contains(text);
    }

    @Slow
    @Test
    void aBudgetBindsInsideATurn() throws IOException {
        String agent = agent("""
                update({sessionUpdate: 'usage_update', used: 10, size: 100, cost: {amount: 3, currency: 'USD'}});
                await new Promise(() => {});
                """);

        start(agent, "--max-cost", "2").finish().ends(1, "max-cost");
    }

    @Slow
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itDiesWithSetpointEvenIfItIsNotReadingAndTheRunResumes(boolean sandboxed) throws IOException {
        String busy = agent("""
                update({sessionUpdate: 'tool_call', toolCallId: 'a', kind: 'execute', title: 'spin', status: 'completed'});
                for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
                """);
        World.Running running = sandboxed ? start(busy) : start(busy, "--no-sandbox");
        running.awaitOutput("run spin");

        CrashIT.kill(running);

        agent("require('child_process').execSync('" + Samples.FIX_NODE + "')");
        world.setpoint("resume", "--json").converges();
    }
}
