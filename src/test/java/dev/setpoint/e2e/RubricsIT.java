package dev.setpoint.e2e;

import static dev.setpoint.e2e.Team.APPROVE;
import static dev.setpoint.e2e.Team.answer;
import static dev.setpoint.e2e.Team.briefs;
import static dev.setpoint.e2e.Team.builds;
import static dev.setpoint.e2e.Team.plan;
import static dev.setpoint.e2e.Team.says;
import static dev.setpoint.e2e.Team.shop;
import static dev.setpoint.e2e.Team.test;
import static dev.setpoint.e2e.Team.turns;
import static dev.setpoint.e2e.Team.writes;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Agreement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rubrics, checked findings, and calibration. */
class RubricsIT {
    static final String RUBRIC = ".setpoint/rubrics/prose.toml";
    static final String UNIT = "explain-totals";

    World world;
    Team team;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = shop(new World(folder));
        team = new Team(world);
    }

    static String prose() throws IOException {
        return Files.readString(Tools.PROJECT.resolve("src/test/resources/rubrics/prose.toml"));
    }

    /** An approval in words, whatever the scores. */
    static String scores(double clarity, double examples) {
        ObjectNode answer = Json.object().put("verdict", "approve");
        answer.putArray("findings");
        ArrayNode scores = answer.putArray("scores");
        scores.addObject().put("dimension", "clarity").put("score", clarity).put("reason", "as it reads");
        scores.addObject().put("dimension", "worked examples").put("score", examples);
        return says(answer);
    }

    static ObjectNode finding(String message, String file, int line, String reproduce) {
        return Json.object()
                .put("message", message)
                .put("file", file)
                .put("line", line)
                .put("reproduce", reproduce);
    }

    static String rejects(ObjectNode... findings) {
        ObjectNode answer = Json.object().put("verdict", "reject");
        answer.putArray("findings").addAll(List.of(findings));
        return says(answer);
    }

    Result explain(String... options) throws IOException {
        Path list = Files.writeString(world.home.resolve("todo.md"), "- Explain the totals\n");
        return team.run(Stream.concat(Stream.of("--plan", list.toString()), Stream.of(options))
                .toArray(String[]::new));
    }

    @Test
    void aLowScoreRejectsWhateverTheWordAndEditingTheRubricChangesNothing() throws IOException {
        world.file(RUBRIC, prose()).commit();
        team.on("executor/*/1", "echo terse > README.md\n" + writes(RUBRIC, prose().replaceAll("pass = .", "pass = 1")))
                .on("executor/*/2", "echo better > README.md; echo 'not even TOML' > " + RUBRIC)
                .on("code-reviewer/*/1", scores(9, 3))
                .on("code-reviewer/*", scores(8, 6));
        Result result = explain().converges();

        List<String> told = briefs(world, "executor/" + UNIT);
        assertThat(told.get(0))
                .contains("clarity (70%): One reading is enough", "at least 7")
                .doesNotContain("the terse page");
        assertThat(told.get(1)).contains("worked examples scored 3 of 10, under its pass mark of 4");
        assertThat(briefs(world, "code-reviewer/" + UNIT))
                .hasSize(2)
                .allSatisfy(brief -> assertThat(brief.substring(brief.indexOf("\n## Scoring")))
                        .contains("Be sceptical", "at least 7", "Totals. See code.", "It explains nothing"));
        assertThat(result.turns()).isEqualTo(4);
        assertThat(result.last().path("evidence").toString())
                .contains("Rubric prose passed: 7.4 of 10, pass mark 7 (clarity 8, worked examples 6)");
        assertThat(Shown.each(
                        new Shown(world, result).panel("reviews"),
                        "/approved",
                        "/scores/0/total",
                        "/scores/0/each/1/score",
                        "/scores/0/each/1/blocks"))
                .containsExactly("false 7.2 3.0 true", "true 7.4 6.0 false");
    }

    @Slow
    @Test
    void aRubricBuysAReviewOfAFixThatWouldHaveHadNone() throws IOException {
        Samples.node(world).file(RUBRIC, prose()).commit();
        team.on("executor/*", writes("src/totals.js", "exports.total = (amount) => Math.round(amount);"))
                .on("code-reviewer/*", APPROVE);
        Result unscored = team.run("--check", "npm test").ends(4, "no-verdict");
        assertThat(unscored.text("message")).contains("a score for every dimension");
        assertThat(world.briefs().get(2)).endsWith("as a number on the rubric's scale.\n");

        Result result = world.setpoint("resume", "--json", "--agent-cmd", world.agent(scores(7, 7)))
                .converges();
        assertThat(result.turns()).isEqualTo(4);
        assertThat(result.last().path("evidence").toString()).contains("passes the rubric prose", "passed: 7 of 10");
    }

    @Slow
    @Test
    void eachSampleIsScoredAndTheOutvotedOneKept() throws IOException {
        world.file(RUBRIC, prose())
                .file("setpoint.toml", "review_samples = 3\n")
                .commit();
        team.on("executor/*", "echo prose > README.md")
                .on(
                        "code-reviewer/*",
                        "if mkdir " + world.root.resolve("first") + "; then " + scores(5, 9) + "; else " + scores(9, 9)
                                + "; fi");
        assertThat(explain("--no-sandbox").converges().last().path("evidence").toString())
                .contains("failed: 6.2 of 10", "passed: 9 of 10", "Dissent", "clarity scored 5 of 10");
    }

    @Slow
    @Test
    void aRubricForTheTestReviewerIsShownToQaAlone() throws IOException {
        world.file(RUBRIC, prose().replace("code-reviewer", "test-reviewer")).commit();
        Result result = team.on("test-reviewer/*/1", scores(2, 9))
                .on("test-reviewer/*", scores(9, 9))
                .planning(plan("tax"))
                .doing("tax")
                .run()
                .converges();

        assertThat(briefs(world, "qa/tax")).allMatch(brief -> brief.contains("One reading is enough"));
        assertThat(briefs(world, "qa/tax").get(1)).contains("clarity scored 2 of 10", "as it reads");
        assertThat(briefs(world, "executor/tax").get(0)).doesNotContain("rubric");
        assertThat(result.lines("notice").toString()).contains("The test-reviewer on tax. Rubric prose passed");
        assertThat(turns(world)).noneMatch(turn -> turn.startsWith("code-reviewer"));
    }

    @Test
    void aReviewScoresByItsBasesRubricAndSoDoesTheSecondModel() throws IOException {
        world.file(RUBRIC, prose().replace("\"code-reviewer\"", "\"code-reviewer\", \"security-reviewer\""))
                .commit()
                .sh("git rm -q " + RUBRIC);
        String second =
                world.agent("case $SETPOINT_ROLE in security*) " + scores(5, 5) + ";; *) " + scores(8, 8) + ";; esac");
        Result result = world.setpoint(
                        "review", "--json", "--agent-cmd", world.agent(scores(9, 9)), "--second-model", "cmd:" + second)
                .ends(1, "rejected");

        assertThat(result.last().path("findings").findValuesAsText("criterion"))
                .containsOnly("a second model agrees with the security-reviewer");
        assertThat(result.last().path("evidence").toString())
                .contains("passed: 9 of 10", "passed: 8 of 10", "failed: 5 of 10");
    }

    @Slow
    @Test
    void ofThoseWhoReadAPlanOnlyTheCriticScoresIt() throws IOException {
        world.file(RUBRIC, prose().replace("\"code-reviewer\"", "\"plan-reviewer\", \"architecture-reviewer\""));
        team.planning(Team.decided(plan("tax")))
                .on("plan-reviewer/plan/1", scores(1, 9))
                .on("plan-reviewer/*", scores(9, 9))
                .doing();
        world.setpoint("plan", Team.GOAL, "--json", "--agent-cmd", team.command())
                .ends(3, "plan-ready");

        assertThat(briefs(world, "planner/plan").get(1)).contains("One reading is enough", "clarity scored 1 of 10");
        assertThat(briefs(world, "architecture-reviewer/plan"))
                .hasSize(2)
                .noneMatch(brief -> brief.contains("clarity"));
    }

    @Test
    void aFaultyRubricStopsTheRunBeforeItStarts() throws IOException {
        world.file(RUBRIC, prose().replace("weight = 70", "wieght = 70"));
        Result result = team.run().ends(2, "settings");
        assertThat(result.text("message")).contains(RUBRIC + ":8:", "Did you mean \"weight\"?");
        assertThat(result.last().path("run").isNull()).isTrue();
    }

    @Slow
    @Test
    void eachObjectionIsMarkedAndNoCommandRunsTwice() throws IOException {
        Path count = world.root.resolve("count");
        team.on("executor/*/1", "printf 'one\\ntwo\\n' > README.md")
                .on("executor/*/2", "echo 'ASK: go on?'")
                .on("executor/*", "echo mended > README.md")
                .on(
                        "code-reviewer/*/1",
                        rejects(
                                finding(
                                        "shown",
                                        "./README.md",
                                        2,
                                        "echo x >> " + count + "; tr a-z A-Z < README.md; exit 3"),
                                finding("past the end", "README.md", 3, ""),
                                finding("nowhere", "docs/none.md", 0, ""),
                                finding("harmless", "", 0, "true"),
                                finding("vague", "", 0, ""),
                                finding("joined", "b/README.md:1", 0, "no-such-program"),
                                finding("keyed", "", 0, "echo [secret:HOME]; false"),
                                finding("fourth", "", 0, "exit 4"),
                                finding("fifth", "", 0, "exit 5"),
                                finding("sixth", "", 0, "exit 6")))
                .on("code-reviewer/*", APPROVE);
        explain("--no-sandbox").ends(3, "question");
        world.setpoint("answer", "yes", "--json").converges();

        assertThat(briefs(world, "executor/" + UNIT).get(1))
                .containsSubsequence(
                        "[located, reproduced]\nAt: README.md:2",
                        "ONE\n    TWO\n    (exit 3)",
                        "[place doesn't exist]\nAt: README.md:3",
                        "[place doesn't exist]\nAt: docs/none.md",
                        "[not reproduced]",
                        "[neither place nor command]",
                        "[located, not reproduced] (README.md:1): joined",
                        "[command not run]: keyed",
                        "[reproduced]: fifth",
                        "[command not run]: sixth");
        assertThat(Files.readAllLines(count)).hasSize(1);
    }

    @Slow
    @Test
    void aCommandIsConfinedAndTimedAndItsOutputMakesNoFailureNew() throws IOException {
        Tools.needSandbox();
        world.file("answers.txt", "the reference answer\n")
                .file("setpoint.toml", "forbidden_read = [\"answers.txt\"]\nsuite = [\"true\"]\n")
                .commit();
        String before = world.belongings();
        team.on("executor/*", "echo try $SETPOINT_ATTEMPT > README.md")
                .on(
                        "code-reviewer/*",
                        rejects(
                                finding("wrong", "", 0, "touch " + world.repo + "/left; cat README.md ans*"),
                                finding("slow", "", 0, "grep -q 'try 1' README.md && sleep 600; true")));
        assertThat(explain("--check-timeout", "5s").ends(1, "stuck").turns()).isEqualTo(6);

        assertThat(briefs(world, "executor/" + UNIT).get(1))
                .containsSubsequence("[reproduced]", "try 1\n", "[not reproduced]", "(timed out)")
                .doesNotContain("reference answer");
        assertThat(world.belongings()).isEqualTo(before);
    }

    @Slow
    @Test
    void noCommandShowsAnExecutorAHeldOutTest() throws IOException {
        ObjectNode tests = answer("tax", "tax doubles").put("heldOutCheck", "node --test test/unseen.test.js");
        tests.withArrayProperty("tests").addObject().put("criterion", "tax.1").put("name", "large amounts");
        tests.withArrayProperty("heldOutFiles").add("test/unseen.test.js");
        team.on(
                        "qa/*",
                        writes("test/unseen.test.js", test("tax", "large amounts", 4711, 9422))
                                + writes("test/tax.test.js", test("tax", "tax doubles", 2, 4))
                                + says(tests))
                .on("executor/*/1", builds("tax") + writes("src/stray.js", "exports.stray = 1;"))
                .on("executor/*/2", "rm src/stray.js")
                .on("code-reviewer/*/1", rejects(finding("needless", "src/stray.js", 1, "cat test/*; exit 1")))
                .planning(plan("tax"))
                .doing("tax")
                .run("--held-out")
                .converges();

        assertThat(briefs(world, "executor/tax").get(1))
                .contains("[located, reproduced]", "needless")
                .doesNotContain("4711", "large amounts");
    }

    Result calibrate(String script, String... options) throws IOException {
        team = new Team(world).on("code-reviewer/*", script);
        return world.setpoint(Stream.concat(Stream.of("calibrate", "--agent-cmd", team.command()), Stream.of(options))
                .toArray(String[]::new));
    }

    @Test
    void calibrationIsBlindAndReadOnlyAndMeasuresAgreement() throws IOException {
        world.file(RUBRIC, prose()).commit();
        String before = world.belongings();
        String lenient = "touch scribble 2>/dev/null\n"
                + "{ git cat-file --batch-all-objects --batch; grep -r . .; } 2>/dev/null | grep -aq 'terse page' && exit 1\n"
                + "if [ $SETPOINT_UNIT = example-1 ]; then\n"
                + "told 'See code.' && told 'clarity 9' && ! told 'clarity 2' && ! told terse && ! told 'explains nothing' && "
                + scores(8, 5.5) + "\nelse\ntold 'Explain rounding' && told 'clarity 2' && ! told 'clarity 9' && "
                + scores(8, 8) + "\nfi";
        Result result = calibrate(lenient, "--json").ends(1, "check-failed");

        JsonNode line = result.lines("calibration").get(0);
        assertThat(result.turns()).isEqualTo(2);
        assertThat(line.path("overall")).isEqualTo(Json.lenient(Json.text(new Agreement("overall", 3.05, 2.35, 1, 2))));
        assertThat(line.at("/dimensions/0/bias").asDouble()).isEqualTo(2.5);
        assertThat(line.at("/worst/0").toString()).contains("the terse page", "clarity");
        assertThat(line.at("/examples/0/evaluator/total").asDouble()).isEqualTo(7.25);
        assertThat(calibrate(lenient, "prose", "--min-agreement", "50")
                        .succeeds()
                        .out())
                .containsPattern("clarity +3.50 +\\+2.50 +1 of 2 agree")
                .contains("the terse page: the team fails it at 1.85, the evaluator passes it at 7.25");
        assertThat(world.belongings()).isEqualTo(before);
    }

    @Slow
    @Test
    void calibrationSaysWhatItLacks() throws IOException {
        assertThat(calibrate(APPROVE, "--json").ends(2, "usage").text("message"))
                .contains(".setpoint/rubrics/NAME.toml");
        world.file(RUBRIC, prose().substring(0, prose().indexOf("[[example]]")));
        assertThat(calibrate(APPROVE, "--json").ends(2, "usage").text("message"))
                .contains("no scored example in prose");
        world.file(RUBRIC, prose());
        assertThat(calibrate(APPROVE, "--json", "poetry").ends(2, "usage").text("message"))
                .contains("The rubrics are: prose (code-reviewer)");

        Result unscored =
                calibrate("echo 'out of credit' >&2; exit 9", "--json").ends(4, "no-verdict");
        assertThat(unscored.text("message")).contains("the terse page, the guide", "out of credit");
        assertThat(unscored.turns()).isEqualTo(4);
        calibrate(scores(5, 5), "--json", "--max-turns", "1").ends(1, "max-turns");
    }
}
