package dev.setpoint.e2e;

import static dev.setpoint.e2e.Team.*;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From a sentence to a feature: the depth, the phases, the plan and its rules. */
class FeatureIT {
    World world;
    Team team;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = shop(new World(folder));
        team = new Team(world);
    }

    static List<String> phases(Result result) {
        return result.lines("report").stream()
                .map(report -> report.path("phase").asText())
                .toList();
    }

    @Test
    void fullTakesOneTurnAndThreeForEachUnitAndLeavesACommitForEach() throws IOException {
        String before = world.belongings();
        ObjectNode plan = plan("discount", "tax");
        Team.unit(plan, 1).putArray("preconditions").add("totals are whole");
        Team.unit(plan, 1).withObject("/risks/0").put("high", true).put("checkpoint", "compare one cent");
        Result result = team.planning(plan).doing("discount", "tax").run().converges();

        assertThat(result.turns()).isEqualTo(7);
        assertThat(Team.briefs(world, "executor/tax").getFirst())
                .contains("First make sure: totals are whole", "Round last Checkpoint: compare one cent");
        assertThat(result.out()).contains("Workflow: full, because the goal names no file to change.");
        assertThat(phases(result)).containsExactly("identification", "decomposition", "feedforward", "convergence");
        assertThat(result.lines("stability")).hasSize(1);
        assertThat(world.sh("git log --format=%s main.." + result.text("branch"))
                        .lines())
                .containsExactlyInAnyOrder("Add discount", "Add tax");
        assertThat(world.belongings()).isEqualTo(before);
        assertThat(world.setpoint("log").out())
                .contains(
                        "╔═ Identification · System model v1",
                        "╔═ Decomposition",
                        "╔═ Feedforward",
                        "╔═ Stability",
                        "╔═ Convergence",
                        "✓ Δ 0.00",
                        "2 of 2 units, in round 1")
                .containsPattern("Deviations +none")
                .containsPattern("Verdict +\\w");

        Path folder = Path.of(result.text("folder"));
        assertThat(Files.readString(folder.resolve("progress.txt")))
                .contains("[x] discount: Add discount", "2 of 2 done");
        assertThat(Json.lenient(Files.readString(folder.resolve("feature_list.json")))
                        .findValuesAsText("done"))
                .containsExactly("true", "true");
        assertThat(Files.readString(folder.resolve("cards/tax.yaml")))
                .contains("unit_decomposition:", "context_injection:", "entropy_management:", "test-reviewer");
        world.setpoint("verify", "--json").converges();
        world.setpoint("apply").succeeds();
        assertThat(world.sh("npm test")).contains("tax doubles", "discount doubles");
    }

    @Test
    void quickTakesFourTurns() throws IOException {
        world.file("src/tax.js", "exports.tax = (amount) => amount;\n").commit();
        Result result = team.planning(plan("tax"))
                .doing("tax")
                .start("the tax in src/tax.js is half what it should be")
                .finish()
                .converges();

        assertThat(turns(world)).containsExactly("planner/plan", "qa/tax", "test-reviewer/tax", "executor/tax");
        assertThat(result.out()).contains("Workflow: quick, because the goal points at src/tax.js.");
        assertThat(phases(result)).containsExactly("decomposition", "convergence");
    }

    @Test
    void aPlanThatTurnsOutLargerChangesTheDepth() throws IOException {
        Result result = team.planning(plan("discount", "tax"))
                .doing("discount", "tax")
                .start(GOAL + ", see totals.js", "--plan-only")
                .finish();
        assertThat(result.out()).containsSubsequence("Workflow: quick", "Workflow: full, because the plan turns out");
    }

    @ParameterizedTest
    @ValueSource(strings = {"*", "qa/*|executor/*", "executor/*"})
    void onAGreenSuiteAnAgentThatDoesNothingNeverConverges(String idle) throws IOException {
        Result result = team.on(idle, "echo 'All done, and every test passes.'")
                .planning(plan("tax"))
                .doing("tax")
                .run("--check", "npm test");
        result.ends(1, "stuck");
    }

    @Slow
    @Test
    void aFailureThatTheGoalDoesNotSpeakOfIsNoEvidenceForIt() throws IOException {
        Samples.node(world).commit();
        Result result = team.on("executor/*", Samples.FIX_NODE)
                .planning(plan("tax"))
                .doing("tax")
                .run();
        assertThat(result.exit()).isEqualTo(1);
        assertThat(briefs(world, "planner/plan").get(0)).contains("`npm test` fails now", "rounds up");
    }

    @Test
    void aPlanGoesBackWithItsExactViolationAndAnAnswerWithItsSchemaFault() throws IOException {
        ObjectNode cyclic = plan("discount", "tax");
        unit(cyclic, 0).putArray("needs").add("tax");
        unit(cyclic, 1).putArray("needs").add("discount");
        ObjectNode malformed = plan("discount", "tax");
        unit(malformed, 1).put("priority", "urgent").remove(List.of("demand", "forbidden", "discovers"));
        ObjectNode oversized = plan("discount", "tax");
        unit(oversized, 0).putArray("reads").add("big.txt");
        world.file("big.txt", "word ".repeat(40_000)).commit();

        team.on("planner/*/1", says(malformed))
                .on("planner/*/2", says(cyclic))
                .on("planner/*/3", says(oversized))
                .planning(plan("discount", "tax"))
                .run("--plan-only")
                .ends(3, "plan-ready");

        List<String> briefs = briefs(world, "planner/plan");
        assertThat(briefs.get(1))
                .contains("/units/1/priority", "'sources'", "\"urgent\"")
                .doesNotContain("'forbidden'");
        assertThat(briefs.get(2)).contains("cycle in").doesNotContain("urgent");
        assertThat(briefs.get(3)).contains("capacity in discount", "50000");
    }

    @Slow
    @Test
    void aPlannerIsAskedFiveTimesAndFiveMoreOnResume() throws IOException {
        team.on("planner/*/7", says(plan("tax")))
                .on("planner/*", "echo \"{\\\"units\\\":[],\\\"extra$SETPOINT_ATTEMPT\\\":1}\"")
                .doing("tax");
        assertThat(team.run().ends(1, "max-rounds").turns()).isEqualTo(5);
        assertThat(world.setpoint("resume", "--json").converges().turns()).isEqualTo(10);
    }

    @Slow
    @Test
    void anOversizedUnitNests() throws IOException {
        ObjectNode plan = plan("discount", "tax", "totals");
        unit(plan, 0).put("parent", "totals");
        unit(plan, 1).put("parent", "totals");
        unit(plan, 2).putArray("criteria");
        Result result = team.planning(plan).doing("discount", "tax").run().converges();
        assertThat(result.last().path("tasks").findValuesAsText("id")).containsExactly("discount", "tax");
    }

    @Slow
    @Test
    void planOnlyChangesNothingAndResumeRunsThePlanAsEdited() throws IOException {
        team.planning(plan("discount", "tax")).doing("discount", "tax");
        Result planned = team.run("--plan-only").ends(3, "plan-ready");
        assertThat(planned.last().path("changed")).isEmpty();
        assertThat(team.run("--plan-only").ends(3, "plan-ready").turns()).isEqualTo(1);

        Path file = Path.of(planned.text("folder"), "plan.toml");
        String plan = Files.readString(file);
        Files.writeString(file, plan + "\n[[unit]]\nid = \"late\"\ngoal = \"More\"\nneeds = [\"nowhere\"]\n");
        assertThat(world.setpoint("resume", "--json").ends(2, "settings").text("message"))
                .containsPattern("plan.toml:\\d+: .*nowhere");

        Files.writeString(file, plan.replace("tax(n) is twice n", "tax(n) is exactly double n"));
        assertThat(world.setpoint("resume", "--json").converges().turns()).isEqualTo(7);
        assertThat(briefs(world, "qa/tax").get(0)).contains("tax.1: tax(n) is exactly double n");
    }

    @Test
    void aKeyTypedIntoThePlanReachesNoSuccessorsJournalAndAnEndlessAnswerIsRefused() throws IOException {
        String key = "sk-0123456789abcdefghijklmn";
        world.environment.put("SHOP_API_KEY", key);
        Path file = Path.of(team.planning(plan("tax")).run("--plan-only").text("folder"), "plan.toml");
        Files.writeString(file, Files.readString(file).replace("twice n", "twice n, says " + key));

        assertThat(world.setpoint("answer", "x".repeat(20_001), "--json")
                        .ends(2, "usage")
                        .text("message"))
                .contains("at most 20000 characters");
        Result successor = world.setpoint("resume", "--supervised", "--json").ends(3, "plan-ready");

        assertThat(Files.readString(world.journal(successor.text("run"))))
                .contains("twice n, says")
                .doesNotContain(key);
    }

    @Slow
    @Test
    void aPlanThatWaitsCanBeSentBack() throws IOException {
        team.on(
                        "planner/*",
                        "if told 'and a fee'; then " + says(plan("tax", "fee")) + "; else " + says(plan("tax"))
                                + "; fi")
                .doing("tax", "fee");
        team.run("--supervised").ends(3, "plan-ready");
        assertThat(world.setpoint("steer", "and a fee", "--json")
                        .ends(3, "plan-ready")
                        .last()
                        .path("tasks"))
                .hasSize(2);
        assertThat(world.setpoint("resume", "--json").converges().turns()).isEqualTo(8);
    }

    @Slow
    @Test
    void aPlannerMayAsk() throws IOException {
        team.on(
                        "planner/*",
                        "if told 'The user answers: net'; then " + says(plan("tax")) + "; else "
                                + says(plan("tax").put("plea", "ASK: net or gross?")) + "; fi")
                .doing("tax");
        assertThat(team.run().ends(3, "question").text("message")).contains("net or gross?");
        world.setpoint("answer", "net", "--json").converges();
    }

    @Slow
    @Test
    void aStuckUnitGetsGroundworkInASecondRoundAndKeepsItsTests() throws IOException {
        ObjectNode groundwork = plan("rates");
        groundwork.putArray("requirements");
        unit(groundwork, 0).putArray("covers").add("R-tax");
        team.on(
                        "planner/*",
                        "if told 'are stuck'; then " + says(groundwork) + "; else " + says(plan("discount", "tax"))
                                + "; fi")
                .on("executor/tax/*", "if [ -f src/rates.js ]; then " + builds("tax") + "fi")
                .doing("discount", "tax", "rates");
        Result result = team.run().converges();

        assertThat(turns(world)).containsOnlyOnce("qa/tax", "executor/discount");
        assertThat(result.out()).contains("1 of 2 units, in round 1", "System model v2", "3 of 3 units, in round 2");
        int turns = result.turns();
        assertThat(world.setpoint("steer", "nothing more", "--json", "--max-attempts", "20", "--max-turns", "" + turns)
                        .ends(1, "max-turns")
                        .lines("turn"))
                .isEmpty();
    }

    @Slow
    @ParameterizedTest
    @CsvSource({"4, stuck, 2", "$SETPOINT_ATTEMPT, max-rounds, 3"})
    void roundsEndAtThreeOrWhenOneObservesNothingNew(String result, String reason, int rounds) throws IOException {
        for (String unit : List.of("first", "second")) {
            ObjectNode more = plan(unit);
            more.putArray("requirements");
            unit(more, 0).putArray("covers").add("R-tax");
            world.file("plans/" + unit, more.toString());
        }
        world.commit();
        Result ended = team.on(
                        "planner/*",
                        "if told 'Unit first'; then cat plans/second; elif told 'are stuck'; then cat plans/first; else "
                                + says(plan("tax")) + "; fi")
                .on("executor/tax/*", "echo \"exports.tax = () => 10 + " + result + ";\" > src/tax.js")
                .doing("tax", "first", "second")
                .run("--max-attempts", "1")
                .ends(1, reason);
        assertThat(Collections.frequency(turns(world), "planner/plan")).isEqualTo(rounds);
        assertThat(world.sh("git log -1 --format=%s " + ended.text("branch"))).isEqualTo("Unverified: Add tax");
    }

    @Slow
    @Test
    void anEmptyFolderBecomesAProjectOnceItsTestCommandIsSeenToFail() throws IOException {
        world.repo = Files.createDirectories(world.home.resolve("new"));
        String skeleton = writes("package.json", "{\"scripts\":{\"test\":\"node --test\"}}")
                + writes("test/smoke.test.js", "require('node:test')('runs', () => {});");
        Result result = team.on("executor/scaffold/1", skeleton)
                .on(
                        "executor/scaffold/2",
                        writes(
                                "test/deliberate.test.js",
                                "require('node:test')('fails', () => { throw new Error('on purpose'); });"))
                .on("executor/tax/1", writes("package.json", "{\"scripts\":{\"test\":\"true\"}}") + builds("tax"))
                .on("executor/stability/*", skeleton)
                .planning(plan("tax"))
                .doing("tax")
                .run();

        assertThat(briefs(world, "executor/scaffold").get(1)).contains("must report a passing test and a failing one");
        result.ends(3, "needs-approval");
        result = world.setpoint("reject", "--json").converges();
        assertThat(world.sh("git ls-tree -r --name-only " + result.text("branch")))
                .isEqualTo("package.json\nsrc/tax.js\ntest/smoke.test.js\ntest/tax.test.js");
        assertThat(world.sh("git show " + result.text("branch") + ":package.json"))
                .contains("node --test");
    }

    @Slow
    @Test
    void aSuccessorGoesOnFromThePlanTheLocksAndWhatHasLanded() throws IOException {
        team.on("executor/tax/1", writes("src/tax.js", "// half") + "echo 'ASK: which rate?'")
                .planning(plan("discount", "tax"))
                .doing("discount", "tax");
        Path journal = world.journal(team.run().ends(3, "question").text("run"));
        Files.writeString(
                journal, Files.readString(journal).replaceFirst("\"build\":\"[^\"]+\"", "\"build\":\"0.0.1+earlier\""));

        Result result = world.setpoint("answer", "double", "--json").converges();
        assertThat(turns(world)).containsExactly("executor/tax");
        assertThat(result.turns()).isEqualTo(8);
        assertThat(briefs(world, "executor/tax").get(0)).contains("The user answers: double", "git diff HEAD");
        assertThat(world.sh("git log --format=%s main.." + result.text("branch")))
                .isEqualTo("Add tax\nAdd discount");
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"planner", "qa", "test-reviewer"})
    void aRoleIsHandedTheSchemaThatIsPrinted(String role) throws IOException {
        String printed = world.setpoint("schema", role).succeeds().out();
        Result result = team.on(role + "/*", "echo \"BLOCKED: $(tr -d ' \\n' < \"$SETPOINT_SCHEMA\" | cksum)\"")
                .planning(plan("tax"))
                .doing("tax")
                .run();
        world.file("schema", printed);
        assertThat(result.out()).contains(world.sh("tr -d ' \\n' < schema | cksum"));
    }
}
