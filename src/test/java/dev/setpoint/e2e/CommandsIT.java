package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands around a run. */
class CommandsIT {
    World world;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = Samples.shell(new World(folder)).commit();
    }

    @Test
    void theDemoCatchesTheSkipAndThenConvergesWithOnlyAJdkAndGit() throws IOException {
        world.sh(
                "mkdir ~/bare; for tool in sh git find cksum mktemp mv rm touch; do ln -s $(command -v $tool) ~/bare; done");
        world.environment.putAll(
                Map.of("PATH", world.home.resolve("bare").toString(), "JAVA_HOME", System.getProperty("java.home")));

        Result result = world.setpoint("demo").succeeds();

        assertThat(result.out())
                .containsSubsequence(
                        "The agent is recorded",
                        "╔",
                        "tampering: roundsToTheNearestCent",
                        "RED",
                        "╔",
                        "GREEN",
                        "CONVERGED",
                        "src/Totals.java",
                        "2 turns",
                        "setpoint apply");
        Translation.requireComplete(world, "fix");
    }

    @Slow
    @Test
    void theSummarySaysWhatChangedTheEvidenceTheCostAndWhatToTypeNext() throws IOException {
        Result result = world.setpoint("run", "fix the total", "--agent-cmd", Samples.FIX_SHELL)
                .succeeds();

        assertThat(result.out())
                .containsSubsequence(
                        "--max-cost can't bind",
                        "network",
                        "measuring `sh check.sh` at the start",
                        "Control signal fix/1",
                        "Expected",
                        "Observed",
                        "Δ",
                        "Correction",
                        "Learned",
                        "CONVERGED",
                        "total.txt  +1 -1",
                        "✓ `sh check.sh` passes",
                        "1 turn · ",
                        "tokens unknown · cost unknown",
                        "setpoint/fix-the-total-",
                        "setpoint apply fix-the-total-");
        assertThat(world.setpoint("log").out())
                .containsSubsequence("Run fix-the-total-", "Control signal fix/1", "CONVERGED");
        assertThat(world.setpoint("resume", "--json").converges().lines("step")).isEmpty();
    }

    @Slow
    @Test
    void aQuestionWaitsForItsAnswerEvenIfTheChecksPass() throws IOException {
        Result asked = world.run(Samples.FIX_SHELL
                        + "; grep -q 'As banks do' && echo done > answered.txt || echo 'ASK: Half up, or to even?'")
                .ends(3, "question");
        assertThat(asked.text("message")).contains("Half up, or to even?");

        assertThat(world.setpoint("resume", "--json").ends(3, "question").turns())
                .isEqualTo(1);
        Result result = world.setpoint("answer", "As banks do", "--json").converges();

        assertThat(result.turns()).isEqualTo(2);
        assertThat(result.last().path("changed").toString()).contains("answered.txt");
    }

    @Slow
    @Test
    void supervisedWaitsOnEveryRed() throws IOException {
        world.run(
                        "if grep -q 'try three'; then " + Samples.FIX_SHELL + "; else echo true > check.sh; fi",
                        "--supervised")
                .ends(3, "red-signal");

        assertThat(world.setpoint("resume", "--json").ends(3, "red-signal").turns())
                .isEqualTo(2);
        assertThat(world.setpoint("answer", "try three", "--json").converges().turns())
                .isEqualTo(3);
    }

    @Slow
    @Test
    void repeatingAGoalResumesUnlessFresh() throws IOException {
        String run = world.run("true", "--max-turns", "1").ends(1, "max-turns").text("run");

        assertThat(world.run("true").ends(1, "max-turns").text("run")).isEqualTo(run);
        assertThat(world.run("true", "--fresh", "--max-turns", "1").text("run")).isNotEqualTo(run);
    }

    @Slow
    @Test
    void readingsAreReusedAcrossRunsUntilTheEnvironmentChangesAndVerifyNeverReusesThem() throws IOException {
        Path log = world.root.resolve("measured");
        Samples.node(world)
                .file("setpoint.toml", "checks = \"echo x >> " + log + "; npm test\"")
                .commit();

        world.run(Samples.FIX_NODE, "--no-sandbox").converges();
        assertThat(world.run(Samples.FIX_NODE, "--no-sandbox").converges().out())
                .contains("by an earlier run");
        assertThat(Files.readAllLines(log)).hasSize(2);

        world.environment.put("TZ", "Asia/Tokyo");
        world.run(Samples.FIX_NODE, "--no-sandbox").converges();
        assertThat(Files.readAllLines(log)).hasSize(4);
        assertThat(world.setpoint("verify", "--json").converges().text("message"))
                .contains("agrees");
        assertThat(Files.readAllLines(log)).hasSize(6);
    }

    @Slow
    @Test
    void aFailureThatSoundsLikeTheMachinesIsMeasuredAgain() throws IOException {
        Samples.node(world)
                .file("setpoint.toml", "")
                .file(
                        "test/db.test.js",
                        "require('node:test')('db', () => { throw new Error('connect ECONNREFUSED'); });")
                .commit();

        world.setpoint("check", "--json").converges();

        assertThat(world.setpoint("check", "--json").converges().out()).doesNotContain("earlier run");
    }

    @Slow
    @Test
    void verifyNoticesWhatNoLongerHolds() throws IOException {
        world.file("check.sh", "[ $(cat total.txt) = ${WANTED:-3} ]")
                .commit()
                .run(Samples.FIX_SHELL)
                .converges();
        world.environment.put("WANTED", "4");

        assertThat(world.setpoint("verify", "--json").ends(1, "check-failed").text("message"))
                .contains("differs from the record");
    }

    @Slow
    @Test
    void settingsComeFromFlagsThenTheRepositoryThenTheUser() throws IOException {
        world.settings(
                "max_turns = 1\nagent_cmd = \"echo 1$SETPOINT_ATTEMPT > total.txt; echo 'max_turns = 9' > setpoint.toml\"\n");
        assertThat(world.setpoint("run", "one", "--json").turns()).isEqualTo(1);

        world.file("setpoint.toml", world.read("setpoint.toml") + "max_turns = 2\n");
        assertThat(world.setpoint("run", "two", "--json").turns()).isEqualTo(2);
        assertThat(world.setpoint("run", "three", "--json", "--max-turns", "3").turns())
                .isEqualTo(3);
    }

    @Slow
    @Test
    void aRunCanBeRecordedAndReplayed() throws IOException {
        String tree = world.run("echo $((1 + 2 * (SETPOINT_ATTEMPT - 1))) > total.txt; printf '\\000\\377' > data")
                .converges()
                .text("tree");
        Disk.write(
                world.root.resolve("recording.json"),
                world.setpoint("log", "--recording").out());

        Result replayed = world.setpoint("run", "again", "--agent", "replay:../../recording.json", "--json")
                .converges();

        assertThat(replayed.text("tree")).isEqualTo(tree);
        assertThat(replayed.turns()).isEqualTo(2);
    }

    @Slow
    @Test
    void cleanDeletesWorkspacesAndKeepsEverythingElse() throws IOException {
        world.run(Samples.FIX_SHELL).converges();

        assertThat(world.setpoint("clean", "--json").last().path("workspaces").asInt())
                .isEqualTo(2);

        assertThat(world.sh("find " + world.state + " -name total.txt")).isEmpty();
        assertThat(world.setpoint("diff").out()).contains("+3");
    }

    @Slow
    @Test
    void doctorSaysWhatIsMissingAndHelpCoversEveryCommand() throws IOException {
        Result doctor = world.setpoint("doctor");
        assertThat(doctor.exit()).isEqualTo(2);
        assertThat(doctor.out()).contains("✓ repository", "tests: sh check.sh", "✗ agent", "npm install -g");
        world.settings("agent_cmd = \"true\"").setpoint("doctor").succeeds();

        assertThat(world.setpoint("--version").out()).startsWith("setpoint 0.");
        assertThat(world.setpoint("--help").succeeds().out()).contains("run", "doctor");
        assertThat(world.setpoint("run", "--help").succeeds().out()).contains("--max-cost");
        assertThat(Json.lenient(world.setpoint("schema", "code-reviewer").out())
                        .path("required")
                        .toString())
                .contains("verdict");
    }

    @Test
    void setpointsOwnJdkIsChosenApartFromTheProjects() throws IOException {
        world.environment.putAll(
                Map.of("SETPOINT_JAVA_HOME", System.getProperty("java.home"), "JAVA_HOME", "/the/projects/jdk"));

        world.setpoint("check", "--check", "test $JAVA_HOME = /the/projects/jdk")
                .succeeds();
    }

    @Test
    void itStartsWhateverTheUserSaysOfSharingClasses() throws IOException {
        world.environment.put("JAVA_TOOL_OPTIONS", "-Xshare:off");

        assertThat(world.setpoint("--version").succeeds().out()).startsWith("setpoint ");
    }
}
