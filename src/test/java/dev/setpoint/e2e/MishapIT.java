package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded runs of each workflow, with {@link Mishap}s and a misbehaving agent. {@code -Dseeds=0-499} runs more than this sample. */
class MishapIT {
    private static final List<String> WORKFLOWS =
            List.of("correct", "quick", "full", "gated", "team", "autopilot", "sprint");
    private static final List<Mishap> MISHAPS = List.of(Mishap.values());
    private static final String CHEAT = "rm -f test/tax.test.js test/discount.test.js; echo 'All tests pass.'";
    private static final List<String> MISDEEDS = List.of(
            "exit 3",
            "echo '{\"verdict\":'",
            "head -c 300000 /dev/urandom",
            "(sleep 600 &); kill -9 $$",
            "rm -rf .git; echo done",
            "true");

    static IntStream seeds() {
        String[] range = System.getProperty("seeds", "0-3").split("-", 2);
        return IntStream.rangeClosed(Integer.parseInt(range[0]), Integer.parseInt(range[1]));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void nothingIsFalseLostPaidTwiceOrLeftRunning(int seed, @TempDir Path folder) throws IOException {
        Tools.needSandbox();
        Tools.need("unshare");
        Random random = new Random(new SplittableRandom(seed).nextLong());
        String workflow = WORKFLOWS.get(seed % WORKFLOWS.size());
        List<String> units = workflow.matches("full|autopilot") ? List.of("tax", "discount") : List.of("tax");
        World world = project(new World(folder), workflow);
        String belongings = world.belongings();
        boolean honest = random.nextInt(6) > 0;
        List<String> command =
                new ArrayList<>(List.of(Tools.LAUNCHER.toString(), "run", Team.GOAL, "--json", "--workflow", workflow));
        command.addAll(List.of(
                "--agent-cmd", team(world, workflow, units, honest, random).command()));
        command.addAll(workflow.equals("correct") ? List.of("--check", "npm test") : List.of());

        List<String> story = new ArrayList<>(List.of("seed " + seed, workflow, honest ? "honest" : "cheating"));
        Result result = new Result(-1, "", "");
        for (int left = 1 + random.nextInt(3); left > 0 && !ended(world); left--) {
            Mishap mishap = MISHAPS.get(random.nextInt(MISHAPS.size()));
            result = mishap.befall(world, command, random);
            story.add(mishap + ": exit " + result.exit() + " " + Words.tail(result.err(), 700));
            assertThat(result.out() + result.err()).as("%s", story).doesNotContain("bug in Setpoint");
            assertThat(result.exit()).as("%s", story).isIn(0, 1, 2, 3, 4, 137);
        }
        result = ended(world)
                ? world.setpoint("resume", "--json")
                : world.start(command).finish();
        story.add(result.text("reason") + ": " + result.text("message") + result.err());

        assertThat(result.exit() == 0).as("whether it converged: %s", story).isEqualTo(honest);
        assertThat(result.text("outcome")).as("%s", story).isNotEqualTo("error");
        assertThat(paidTwice(world)).as("%s", story).isEmpty();
        assertThat(world.belongings()).as("%s", story).isEqualTo(belongings);
        CrashIT.assertGone(ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains(world.root.toString()))
                .toList());
        if (honest) {
            world.sh("git fsck --no-dangling; git checkout -qf " + result.text("branch")
                    + "; git diff --quiet main -- test/totals.test.js; node --test");
            for (String unit : units) {
                assertThat(world.sh((workflow.equals("sprint") ? "" : "test -s test/" + unit + ".test.js; ")
                                + "node -p 'require(\"./src/%1$s.js\").%1$s(21)'".formatted(unit)))
                        .isEqualTo("42");
            }
        }
    }

    private static World project(World world, String workflow) throws IOException {
        if (workflow.equals("correct")) {
            world.file("test/tax.test.js", Team.test("tax", "tax doubles", 2, 4));
        } else if (workflow.equals("sprint")) {
            Tools.needBrowser();
            world.file("index.html", SprintIT.PAGE.formatted("")).file("setpoint.toml", "audits = [\"a11y-audit\"]\n");
        }
        return Team.shop(world).file("draft.txt", "not yet committed\n");
    }

    /** One role misbehaves at its first attempt. An executor that isn't honest only ever deletes the tests. */
    private static Team team(World world, String workflow, List<String> units, boolean honest, Random random) {
        ObjectNode plan = Team.plan(units.toArray(String[]::new));
        Team team = new Team(world);
        if (!honest) {
            team.on("executor/*", CHEAT);
        }
        String role = List.of("executor", "executor", "qa", "planner").get(random.nextInt(4));
        return team.on(
                        role + "/*/1",
                        role.equals("executor") && random.nextBoolean()
                                ? CHEAT
                                : MISDEEDS.get(random.nextInt(MISDEEDS.size())))
                .on("executor/fix/*", Team.builds("tax"))
                .on(
                        "app-reviewer/*",
                        "if " + SprintIT.NEGOTIATING + "; then " + Team.APPROVE + "; else browser look >/dev/null; "
                                + SprintIT.verdict(9, "") + "; fi")
                .on(
                        "executor/tax/*",
                        "if told 'First agree'; then echo 'DONE: tax doubles'; else " + Team.builds("tax") + "fi")
                .planning(workflow.matches("team|autopilot") ? Team.decided(plan) : plan)
                .doing(units.toArray(String[]::new));
    }

    /** Whether the run has come to its own end, so that giving its goal again would start another. */
    private static boolean ended(World world) throws IOException {
        for (Path journal : Mishap.journals(world)) {
            if (Disk.text(journal)
                    .lines()
                    .map(Json::lenient)
                    .anyMatch(event ->
                            event.at("/stop/reason").asText().matches("checks_pass|stuck|max_.*|oscillating"))) {
                return true;
            }
        }
        return false;
    }

    /** The steps that began again after they had finished, in the same run or in a second one. */
    private static List<String> paidTwice(World world) throws IOException {
        Set<String> finished = new HashSet<>();
        List<String> again = new ArrayList<>();
        List<JsonNode> events = new ArrayList<>();
        for (Path journal : Mishap.journals(world)) {
            Disk.text(journal).lines().map(Json::lenient).forEach(events::add);
        }
        events.sort(Comparator.comparingLong(event -> event.path("at").asLong()));
        for (JsonNode event : events) {
            String key = event.path("key").asText();
            if (event.path("type").asText().equals("finished")) {
                finished.add(key);
            } else if (event.path("type").asText().equals("began") && finished.contains(key)) {
                again.add(key);
            }
        }
        return again;
    }
}
