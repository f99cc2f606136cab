package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Setpoint killed at any moment leaves no process, loses no work, repeats no turn and resets no counter. */
class CrashIT {
    /** Wrong first, then right. Each turn leaves a line, so a repeated one shows in the result. */
    static final String TWO_TURNS =
            "echo $((SETPOINT_ATTEMPT * 2 - 1)) > total.txt; echo $SETPOINT_ATTEMPT >> turns.log";

    static final int EVENTS = 26;

    World world;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = Samples.shell(new World(folder)).commit();
    }

    /** Every third, or with {@code -Dstride=1} each. */
    static IntStream everyEvent() {
        return IntStream.iterate(2, count -> count < EVENTS, count -> count + Integer.getInteger("stride", 3));
    }

    Path journal() throws IOException {
        return Disk.list(world.state.resolve("runs")).stream()
                .findFirst()
                .orElse(world.root)
                .resolve("journal.jsonl");
    }

    List<JsonNode> events() throws IOException {
        return Disk.text(journal()).lines().map(Json::lenient).toList();
    }

    static void kill(World.Running running) throws IOException {
        List<ProcessHandle> family = running.process().descendants().toList();
        running.process().destroyForcibly();
        running.finish();
        assertGone(family);
    }

    /** A zombie is dead too: in a container there may be nothing to reap it. */
    static void assertGone(List<ProcessHandle> processes) throws IOException {
        World.await(
                "these are gone: " + processes,
                () -> processes.stream()
                        .noneMatch(process ->
                                process.isAlive() && process.info().command().isPresent()));
    }

    @Slow
    @ParameterizedTest
    @MethodSource("everyEvent")
    void killedAfterAnyEvent(int count) throws IOException {
        World.Running running = world.startRun(TWO_TURNS);
        while (running.process().isAlive() && Disk.text(journal()).lines().count() < count) {
            LockSupport.parkNanos(200_000);
        }
        kill(running);
        List<Integer> answered = events().stream()
                .filter(event -> event.at("/value/answer/ending").asText().equals("done"))
                .map(event -> event.at("/value/attempt").asInt())
                .filter(attempt -> attempt > 0)
                .distinct()
                .toList();

        assertThat(world.setpoint("status", "--json").text("state")).isIn("interrupted", "converged");
        Result result = world.setpoint("resume", "--json").converges();

        List<String> turns = world.sh("git show " + result.text("branch") + ":turns.log")
                .lines()
                .toList();
        answered.forEach(attempt -> assertThat(turns).containsOnlyOnce(String.valueOf(attempt)));
        assertThat(result.turns()).isBetween(turns.size(), 3);
        assertThat(result.last().path("attempts").asInt()).isEqualTo(2);
        assertThat(world.sh("git branch --list 'setpoint*' | wc -l; git fsck --no-dangling"))
                .isEqualTo("1");
    }

    /** Unlike a kill from outside, cutting the journal hits every boundary exactly. */
    @Test
    void aJournalTornAtAnyStepBoundaryResumesToTheSameTree() throws IOException {
        String tree = world.run(TWO_TURNS).converges().text("tree");
        List<String> lines = Files.readAllLines(journal());
        assertThat(lines).hasSize(EVENTS);

        for (int kept = 1; kept < lines.size(); kept++) {
            if (kept == 1
                    || lines.get(kept - 1).startsWith("{\"type\":\"finished\"")
                    || lines.get(kept - 1).startsWith("{\"type\":\"began\"")) {
                String whole = String.join("\n", lines.subList(0, kept)) + "\n";
                Files.writeString(journal(), whole + lines.get(kept).substring(0, 30));

                Result result = world.setpoint("resume", "--json").converges();

                assertThat(result.text("tree")).isEqualTo(tree);
                assertThat(result.turns()).isEqualTo(2);
                assertThat(Files.readString(journal())).startsWith(whole);
                assertThat(events().stream()
                                .filter(event -> event.path("type").asText().equals("finished"))
                                .map(event -> event.path("key").asText()))
                        .doesNotHaveDuplicates();
            }
        }
    }

    /** Starts helpers that try to get away, then hangs, the first time; finishes the work the second. */
    World.Running startAndHang(boolean sandbox) throws IOException {
        if (sandbox) {
            Tools.needSandbox();
        }
        String escape = sandbox ? "setsid sleep 601 & " : "";
        World.Running running = world.startRun(
                "if [ -f half.txt ]; then " + Samples.FIX_SHELL + "; else " + escape
                        + "(sleep 602 &); sleep 603 & echo half > half.txt; wait; fi",
                sandbox ? new String[0] : new String[] {"--no-sandbox"});
        World.await(
                "the agent is at work",
                () -> !running.process().isAlive()
                        || !world.sh("find " + world.home + "/.local -name half.txt 2>/dev/null || true")
                                .isEmpty());
        return running;
    }

    @Slow
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void killedInMidTurnKeepsThePartialWorkEvenFromAnotherRunAndFromClean(boolean sandbox) throws IOException {
        World.Running running = startAndHang(sandbox);
        String run = world.setpoint("status", "--json").text("run");
        assertThat(world.setpoint("status", "--json").text("state")).isEqualTo("running");
        world.setpoint("resume", "--json").ends(2, "already-running");
        assertThat(running.process().descendants().count()).isGreaterThan(2);

        kill(running);

        assertThat(world.setpoint("status").out()).contains("INTERRUPTED", "setpoint resume " + run);
        world.run(Samples.FIX_SHELL, "--fresh").converges();
        world.setpoint("clean").succeeds();
        Result result = world.setpoint("resume", run, "--json").converges();
        assertThat(result.last().path("changed").toString()).contains("half.txt", "total.txt");
        assertThat(result.turns()).isEqualTo(2);
        assertThat(result.last().path("attempts").asInt()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cancel", "SIGTERM"})
    void cancellingStopsEverythingAndRepeatingTheGoalGoesOn(String how) throws IOException {
        World.Running running = startAndHang(Tools.SANDBOX);
        List<ProcessHandle> family = running.process().descendants().toList();

        if (how.equals("cancel")) {
            assertThat(world.setpoint("cancel").succeeds().out()).contains("CANCELLED");
        } else {
            running.process().toHandle().destroy();
        }

        Result cancelled = running.finish().ends(130, "cancelled");
        assertGone(family);
        assertThat(world.sh("git show " + cancelled.text("branch") + ":half.txt"))
                .isEqualTo("half");
        Result again =
                world.setpoint("run", "fix the rounding in totals", "--json").converges();
        assertThat(again.text("run")).isEqualTo(cancelled.text("run"));
        assertThat(again.text("branch")).isEqualTo(cancelled.text("branch"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--supervised", "--no-sandbox"})
    void whatAnAgentLeavesRunningEndsWithItsTurn(String option) throws IOException {
        String marker = "600." + Math.abs(world.root.hashCode() % 1_000_000);

        world.run("(sleep " + marker + " &); " + Samples.FIX_SHELL, option).converges();

        assertGone(ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").endsWith("sleep " + marker))
                .toList());
    }

    @Slow
    @Test
    void theTimeSpentInAKilledTurnStillCounts() throws IOException {
        World.Running running = startAndHang(Tools.SANDBOX);
        long began = System.currentTimeMillis();
        World.await(
                "it has run for a while",
                () -> journal().resolveSibling("heartbeat").toFile().lastModified() > began + 2000);
        kill(running);

        world.setpoint("resume", "--json").converges();
        assertThat(events().stream()
                        .mapToLong(event -> event.path("unrecorded").asLong())
                        .sum())
                .isGreaterThanOrEqualTo(2000);
    }

    @Slow
    @Test
    void aSuccessorActsOnTheAnswerInsteadOfConvergingOverIt() throws IOException {
        world.run(
                        "if grep -q 'drop the table'; then rm dropped; else touch dropped; echo 'ASK: may I drop the table?'; fi; "
                                + Samples.FIX_SHELL)
                .ends(3, "question");

        Result result = world.setpoint("answer", "No", "--supervised", "--json").converges();

        assertThat(result.last().path("changed").toString()).isEqualTo("[\"total.txt\"]");
    }

    @Slow
    @Test
    void aSuccessorTakesUpAFinishedTurnThatWasNotYetMeasured() throws IOException {
        world.run(TWO_TURNS).converges();
        List<String> lines = Files.readAllLines(journal());
        Files.write(
                journal(),
                lines.stream().takeWhile(line -> !line.contains("fix/2/check")).toList());

        assertThat(world.setpoint("resume", "--supervised", "--json")
                        .converges()
                        .turns())
                .isEqualTo(2);
    }

    @Slow
    @Test
    void underAnotherBuildASuccessorTakesOverTheBestTreeAndTheSpentBudget() throws IOException {
        Result first = world.run(
                        "echo $SETPOINT_ATTEMPT > total.txt; echo $SETPOINT_ATTEMPT >> turns.log", "--max-turns", "2")
                .ends(1, "max-turns");
        Files.writeString(
                journal(),
                Files.readString(journal()).replaceFirst("\"build\":\"[^\"]+\"", "\"build\":\"0.0.1+earlier\""));

        Result spent = world.setpoint("resume", "--json").ends(1, "max-turns");
        Result result = world.setpoint("resume", "--max-turns", "3", "--json").converges();

        assertThat(result.text("run")).isEqualTo(spent.text("run")).isNotEqualTo(first.text("run"));
        assertThat(spent.lines("step").toString()).doesNotContain("at the start");
        assertThat(result.turns()).isEqualTo(3);
        assertThat(world.sh("git show " + result.text("branch") + ":turns.log")).isEqualTo("1\n2\n3");
        assertThat(world.setpoint("status", first.text("run"), "--json").text("reason"))
                .isEqualTo("superseded");
    }
}
