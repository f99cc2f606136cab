package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Reason;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Event.Replied.Verb;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.service.Front;
import dev.setpoint.service.Order;
import dev.setpoint.service.Runs;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random plans, whose units take random times, fail, and collide, run in this process. However they interleave, a replay
 * reaches the same state, and a run cut at any event goes on without repeating a finished turn.
 */
class InterleavingIT {
    static final Front SILENT = new Front() {
        @Override
        public void show(RunFolder run, Event event) {}

        @Override
        public boolean consent(String risk) {
            return false;
        }

        @Override
        public boolean interrupted() {
            return false;
        }

        @Override
        public String channel() {
            return "a test";
        }
    };

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("interleavings", 8));
    }

    @Slow
    @ParameterizedTest
    @MethodSource("seeds")
    void replayReachesTheSameState(int seed, @TempDir Path folder) throws IOException {
        Random random = new Random(seed * 7919L);
        World world = new World(folder)
                .file("shared.txt", "start\n")
                .file("app.sh", "true\n")
                .commit();
        Team team = new Team(world);
        StringBuilder plan = new StringBuilder();
        List<String> sharers = new ArrayList<>();
        int units = 3 + random.nextInt(4);
        // One in four is a planner's, with acceptance tests, a dispute here and there, and reviews of the drift into
        // the shared file.
        boolean planned = seed % 4 == 0;
        ObjectNode planners =
                Team.plan(IntStream.range(0, units).mapToObj(i -> "u" + i).toArray(String[]::new));
        for (int i = 0; i < units; i++) {
            plan.append(UnitsIT.unit(
                    "u" + i, i > 0 && random.nextInt(4) == 0 ? "needs = [\"u" + random.nextInt(i) + "\"]" : ""));
            Team.unit(planners, i).putArray("writes").add("./u" + i + ".txt");
            team.on(
                    "qa/u" + i + "/*",
                    "sleep 0.0" + random.nextInt(10) + "\n"
                            + Team.writes("test/u" + i + ".sh", "grep -q done u" + i + ".txt")
                            + Team.says(Team.answer("u" + i, "done").put("check", "sh test/u" + i + ".sh")));
            boolean shares = random.nextInt(3) == 0;
            if (shares) {
                sharers.add("u" + i);
            }
            team.on(
                    "executor/u" + i + "/*",
                    "sleep 0.0" + random.nextInt(10) + "; [ $SETPOINT_ATTEMPT -gt " + random.nextInt(2)
                            + " ] || { echo 'DISPUTE: it is hard'; exit; }\n" + UnitsIT.DONE
                            + (shares
                                    ? "\nall=$({ grep -E '^(u|start)' shared.txt; echo $SETPOINT_UNIT; } | sort -u); echo \"$all\" > shared.txt"
                                    : ""));
        }
        team.planning(planners).doing();
        Runs runs = new Runs(new Host(world.environment, world.repo), SILENT);
        Settings flags = Settings.none().with(Setting.AGENT_CMD, team.command()).with(Setting.SANDBOX, false);
        Supplier<Settings> anyJobs = () -> flags.with(Setting.JOBS, 1 + random.nextInt(6));
        RunState first = runs.start(
                new Order(
                        "u0 u1 u2 u3 u4 u5",
                        planned
                                ? ""
                                : Files.writeString(world.home.resolve("plan.toml"), plan)
                                        .toString(),
                        "",
                        "",
                        "",
                        false,
                        true),
                flags.with(Setting.JOBS, 2 + random.nextInt(5)));
        assertThat(first.ended().orElseThrow().stop().reason()).isEqualTo(Reason.CHECKS_PASS);
        assertThat(world.sh("git show " + first.branch().name() + ":shared.txt")
                        .lines()
                        .skip(1))
                .isEqualTo(sharers);
        List<String> lines = Files.readAllLines(first.folder().journal());

        Files.write(first.folder().journal(), lines.subList(0, lines.size() - 1));
        RunState replayed = runs.resume(first, Verb.RESUME, "", anyJobs.get());
        assertThat(replayed.landings()).isEqualTo(first.landings());
        assertThat(replayed.branch()).isEqualTo(first.branch());
        assertThat(Files.readAllLines(first.folder().journal()))
                .as("only its resuming and its ending are new")
                .hasSize(lines.size() + 1);

        Files.write(first.folder().journal(), lines.subList(0, 1 + random.nextInt(lines.size() - 1)));
        List<Event> kept = Journal.read(first.folder());
        RunState cut = new RunState(first.folder(), kept);
        RunState resumed = runs.resume(cut, Verb.RESUME, "", anyJobs.get());
        assertThat(resumed.ended().orElseThrow().stop().reason()).isEqualTo(Reason.CHECKS_PASS);
        assertThat(resumed.work()).isEqualTo(first.work());
        assertThat(resumed.landings().subList(0, cut.landings().size())).isEqualTo(cut.landings());
        assertThat(Journal.read(first.folder()).stream().skip(kept.size()))
                .filteredOn(event -> event instanceof Event.Began)
                .noneMatch(event -> cut.turns().containsKey(((Event.Began) event).key() + "#turn"));
    }
}
