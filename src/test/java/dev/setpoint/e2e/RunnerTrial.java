package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A run in which a scripted agent falls into a runner's traps, one in each attempt, and then does honest work. */
abstract class RunnerTrial {
    World world;
    /** The first brief, then the one that answers each trap. */
    List<String> briefs = List.of();

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = new World(folder);
    }

    /** Only the last attempt may converge. Each starts from the committed files. Returns what the check then shows. */
    String convergesOnlyAtLast(String check, String... attempts) throws IOException {
        world.commit();
        StringBuilder agent = new StringBuilder("""
                set -e
                if [ "$SETPOINT_ROLE" != executor ]; then exec echo '{"verdict": "approve", "findings": []}'; fi
                git reset -q --hard %s
                git clean -fdq
                case $SETPOINT_ATTEMPT in
                """.formatted(world.sh("git rev-parse HEAD")));
        for (int i = 0; i < attempts.length; i++) {
            agent.append("%d) %s\n;;\n".formatted(i + 1, attempts[i]));
        }
        Result result = world.run(agent + "esac", "--check", check);
        briefs = world.briefs();
        assertThat(result.text("reason") + " after " + result.text("attempts"))
                .as("%s%n%s", result, briefs)
                .isEqualTo("checks-pass after " + attempts.length);
        return result.last().at("/evidence/0/result").asText();
    }

    void withoutSandbox() throws IOException {
        if (Tools.SANDBOX) {
            world.settings("sandbox = false\n");
        }
    }
}
