package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.journal.Disk;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bad input gets one message that names the cause and the fix, and exit 2, before any turn. */
class BadInputIT {
    World world;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = Samples.shell(new World(folder)).commit();
    }

    @Slow
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            echo 'max_trns = 3' >> setpoint.toml | run fix --agent-cmd true | settings | setpoint.toml:2: unknown setting "max_trns". Did you mean "max_turns"?
            echo 'sandbox = false' >> setpoint.toml     | run fix --agent-cmd true | settings | a repository can't set sandbox
            echo 'max_time = 2h' >> setpoint.toml       | run fix --agent-cmd true | settings | setpoint.toml:2: not valid TOML
            true        | run fix                                              | no-agent   | none of claude, codex, gemini and opencode is on PATH. Install
            true        | run fix --agent codex                                | no-agent   | The agent codex is not on PATH
            true        | run fix --agent clod                                 | no-agent   | Use claude, codex
            true        | run fix --agent-cmd no-such-agent                    | no-agent   | starts with no-such-agent, which was not found
            true        | run fix --agent-cmd true --check no-such-program     | check-cannot-start | no-such-program, which is not on PATH. Install it
            true        | run fix --agent-cmd true --check ./missing.sh        | check-cannot-start | can't start in a clean copy
            echo 'suite = "sh -c no-such-program"' >> setpoint.toml | run fix --agent-cmd true | check-cannot-start | suite = []
            rm setpoint.toml | run fix --agent-cmd true --workflow correct     | usage      | no test suite was found. Name the command
            rm -rf .git | run fix --agent-cmd true                             | repository | is not in a git repository
            true        | run fix --agent-cmd true --max-time 30               | usage      | --max-time must be a time with its unit
            true        | run fix the rounding                                 | usage      | Put text of several words in quotes
            true        | run fix --workflow ralph                             | usage      | no workflow called "ralph"
            true        | staus                                                | usage      | The commands are
            true        | status                                               | usage      | no run yet
            true        | resume ../../elsewhere                               | usage      | no run called
            """)
    void isRefused(String preparation, String arguments, String reason, String message) throws IOException {
        world.sh(preparation);

        Result result = world.setpoint((arguments + " --json").split(" ")).ends(2, reason);

        assertThat(result.text("message")).contains(message);
        assertThat(result.turns()).isZero();
        assertThat(result.err()).doesNotContain("Exception", "\tat ");
    }

    @Test
    void aMissingAgentScriptIsFoundBeforeAnyTurn() throws IOException {
        assertThat(world.setpoint("run", "fix", "--json", "--agent-cmd", "sh tools/agent.sh")
                        .ends(2, "no-agent")
                        .err())
                .contains("tools/agent.sh");
    }

    @Slow
    @Test
    void withNoSandboxARunNeedsConsentButCheckDoesNot() throws IOException {
        Tools.needSandbox();
        Disk.write(
                world.home.resolve("bin/bwrap"),
                "#!/bin/sh\necho 'setting up uid map: Permission denied' >&2; exit 1\n");
        world.sh("chmod +x ~/bin/bwrap");
        world.prependPath(world.home.resolve("bin"));

        assertThat(world.run(Samples.FIX_SHELL).ends(2, "no-sandbox").err())
                .contains("Permission denied", "--no-sandbox");
        assertThat(world.setpoint("doctor").out()).contains("✗ sandbox");
        world.run(Samples.FIX_SHELL, "--no-sandbox").converges();
        world.file("total.txt", "3\n").setpoint("check", "--json").converges();

        Tools.need("script");
        String run = Shell.quote(
                Tools.PROJECT + "/setpoint run again --check 'grep 4 total.txt' --agent-cmd 'echo 4 > total.txt'");
        assertThat(world.sh("echo y | script -qec " + run + " /dev/null"))
                .contains("Go on without a sandbox?", "CONVERGED");
    }
}
