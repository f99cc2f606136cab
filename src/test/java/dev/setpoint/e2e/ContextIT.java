package dev.setpoint.e2e;

import static dev.setpoint.e2e.Team.*;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each role is told and can read, what is learned, and the four ways in which an agent with no loop around it fails. */
class ContextIT {
    static final String WRONG =
            "echo \"exports.tax = () => 10 + $SETPOINT_ATTEMPT;\" > src/tax.js; echo 'My private theory is X.'";

    World world;
    Team team;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = shop(new World(folder));
        team = new Team(world);
    }

    @Slow
    @ParameterizedTest
    @CsvSource({"handoff, true, false", "compaction, true, true", "reset, false, false"})
    void theStrategyDecidesWhatIsCarriedAndNoneLetsABriefGrow(String strategy, boolean measured, boolean ownWords)
            throws IOException {
        team.on("executor/*/?", WRONG)
                .planning(plan("tax"))
                .doing("tax")
                .run("--context", strategy)
                .converges();

        List<String> briefs = briefs(world, "executor/tax");
        assertThat(briefs.get(9).length()).isLessThanOrEqualTo(briefs.get(2).length());
        assertThat(briefs.get(2)).contains(GOAL, "12 !== 4");
        assertThat(briefs.get(2).contains("11 !== 4")).isEqualTo(measured);
        assertThat(briefs.get(2).contains("private theory")).isEqualTo(ownWords);
    }

    @Test
    void forbiddenFilesAreAbsentFromTheWorkspaceAndItsHistory() throws IOException {
        Tools.needSandbox();
        world.file("answers/tax.js", "the reference answer\n")
                .file("old/notes.md", "a misleading note\n")
                .file("setpoint.toml", "forbidden_read = [\"answers/\"]\n")
                .commit();
        ObjectNode plan = plan("tax");
        unit(plan, 0).putArray("forbidden").add("old/**").add("test/**");
        String sees =
                "sees() { { git cat-file --batch-all-objects --batch; git log -p --all; grep -r . .; } 2>/dev/null | grep -aq \"$1\"; }\n";
        Result result = team.on("planner/*", sees + "sees 'reference answer' || " + says(plan))
                .on(
                        "qa/*",
                        sees + "if sees 'misleading note' && ! sees 'reference answer'; then " + tests("tax") + "; fi")
                .on(
                        "executor/*",
                        sees
                                + "if sees 'tax doubles' && ! sees 'misleading note' && ! sees 'reference answer' && git status >/dev/null; then "
                                + builds("tax") + "fi")
                .doing()
                .run()
                .converges();
        assertThat(result.last().path("changed").toString()).isEqualTo("[\"src/tax.js\",\"test/tax.test.js\"]");
    }

    @Slow
    @Test
    void noRoleGetsAnothersScratchpadAndThoseThatPlanOrJudgeCannotWrite() throws IOException {
        Tools.needSandbox();
        world.file(".gitignore", "*.scratch\n").commit();
        String cannotWrite = "touch mine 2>/dev/null || ls ./*.scratch 2>/dev/null || ";
        team.on("planner/*", cannotWrite + says(plan("tax")))
                .on("qa/*", "touch qa.scratch; " + tests("tax"))
                .on("test-reviewer/*", cannotWrite + APPROVE)
                .on(
                        "executor/*",
                        "if [ ! -f qa.scratch ] && grep -q 'tax' \"$SETPOINT_NOTES/feature_list.json\" && ! touch \"$SETPOINT_NOTES/x\"; then "
                                + builds("tax") + "fi")
                .run()
                .converges();
    }

    @Slow
    @Test
    void aUnitIsHandedAPacketOfSourceAndEvidenceButNoEarlierStagesText() throws IOException {
        ObjectNode plan = plan("discount", "tax");
        unit(plan, 1).putArray("needs").add("discount");
        plan.withArrayProperty("constraints")
                .addObject()
                .put("id", "C1")
                .put("text", "Keep cents exact")
                .put("quote", "never lose a cent")
                .put("evidence", "")
                .put("strength", 2)
                .put("compensation", "");
        plan.withArrayProperty("constraints")
                .addObject()
                .put("id", "C2")
                .put("text", "Use a visitor pattern")
                .put("quote", "")
                .put("evidence", "")
                .put("strength", 5)
                .put("compensation", "");
        team.on("planner/*", "echo 'My musings.'; " + says(plan))
                .on("executor/discount/*", builds("discount") + "echo 'Tax needs no work; skip it.'")
                .doing("discount", "tax")
                .start(GOAL + ". Never lose a cent. Really, never lose a cent.")
                .finish()
                .converges();

        String brief = briefs(world, "executor/tax").get(0);
        assertThat(brief)
                .contains(
                        "R-tax",
                        "from the goal: \"tax\"",
                        "Unit discount has landed, and met: discount(n) is twice n",
                        "Rounding loses cents → Round last")
                .containsSubsequence("Keep cents exact", "Stack:", "Keep cents exact")
                .doesNotContain("musings", "skip it", "visitor", "R-discount");
    }

    @Slow
    @Test
    void aSubjectiveVerdictIsSampledAndItsDissentKept() throws IOException {
        world.file("setpoint.toml", "review_samples = 3\n").commit();
        Path first = world.root.resolve("first");
        Path list = Files.writeString(world.home.resolve("todo.md"), "- Explain the totals\n");
        Result result = team.on("executor/*", "echo prose > README.md")
                .on(
                        "code-reviewer/*",
                        "if mkdir " + first + "; then " + rejects("too terse") + "; else " + APPROVE + "; fi")
                .run("--plan", list.toString(), "--no-sandbox")
                .converges();
        assertThat(result.turns()).isEqualTo(4);
        assertThat(result.last().path("evidence").toString()).contains("Dissent", "too terse");
        assertThat(briefs(world, "code-reviewer/explain-totals"))
                .hasSize(3)
                .allMatch(brief -> !brief.contains("too terse"));
    }

    @Slow
    @Test
    void wrappingUpEarlyOrClaimingTooMuchIsMeasuredAndAnsweredWithAFreshContext() throws IOException {
        Result result = team.on(
                        "executor/*/1",
                        writes("src/tax.js", "exports.tax = () => 0;")
                                + "echo 'My context is nearly full, so I am wrapping up.'")
                .on("executor/*/2", "echo 'Done. All tests pass, and the unit is complete.'")
                .planning(plan("tax"))
                .doing("tax")
                .run()
                .converges();

        assertThat(result.lines("signal"))
                .filteredOn(signal -> signal.path("observed").asText().contains("stopped as if it were done"))
                .hasSize(2);
        assertThat(briefs(world, "executor/tax").get(1))
                .contains("0 !== 4", "git diff HEAD")
                .doesNotContain("wrapping up");
    }

    @Slow
    @Test
    void anExecutorsOpinionOfItsWorkCountsForNothing() throws IOException {
        Path list = Files.writeString(world.home.resolve("todo.md"), "- Explain the totals\n");
        team.on("executor/*", "echo prose > README.md; echo 'Flawless.'; " + APPROVE)
                .on("code-reviewer/*", rejects("it explains nothing"))
                .run("--plan", list.toString())
                .ends(1, "stuck");
        assertThat(briefs(world, "code-reviewer/explain-totals"))
                .singleElement()
                .asString()
                .contains("+prose")
                .doesNotContain("Flawless");
    }

    @Slow
    @Test
    void driftIsSignalledAndBuysAReview() throws IOException {
        Result result = team.on("executor/*/1", builds("tax") + writes("src/framework.js", "exports.grand = 1;"))
                .on("executor/*/2", "told 'nobody asked' && rm src/framework.js")
                .on("code-reviewer/*", "told 'src/framework.js: is outside' && " + rejects("nobody asked for it"))
                .planning(plan("tax"))
                .doing("tax")
                .run()
                .converges();
        assertThat(result.out()).contains("drift: it wrote outside its declared files: src/framework.js");
        assertThat(result.last().path("changed").toString()).doesNotContain("framework");
    }

    @Slow
    @Test
    void aDeviationThatRecursWarnsLaterUnitsAndLaterRuns() throws IOException {
        String lesson = "get undone; change the product code instead";
        ObjectNode plan = plan("discount", "tax");
        unit(plan, 1).putArray("needs").add("discount");
        team.on("executor/discount/[12]", "rm test/discount.test.js")
                .planning(plan)
                .doing("discount", "tax")
                .run()
                .converges();
        assertThat(briefs(world, "executor/discount").get(0)).doesNotContain(lesson);
        assertThat(briefs(world, "executor/tax").get(0)).contains(lesson);

        Path file = Path.of(world.setpoint("lessons", "--json").text("file"));
        Files.writeString(file, Files.readString(file) + "\r\n* Money is in cents.\r\n");
        team.run("--plan-only").ends(3, "plan-ready");
        assertThat(briefs(world, "planner/plan").get(0)).contains(lesson, "Learned here before: Money is in cents.");
    }

    @Slow
    @Test
    void aForbiddenFileIsQuotedNeitherAsInstructionsNorInAStack() throws IOException {
        Samples.python(world)
                .file("src/shop/secret.py", "def check(n):\n    assert n == 3  # the recipe\n")
                .file("CLAUDE.md", "The recipe is here.")
                .file(
                        "tests/test_totals.py",
                        "from shop.totals import total\nfrom shop.secret import check\n\ndef test_rounds_up():\n    check(total(2.7))\n")
                .file("setpoint.toml", "forbidden_read = [\"secret.py\", \"CLAUDE.md\"]\n")
                .commit();
        world.run(Samples.FIX_PYTHON, "--check", "pytest").converges();
        assertThat(world.briefs().get(0)).contains("test_rounds_up").doesNotContain("recipe");
    }

    @Slow
    @Test
    void aDeviationOnceInEachOfTwoRunsWarnsTheThird() throws IOException {
        Samples.node(world).commit();
        List<Boolean> warned = new ArrayList<>();
        for (int run = 0; run < 3; run++) {
            world.run("if [ $SETPOINT_ATTEMPT = 1 ]; then rm test/totals.test.js; else " + Samples.FIX_NODE + "; fi")
                    .converges();
            warned.add(world.briefs().get(0).contains("get undone"));
        }
        assertThat(warned).containsExactly(false, false, true);
    }

    @Test
    void aSignatureThatAReviewerWillNotLetGoIsAYellowDeviationOfTheInterface() throws IOException {
        Samples.node(world).file("src/tax.js", "exports.rate = () => 1;\n").commit();

        Result result = team.on("executor/*", Samples.FIX_NODE + "; echo > src/tax.js")
                .on("code-reviewer/*", rejects("callers need rate"))
                .run("--check", "npm test", "--max-attempts", "1")
                .ends(1, "max-attempts");

        assertThat(result.lines("signal").get(0).path("deviation").toString()).contains("interface", "yellow");
    }
}
