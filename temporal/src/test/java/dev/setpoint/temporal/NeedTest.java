package dev.setpoint.temporal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.agent.Cast;
import dev.setpoint.agent.Elsewhere;
import dev.setpoint.service.Station;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NeedTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            npm test                          | node
            cd api && CI=1 ./mvnw -q verify   | java
            .venv/bin/python3.12 -m pytest    | python3
            go test ./...                     | go
            grep -q cargo notes.txt           | shell
            """)
    void aCheckNeedsTheToolchainThatItRuns(String command, String need) {
        assertThat(Need.of(command).name()).isEqualTo(need);
    }

    @Test
    void aWorkerPollsOnlyForWhatItHas(@TempDir Path programs) throws IOException {
        Files.createFile(
                programs.resolve("go"),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Host host = new Host(Map.of("PATH", programs.toString()), programs);
        Settings settings = Settings.none().with(Setting.BROWSER, "none");
        Cast cast = new Cast(new Elsewhere("codex"), Map.of("planner", new Elsewhere("claude")));

        assertThat(Need.metBy(new Station("w", 1, host, settings, null, new Sandbox.None())))
                .extracting(Need::name)
                .containsExactly("shell", "go");
        assertThat(Need.metBy(new Station("w", 1, host, settings, cast, new Sandbox.None())))
                .extracting(Need::name)
                .containsExactly("shell", "go", "agent", "agent-codex", "agent-claude");
        assertThat(Need.agent("codex", true).inWords()).isEqualTo("the agent codex and a browser");
    }
}
