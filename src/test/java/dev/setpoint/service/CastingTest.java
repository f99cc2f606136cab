package dev.setpoint.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Cast;
import dev.setpoint.agent.Seat;
import dev.setpoint.control.Halt;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CastingTest {
    @TempDir
    Path folder;

    /** A machine on whose PATH there is nothing but stand-ins for these clients. */
    Casting machine(String host, String... clients) throws IOException {
        for (String client : clients) {
            assertThat(Files.createFile(folder.resolve(client)).toFile().setExecutable(true))
                    .isTrue();
        }
        return new Casting(
                new Host(Map.of("PATH", folder.toString(), "HOME", folder.toString(), host, "1"), folder),
                new Checkout(folder, folder, folder, ""));
    }

    @ParameterizedTest
    @CsvSource({"opencode gemini codex, Codex", "opencode gemini, Gemini CLI", "opencode, opencode"})
    void theFirstClientOnPathIsChosen(String clients, String name) throws IOException {
        assertThat(machine("CI", clients.split(" ", -1)).of(Settings.none()).name())
                .isEqualTo(name);
    }

    @ParameterizedTest
    @CsvSource({"GEMINI_CLI, gemini", "OPENCODE, opencode"})
    void aHostIsReviewedByItsOwnClient(String mark, String client) throws IOException {
        Casting casting = machine(mark, "claude", "gemini", "opencode");

        Cast cast = casting.of(casting.pinned(Settings.none().with(Setting.AGENT, "host")));

        assertThat(cast.of("code-reviewer", Seat.STANDARD).map(Agent::choice)).contains(client);
    }

    @ParameterizedTest
    @CsvSource({
        "gemini:pro, Gemini CLI (pro)",
        "opencode:ollama/qwen:7b, opencode (ollama/qwen:7b)",
        "acp:gemini --acp, ACP agent"
    })
    void theSecondModelCanBeAnyOfThem(String choice, String name) throws IOException {
        Cast cast =
                machine("CI", "claude", "gemini", "opencode").of(Settings.none().with(Setting.SECOND_MODEL, choice));

        assertThat(cast.of("code-reviewer", Seat.SECOND).map(Agent::name)).contains(name);
    }

    @ParameterizedTest
    @CsvSource({"acp, needs its command", "acp:nowhere --acp, give its full path to --agent acp:CMD"})
    void anAcpAgentThatCannotStartIsRefused(String choice, String message) throws IOException {
        Casting casting = machine("CI");

        assertThatThrownBy(() -> casting.of(Settings.none().with(Setting.AGENT, choice)))
                .isInstanceOf(Halt.class)
                .hasMessageContaining(message);
    }
}
