package dev.setpoint.e2e;

import static dev.setpoint.e2e.Team.*;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** New instructions amend a run, and reopen only what they touch. */
class SteerIT {
    World world;
    Team team;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = shop(new World(folder));
        team = new Team(world);
    }

    static ObjectNode tripling(String replaces) {
        ObjectNode plan = plan("triple");
        unit(plan, 0).putArray("writes").add("src/tax.js");
        plan.putArray("replaces").add(replaces);
        return plan;
    }

    @Slow
    @Test
    void afterARunItReopensOnlyTheCriterionThatItContradicts() throws IOException {
        team.on(
                        "planner/*",
                        "if told 'triple'; then " + says(tripling("tax.1")) + "; else " + says(plan("discount", "tax"))
                                + "; fi")
                .on(
                        "qa/triple/*",
                        writes("test/triple.test.js", test("tax", "triples", 2, 6)) + says(answer("triple", "triples")))
                .on("executor/triple/*", "sed -i 's/2/3/' src/tax.js")
                .doing("discount", "tax")
                .run()
                .converges();
        world.setpoint("apply").succeeds();

        Result result =
                world.setpoint("steer", "triple the tax instead", "--json").converges();
        assertThat(turns(world).subList(7, result.turns()))
                .containsExactly("planner/plan", "qa/triple", "test-reviewer/triple", "executor/triple");
        assertThat(result.last().path("evidence").toString())
                .contains("discount.test.js", "triple.test.js")
                .doesNotContain("tax.test.js");
        world.setpoint("apply").succeeds();
        assertThat(world.sh("npm test")).contains("triples", "discount doubles").doesNotContain("tax doubles");
        world.setpoint("verify", "--json").converges();
    }

    @Slow
    @Test
    void inAFileOfSeveralCriteriaOnlyTheContradictedTestMayChange() throws IOException {
        ObjectNode two = plan("tax");
        unit(two, 0)
                .withArrayProperty("criteria")
                .addObject()
                .put("text", "tax(0) is 0")
                .put("basis", "test")
                .put("check", "");
        String zero = test("tax", "tax doubles zero", 0, 0);
        String triples =
                writes("test/triple.test.js", test("tax", "triples", 2, 6)) + says(answer("triple", "triples"));
        team.on("planner/*", "if told 'triple'; then " + says(tripling("tax.1")) + "; else " + says(two) + "; fi")
                .on(
                        "qa/tax/*",
                        writes("test/tax.test.js", test("tax", "tax doubles", 2, 4) + "\n" + zero)
                                + says(answer("tax", "tax doubles", "tax doubles zero")))
                .on("qa/triple/1", "rm test/tax.test.js; " + triples)
                .on(
                        "qa/triple/2",
                        writes(
                                        "test/tax.test.js",
                                        "var test = require('node:test');\ntest('tax doubles zero', () => {});")
                                + triples)
                .on("qa/triple/3", writes("test/tax.test.js", zero) + triples)
                .on("executor/triple/*", "sed -i 's/2/3/' src/tax.js")
                .doing("tax")
                .run()
                .converges();

        Result result =
                world.setpoint("steer", "triple the tax instead", "--json").converges();
        assertThat(briefs(world, "qa/triple").subList(1, 3))
                .allMatch(brief -> brief.contains("tax doubles zero: the user has not contradicted this"));
        assertThat(world.sh("git show " + result.text("branch") + ":test/tax.test.js"))
                .isEqualTo(zero);
    }

    @Test
    void duringARunItReachesTheNextTurnAndMustBeMet() throws IOException {
        Samples.node(world).commit();
        Path gate = world.root.resolve("gate");
        World.Running running = team.on("executor/fix/1", "until [ -f " + gate + " ]; do sleep 0.05; done")
                .on("executor/fix/2", "told 'add a changelog' && " + Samples.FIX_NODE)
                .on("executor/steer-1/*", "echo fixed > CHANGELOG.md")
                .on(
                        "code-reviewer/*",
                        "if [ -f CHANGELOG.md ]; then " + APPROVE + "; else " + rejects("there is no changelog")
                                + "; fi")
                .start("fix the rounding", "--no-sandbox");
        running.awaitOutput("executor, attempt 1");
        assertThat(world.setpoint("steer", "add a changelog").succeeds().out()).contains("has the instruction");
        Files.createFile(gate);

        Result result = running.finish().converges();
        assertThat(turns(world))
                .containsExactly(
                        "executor/fix",
                        "executor/fix",
                        "code-reviewer/steer-1",
                        "executor/steer-1",
                        "code-reviewer/steer-1");
        assertThat(briefs(world, "executor/fix").get(0)).doesNotContain("changelog");
        assertThat(world.sh("git log --format=%s main.." + result.text("branch")))
                .isEqualTo("add a changelog\nfix the rounding");

        Path journal = world.journal(result.text("run"));
        List<String> lines = Files.readAllLines(journal);
        Files.write(journal, lines.subList(0, lines.size() - 1));
        assertThat(world.setpoint("resume", "--json").converges().lines("step")).isEmpty();
    }

    @Slow
    @Test
    void goingOnReopensNothing() throws IOException {
        Samples.node(world).commit();
        world.run(Samples.FIX_NODE).converges();
        world.setpoint("steer", "Continue.").succeeds();
        assertThat(world.setpoint("status", "--json").text("state")).isEqualTo("converged");
        assertThat(turns(world)).hasSize(1);
    }

    @Slow
    @Test
    void itCanReplaceTheCriterionThatARunIsStuckOn() throws IOException {
        ObjectNode drop = plan();
        drop.putArray("replaces").add("tax.1");
        team.on(
                        "planner/*",
                        "if told 'forget the tax'; then " + says(drop) + "; else " + says(plan("discount", "tax"))
                                + "; fi")
                .on("executor/tax/*", "echo half > src/tax.js; echo 'BLOCKED: no rate is known'")
                .doing("discount", "tax")
                .run()
                .ends(1, "blocked");

        Result result = world.setpoint("steer", "forget the tax", "--json").converges();
        assertThat(result.last().path("changed").toString())
                .contains("discount")
                .doesNotContain("tax");
        Path journal = world.journal(result.text("run"));
        List<String> lines = Files.readAllLines(journal);
        Files.write(journal, lines.subList(0, lines.size() - 1));
        assertThat(world.setpoint("resume", "--json").converges().lines("step")).isEmpty();
    }
}
