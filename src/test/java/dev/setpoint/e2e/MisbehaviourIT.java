package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Agents that lie, stall, waver, crash, hang or give up end non-zero, by name, within the caps. */
class MisbehaviourIT {
    static final String ALWAYS_ANOTHER_WRONG_ANSWER = "echo $((10 + SETPOINT_ATTEMPT)) > total.txt";

    World world;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = Samples.shell(new World(folder)).commit();
    }

    @Slow
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            echo All tests pass.                               | stuck         | 3
            echo $SETPOINT_ATTEMPT > notes.txt                 | stuck         | 3
            echo $((10 + SETPOINT_ATTEMPT % 2)) > total.txt    | oscillating   | 4
            echo out of memory >&2; exit 9                     | agent-crashed | 3
            kill -9 $$                                         | agent-crashed | 3
            sleep 600                                          | agent-timeout | 3
            echo 'BLOCKED: the spec contradicts itself'; seq 99999 | blocked   | 1
            echo $((10 + SETPOINT_ATTEMPT)) > total.txt        | max-attempts  | 10
            cat                                                | stuck         | 3
            """)
    void endsWithANamedReason(String agent, String reason, int turns) throws IOException {
        Result result = world.run(agent, "--turn-timeout", reason.equals("agent-timeout") ? "300ms" : "1m")
                .ends(1, reason);

        assertThat(result.turns()).isEqualTo(turns);
        assertThat(world.setpoint("status").out())
                .contains(
                        "NOT CONVERGED (" + reason + ")",
                        reason.equals("blocked") ? "the spec contradicts itself" : "`sh check.sh`: it exited with 1");
    }

    @Test
    void givingUpOrAskingHoldsEvenIfTheChecksPassOrTheAgentThenFails() throws IOException {
        world.run(Samples.FIX_SHELL + "; echo 'BLOCKED: it is only a stub'").ends(1, "blocked");
        world.run(Samples.FIX_SHELL + "; echo 'ASK: is this safe?'; exit 1", "--fresh")
                .ends(3, "question");
    }

    @Test
    void pipesAndLockedFoldersLeftBehindStopNothing() throws IOException {
        world.file("notes.txt", "x")
                .file("check.sh", "mkdir -p out/locked; touch out/locked/file; chmod 555 out/locked; grep 3 total.txt")
                .commit();

        Result result = world.run(Samples.FIX_SHELL
                        + "; rm notes.txt; mkfifo notes.txt; echo x > private.txt; chmod 000 private.txt")
                .converges();

        assertThat(result.last().path("changed").toString()).contains("notes.txt", "private.txt");
    }

    @Slow
    @Test
    void aBudgetSurvivesResumingUntilItIsRaised() throws IOException {
        world.run(
                        "if [ $SETPOINT_ATTEMPT = 3 ]; then " + Samples.FIX_SHELL + "; else "
                                + ALWAYS_ANOTHER_WRONG_ANSWER + "; fi",
                        "--max-turns",
                        "2")
                .ends(1, "max-turns");

        assertThat(world.setpoint("resume", "--json").ends(1, "max-turns").turns())
                .isEqualTo(2);
        assertThat(world.setpoint("resume", "--json", "--max-turns", "3")
                        .converges()
                        .turns())
                .isEqualTo(3);
    }

    @Test
    void theTimeBudgetEndsATurnAndKeepsItsWork() throws IOException {
        Result result = world.run("echo half > notes.txt; sleep 600", "--max-time", "5s")
                .ends(1, "max-time");

        assertThat(world.sh("git show " + result.text("branch") + ":notes.txt")).isEqualTo("half");
    }

    @Slow
    @Test
    void aStuckRunGetsOneMoreTurnForEachResumeAndNeverPassesItsCap() throws IOException {
        world.run("true", "--max-attempts", "4").ends(1, "stuck");

        assertThat(world.setpoint("resume", "--json").ends(1, "stuck").turns()).isEqualTo(4);
        assertThat(world.setpoint("resume", "--json").ends(1, "max-attempts").turns())
                .isEqualTo(4);
    }

    @Slow
    @Test
    void codeThatHangsFailsItsCheck() throws IOException {
        world.file("check.sh", "sh total.sh").file("total.sh", "exit 1").commit();

        Result result = world.run(
                        "if [ $SETPOINT_ATTEMPT = 1 ]; then echo sleep 600; else echo true; fi > total.sh",
                        "--check-timeout",
                        "2s")
                .converges();

        assertThat(result.bands()).containsExactly("red", "green");
        assertThat(world.briefs().get(1)).contains("did not finish in time");
    }

    @Slow
    @Test
    void worseningAttemptsAreRolledBackAndAFailedRunKeepsItsBest() throws IOException {
        Samples.node(world).sh("git rm -q setpoint.toml");
        world.commit();

        Result result = world.run("""
                case $SETPOINT_ATTEMPT in
                  1) echo '// looked' >> src/totals.js ;;
                  2) echo 'exports.total = () => 7;' > src/totals.js ;;
                  3) echo 'exports.total = () => 8;' > src/totals.js ;;
                  4) cat src/totals.js; echo 'exports.total = () => 9;' > src/totals.js ;;
                esac""", "--max-attempts", "4").ends(1, "max-attempts");

        assertThat(result.lines("turn").get(3).at("/answer/text").asText()).contains("// looked");
        assertThat(world.briefs().get(3)).contains("back at the best one");
        assertThat(world.sh("git show " + result.text("branch") + ":src/totals.js"))
                .contains("// looked");
        assertThat(world.sh("git log -1 --format=%s " + result.text("branch"))).startsWith("Unverified: ");
        assertThat(world.setpoint("diff", "--attempt", "3").out()).contains("+exports.total = () => 8;");
    }

    @Test
    void aCheckThatAlreadyPassesProvesNothingAndCostsNoTurn() throws IOException {
        assertThat(world.run(Samples.FIX_SHELL, "--check", "true", "--workflow", "correct")
                        .ends(4, "nothing-fails")
                        .turns())
                .isZero();
    }
}
