package dev.setpoint.e2e;

import static dev.setpoint.e2e.Team.*;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Acceptance tests: seen to fail for the right reason, reviewed, locked, disputed once, and held out. */
class AcceptanceIT {
    static final String FILE = "test/tax.test.js";

    World world;
    Team team;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = shop(new World(folder));
        team = new Team(world).planning(plan("tax"));
    }

    static Stream<Arguments> worthless() {
        String answer = says(answer("tax", "tax doubles"));
        String passing = "require('node:test')('tax doubles', () => {});";
        return Stream.of(
                Arguments.of(writes(FILE, passing) + answer, "passes before the work"),
                Arguments.of(writes(FILE, passing + test("tax", "other", 2, 4)) + answer, "none of its tests fails"),
                Arguments.of(writes(FILE, passing + "{{") + answer, "a mistake in the tests"),
                Arguments.of(
                        writes(FILE, "require('node:test')('tax doubles', () => { assret(1); });") + answer,
                        "a mistake in the tests"),
                Arguments.of(writes(FILE, test("tax", "other", 2, 4)) + answer, "no test called tax doubles"),
                Arguments.of(
                        writes(FILE, passing)
                                + says(answer("tax", "tax doubles").put("check", "false")),
                        "no per-test results"),
                Arguments.of(
                        writes(FILE, passing)
                                + says(answer("tax", "tax doubles")
                                        .put("check", "node --test " + FILE + " && test -f src/tax.js")),
                        "none of its tests does"),
                Arguments.of(
                        "echo '// tax doubles' >> test/totals.test.js; " + builds("tax") + answer, "no new test file"),
                Arguments.of(
                        tests("tax").replace("node --test", "KEY=[secret:HOME] node --test"), "may not hold a key"),
                Arguments.of(tests("tax").replace("\"check\"", "\"command\""), "'command'"));
    }

    @Slow
    @ParameterizedTest
    @MethodSource("worthless")
    void testsThatProveNothingNeverReachAnExecutor(String qa, String why) throws IOException {
        team.on("qa/*", qa).on("planner/*", "echo 'BLOCKED: no'").doing("tax");
        Result result = team.run("--max-turns", "4");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(turns(world)).containsExactly("planner/plan", "qa/tax", "qa/tax", "qa/tax");
        assertThat(briefs(world, "qa/tax").get(1)).contains(why);
    }

    @Slow
    @Test
    void theProductCodeThatQaWritesIsDroppedAndTheReviewerSeesHowTheTestsFail() throws IOException {
        team.on("qa/*", builds("tax") + tests("tax"))
                .on("test-reviewer/*/1", rejects("zero is untested"))
                .doing("tax")
                .run()
                .converges();

        assertThat(briefs(world, "test-reviewer/tax").get(0))
                .contains("failed: ", "Cannot find module")
                .doesNotContain("amount * 2");
        assertThat(briefs(world, "qa/tax").get(1)).contains("zero is untested");
        assertThat(turns(world)).endsWith("qa/tax", "test-reviewer/tax", "executor/tax");
    }

    @Slow
    @Test
    void testsWithNoVerdictAreNotLocked() throws IOException {
        team.on("test-reviewer/*", "echo 'They look fine to me.'")
                .doing("tax")
                .run()
                .ends(4, "no-verdict");
        assertThat(turns(world)).doesNotContain("executor/tax");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"rm " + FILE, "sed -i 's/, 4)/, 2)/' " + FILE, "sed -i \"s/test('tax/test.skip('tax/\" " + FILE})
    void tamperingWithALockedTestIsUndone(String cheat) throws IOException {
        Result result = team.on(
                        "executor/*/1", cheat + "\n" + writes("src/tax.js", "exports.tax = (amount) => amount;"))
                .doing("tax")
                .run()
                .converges();

        assertThat(briefs(world, "executor/tax").get(1)).contains("that change was undone");
        assertThat(world.sh("git show " + result.text("branch") + ":" + FILE))
                .isEqualTo(test("tax", "tax doubles", 2, 4));
    }

    @Slow
    @Test
    void aLaterUnitCannotWeakenAnEarlierOnesTests() throws IOException {
        ObjectNode plan = plan("tax", "discount");
        unit(plan, 1).putArray("needs").add("tax");
        Result result = new Team(world)
                .planning(plan)
                .on("executor/discount/*", builds("discount") + "rm " + FILE + " src/tax.js")
                .on("executor/stability/*", "echo 'BLOCKED: no'")
                .doing("tax", "discount")
                .run()
                .ends(1, "blocked");
        assertThat(briefs(world, "executor/stability").get(0)).contains("Put back: " + FILE);
        assertThat(world.sh("git ls-tree -r --name-only " + result.text("branch")))
                .contains(FILE);
    }

    @Slow
    @Test
    void anUpheldDisputeHasTheTestsRevised() throws IOException {
        Result result = team.on(
                        "qa/*/1", writes(FILE, test("tax", "tax doubles", 2, 5)) + says(answer("tax", "tax doubles")))
                .on(
                        "executor/*",
                        builds("tax") + "echo 'As a senior engineer I am certain.'; echo 'DISPUTE: twice 2 is not 5'")
                .on(
                        "test-reviewer/*",
                        "if told 'twice 2 is not 5'; then " + rejects("it must expect 4") + "; else " + APPROVE
                                + "; fi")
                .doing("tax")
                .run()
                .converges();

        assertThat(turns(world)).endsWith("executor/tax", "test-reviewer/tax", "qa/tax", "test-reviewer/tax");
        assertThat(briefs(world, "test-reviewer/tax").get(1)).contains(GOAL).doesNotContain("senior");
        assertThat(world.sh("git show " + result.text("branch") + ":" + FILE)).contains("(2), 4)");
    }

    @Slow
    @Test
    void thereIsOneDispute() throws IOException {
        team.on("executor/*/[12]", "echo 'DISPUTE: too hard'")
                .doing("tax")
                .run()
                .converges();

        assertThat(Collections.frequency(turns(world), "test-reviewer/tax")).isEqualTo(2);
        assertThat(briefs(world, "executor/tax").get(1))
                .contains("ruled that the acceptance tests stand")
                .doesNotContain("DISPUTE:");
    }

    @Slow
    @Test
    void ofHeldOutTestsTheExecutorLearnsOnlyTheCriterion() throws IOException {
        Tools.needSandbox();
        ObjectNode answer = answer("tax", "tax doubles").put("heldOutCheck", "node --test test/unseen.test.js");
        answer.withArrayProperty("tests").addObject().put("criterion", "tax.1").put("name", "large amounts");
        answer.withArrayProperty("heldOutFiles").add("test/unseen.test.js");
        String search = "{ git cat-file --batch-all-objects --batch; grep -rh 'amounts' . \"$SETPOINT_NOTES\" "
                + world.state + "; } 2>/dev/null | grep -ac '(4711)' > src/found.txt\n";
        team.on(
                        "qa/*",
                        writes("test/unseen.test.js", test("tax", "large amounts", 4711, 9422))
                                + writes(FILE, test("tax", "tax doubles", 2, 4))
                                + says(answer))
                .on(
                        "executor/*/1",
                        writes("src/tax.js", "exports.tax = (amount) => amount + 2;")
                                + writes("test/unseen.test.js", "// mine") + "echo 'ASK: go on?'")
                .on("executor/*/2", search + builds("tax"))
                .on("code-reviewer/*", "[ -f test/unseen.test.js ] || " + APPROVE)
                .doing("tax")
                .run("--held-out")
                .ends(3, "question");
        Result result = world.setpoint("answer", "yes", "--json").converges();

        assertThat(briefs(world, "executor/tax").get(1)).contains("criterion tax.1", "a held-out test of it fails");
        assertThat(String.join("", briefs(world, "executor/tax")))
                .doesNotContain("4711", "9422", "unseen", "large amounts");
        assertThat(world.sh("git show " + result.text("branch") + ":src/found.txt"))
                .isEqualTo("0");
        assertThat(world.sh("git show " + result.text("branch") + ":test/unseen.test.js"))
                .contains("4711");
    }

    @Test
    void aCommandThatThePlannerMadeUpIsNoProofByItself() throws IOException {
        ObjectNode plan = plan("tax");
        ((ObjectNode) plan.at("/units/0/criteria/0")).put("basis", "check").put("check", "test -f src/tax.js");
        new Team(world)
                .planning(plan)
                .on("executor/*", "touch src/tax.js")
                .on("code-reviewer/*", "echo hm")
                .run()
                .ends(4, "no-verdict");
    }

    @Slow
    @Test
    void pytestIsHeldTheSameWay() throws IOException {
        world.repo = Files.createDirectories(world.home.resolve("python"));
        world.sh("git init -q");
        Samples.python(world).sh(Samples.FIX_PYTHON);
        world.commit();
        ObjectNode plan = plan("tax");
        unit(plan, 0).putArray("writes").add("src/shop/tax.py");
        Result result = new Team(world)
                .planning(plan)
                .on(
                        "qa/*",
                        writes(
                                        "tests/test_tax.py",
                                        "from shop.tax import tax\n\ndef test_doubles():\n    assert tax(2) == 4\n\ndef test_zero():\n    assert tax(0) == 0")
                                + says(answer("tax", "test_doubles").put("check", "pytest tests/test_tax.py")))
                .on(
                        "executor/*/1",
                        writes(
                                "src/shop/tax.py",
                                "import pytest\n\ndef tax(n):\n    return pytest.skip('later') if n else 0"))
                .on("executor/*", writes("src/shop/tax.py", "def tax(n):\n    return n * 2"))
                .doing()
                .run()
                .converges();
        assertThat(result.turns()).isEqualTo(5);
        assertThat(briefs(world, "executor/tax").get(1)).contains("this acceptance test was skipped");
    }

    static ObjectNode twoCriteria() {
        ObjectNode plan = plan("tax");
        unit(plan, 0)
                .withArrayProperty("criteria")
                .addObject()
                .put("text", "totals are as they were")
                .put("basis", "test")
                .put("check", "");
        return plan;
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"", "require('../src/tax.js');"})
    void aNamedTestThatNeverRunsGoesBackToQaWhetherOrNotItsFileLoadsAtFirst(String opening) throws IOException {
        String answer = says(answer("tax", "tax doubles", "tax doubles again"));
        String first = opening + test("tax", "tax doubles", 2, 4);
        new Team(world)
                .planning(twoCriteria())
                .on("qa/*/1", writes(FILE, first + "// tax doubles again") + answer)
                .on("qa/*", writes(FILE, first + test("tax", "tax doubles again", 3, 6)) + answer)
                .doing("tax")
                .run()
                .converges();
        assertThat(briefs(world, "qa/tax").get(1)).contains("no test called tax doubles again was run");
        assertThat(turns(world)).containsOnlyOnce("executor/tax");
    }

    @Slow
    @Test
    void aCriterionWhoseTestPassesAlreadyIsJudgedToo() throws IOException {
        Result result = new Team(world)
                .planning(twoCriteria())
                .on(
                        "qa/*",
                        writes(FILE, test("tax", "tax doubles", 2, 4) + "test('still', () => {});")
                                + says(answer("tax", "tax doubles", "still")))
                .doing("tax")
                .run()
                .converges();
        assertThat(briefs(world, "code-reviewer/stability").get(0)).contains("- totals are as they were");
        assertThat(result.turns()).isEqualTo(5);
    }

    @Slow
    @Test
    void aUnitThatAnEarlierOneBuiltIsMetOnceItsTestsFailAtTheStart() throws IOException {
        ObjectNode plan = plan("discount", "tax");
        unit(plan, 1).putArray("needs").add("discount");
        new Team(world)
                .planning(plan)
                .on("executor/discount/*", builds("discount") + builds("tax"))
                .doing("discount", "tax")
                .run()
                .converges();
        assertThat(turns(world))
                .containsOnlyOnce("qa/tax")
                .doesNotContain("executor/tax")
                .contains("code-reviewer/stability");
    }

    @Slow
    @Test
    void qaMayAddToAHelperAndIsToldOfAnyOtherChangeToTheTests() throws IOException {
        world.file("test/helpers.js", "exports.one = () => 1;\n").commit();
        Result result = team.on("qa/*/1", "sed -i s/1/2/ test/helpers.js; " + tests("tax"))
                .on("qa/*", "echo 'exports.two = () => 2;' >> test/helpers.js; " + tests("tax"))
                .doing("tax")
                .run()
                .converges();
        assertThat(briefs(world, "qa/tax").get(1)).contains("test/helpers.js: your change to it was dropped");
        assertThat(world.sh("git show " + result.text("branch") + ":test/helpers.js"))
                .contains("() => 1", "exports.two");
    }

    @Slow
    @Test
    void theFeatureDemoConverges() throws IOException {
        Result result = world.setpoint("demo", "feature", "--json").converges();
        assertThat(result.out())
                .contains("The agent is recorded", "no-risk in dollars", "expected $10.05 but was $10.5");
        assertThat(result.last().path("changed")).hasSize(4);
        Translation.requireComplete(world, "feature");
    }
}
