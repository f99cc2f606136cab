package dev.setpoint.e2e;

import static dev.setpoint.e2e.Team.*;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The workflows that are lists of stages: consensus, QA, validation, gated units, and the user's own. */
class AutopilotIT {
    World world;
    Team team;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = shop(new World(folder));
        team = new Team(world);
    }

    /** Autopilot on a plan of the user's, with one unit that has a failing check. */
    Result validated(String... options) throws IOException {
        Path plan = Files.writeString(world.home.resolve("plan.toml"), UnitsIT.unit("a", ""));
        return team.on("executor/a/*", UnitsIT.DONE)
                .doing()
                .run(Stream.concat(Stream.of("--workflow", "autopilot", "--plan", plan.toString()), Stream.of(options))
                        .toArray(String[]::new));
    }

    int count(String who) throws IOException {
        return Collections.frequency(turns(world), who);
    }

    @Test
    void theThreeValidatorsRunSideBySide() throws IOException {
        Path meeting = Files.createDirectories(world.root.resolve("meeting"));
        team.on(
                "*reviewer/*",
                "touch " + meeting + "/$SETPOINT_ROLE; until [ $(ls " + meeting
                        + " | wc -l) = 3 ]; do sleep 0.05; done; " + APPROVE);
        Result result = validated("--no-sandbox", "--turn-timeout", "1m").converges();

        assertThat(result.turns()).isEqualTo(4);
        assertThat(result.last().path("evidence").findValuesAsText("criterion"))
                .contains(
                        "the architecture-reviewer approves",
                        "the security-reviewer approves",
                        "the code-reviewer approves");
    }

    @Test
    void aFixAfterAnApprovalIsValidatedAgainByAll() throws IOException {
        team.on(
                        "security-reviewer/*",
                        "if [ -f safe.txt ]; then " + APPROVE + "; else " + rejects("it is unsafe") + "; fi")
                .on("executor/validation/*", "told 'it is unsafe' && touch safe.txt")
                .on("executor/steer-1/*", "touch more.txt");
        Result result = validated().converges();
        assertThat(count("architecture-reviewer/validation")).isEqualTo(2);
        assertThat(world.sh("git log -1 --format=%s " + result.text("branch")))
                .isEqualTo("Mend what the reviewers found");

        world.setpoint("steer", "add more", "--json").converges();
        assertThat(turns(world))
                .containsOnlyOnce("architecture-reviewer/validation-steer-1", "security-reviewer/validation-steer-1");
    }

    @Slow
    @ParameterizedTest
    @CsvSource({"'', 3", "maxValidationRounds = 1, 1", "'[omx.autopilot]\nmaxValidationRounds = 2', 2"})
    void validationEndsAtItsCapAndTheStatusNamesTheRejectedPoint(String toml, int sittings) throws IOException {
        world.file("setpoint.toml", toml + "\n").commit();
        team.on("code-reviewer/*", rejects("the names mislead"))
                .on("executor/validation/*", "echo $SETPOINT_ATTEMPT > try.txt");
        validated().ends(1, "max-rounds");
        assertThat(count("code-reviewer/validation")).isEqualTo(sittings);
        assertThat(world.setpoint("status").out()).contains("the names mislead", "validation, 7 of 7");
    }

    @Slow
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "exit 3|true",
                "echo Looks good to me.; exit|true",
                "echo x > mine.txt|true",
                "echo x > mine.txt|false"
            })
    void aReviewerThatCrashesTalksNonsenseOrWritesApprovesNothingAndChangesNothing(String mischief, boolean sandbox)
            throws IOException {
        team.on("security-reviewer/*", mischief + "\n" + APPROVE);
        Result result = (sandbox ? validated() : validated("--no-sandbox")).ends(4, "no-verdict");
        assertThat(result.last().path("changed").toString()).isEqualTo("[\"a.txt\"]");
        assertThat(result.last().path("evidence").toString()).doesNotContain("security-reviewer approves");
        assertThat(world.setpoint("resume", "--json").ends(4, "no-verdict").turns())
                .isEqualTo(result.turns() + 2);
    }

    @Slow
    @Test
    void aSecondModelSeesTheCodeOnlyByConsentCanRejectAndNeverBlocks() throws IOException {
        Path bin = Files.createDirectories(world.root.resolve("bin"));
        for (String client : List.of("claude", "codex")) {
            Files.writeString(bin.resolve(client), "#!/bin/sh\necho " + client + " >> " + world.root + "/asked\n");
        }
        world.sh("chmod +x " + bin + "/*; echo more >> src/totals.js");
        world.prependPath(bin);
        assertThat(world.setpoint("review", "--no-sandbox", "--json").out()).contains("pass --second-model codex");
        assertThat(Files.readString(world.root.resolve("asked")))
                .contains("claude")
                .doesNotContain("codex");
        world.sh("git checkout -q .");

        assertThat(validated("--second-model", "codex")
                        .converges()
                        .last()
                        .path("evidence")
                        .toString())
                .contains("could not be asked (no-verdict)");
        Result rejected = validated("--second-model", "cmd:" + world.agent(rejects("the first missed this")), "--fresh")
                .ends(1, "max-rounds");
        assertThat(rejected.text("message")).contains("the first missed this");
    }

    @Slow
    @ParameterizedTest
    @CsvSource({"$SETPOINT_ATTEMPT, max-rounds, 5", "9, stuck, 3"})
    void qaEndsAfterFiveCyclesOrTheSameErrorThrice(String wrong, String reason, int cycles) throws IOException {
        team.on("executor/qa/*", "echo \"exports.total = () => 10 + " + wrong + ";\" > src/totals.js");
        Samples.node(world);
        assertThat(world.setpoint("qa", "--json", "--agent-cmd", team.command())
                        .ends(1, reason)
                        .turns())
                .isEqualTo(cycles);
    }

    @Slow
    @Test
    void qaStartsFromTheWorkingTreeMendsLintTooAndNeedsOnlyTheExecutor() throws IOException {
        world.file("setpoint.toml", "lint = [\"! grep -n TODO src/totals.js\"]\n")
                .commit();
        String agent = team.on(
                        "executor/qa/*", "if told 'TODO'; then sed -i /TODO/d src/totals.js; fi; " + Samples.FIX_NODE)
                .command();
        Result green = world.setpoint("qa", "--json", "--agent-cmd", agent).converges();
        assertThat(green.turns()).isZero();
        assertThat(green.last().path("branch").isNull()).isTrue();

        Samples.node(world).sh("echo '// TODO' >> src/totals.js");
        String before = world.belongings();
        Result result = world.setpoint("qa", "--json", "--agent-cmd", agent).converges();
        assertThat(turns(world)).containsExactly("executor/qa");
        assertThat(world.sh("git show " + result.text("branch") + ":src/totals.js"))
                .contains("round")
                .doesNotContain("TODO");
        assertThat(world.belongings()).isEqualTo(before);
    }

    @Slow
    @Test
    void reviewOnlyReportsUnlessAskedToFix() throws IOException {
        String agent = team.on(
                        "code-reviewer/*",
                        "if told '+// debug'; then " + rejects("a leftover") + "; else " + APPROVE + "; fi")
                .on("security-reviewer/*", "if told '+// debug' && [ -f quiet ]; then exit 1; else " + APPROVE + "; fi")
                .on("executor/*", "sed -i /debug/d src/totals.js")
                .doing()
                .command();
        world.setpoint("review", "--json", "--agent-cmd", agent).ends(2, "usage");

        world.sh("echo '// debug' >> src/totals.js; touch quiet");
        Result report = world.setpoint("review", "--json", "--agent-cmd", agent).ends(1, "rejected");
        assertThat(report.last().path("findings").toString()).contains("a leftover");
        assertThat(report.last().path("branch").isNull()).isTrue();

        Result fixed = world.setpoint("review", "--fix", "--json", "--agent-cmd", agent)
                .converges();
        assertThat(world.sh("git show " + fixed.text("branch") + ":src/totals.js"))
                .doesNotContain("debug");
        world.setpoint("apply").succeeds();
        world.commit();
        assertThat(world.setpoint("review", "--base", "HEAD~1", "--json", "--agent-cmd", agent)
                        .ends(0, "approved")
                        .turns())
                .isEqualTo(3);
    }

    @Test
    void consensusIsTheArchitectThenTheCriticAndResumeCarriesItOut() throws IOException {
        team.on("planner/*/1", says(plan("tax")))
                .planning(decided(plan("tax")))
                .on("architecture-reviewer/plan/2", rejects("tax belongs in totals"))
                .doing("tax");
        Result result = world.setpoint("plan", GOAL, "--json", "--agent-cmd", team.command())
                .ends(3, "plan-ready");

        assertThat(turns(world))
                .containsExactly(
                        "planner/plan",
                        "planner/plan",
                        "architecture-reviewer/plan",
                        "plan-reviewer/plan",
                        "planner/plan",
                        "architecture-reviewer/plan",
                        "plan-reviewer/plan");
        assertThat(briefs(world, "planner/plan").get(1)).contains("no decision record");
        assertThat(briefs(world, "plan-reviewer/plan").get(0)).contains("tax belongs in totals", "One module each");
        assertThat(Files.readString(Path.of(result.text("folder"), "autopilot-impl.md")))
                .contains(
                        "The architect and the critic approve",
                        "## Decision",
                        "## Drivers",
                        "## Alternatives considered",
                        "## Why chosen",
                        "## Consequences",
                        "## Follow-ups");
        assertThat(team.run("--workflow", "autopilot").converges().text("run")).isEqualTo(result.text("run"));
    }

    @Slow
    @Test
    void withoutConsensusAfterFiveRoundsThePlanIsMarkedSo() throws IOException {
        team.planning(decided(plan("tax")))
                .on(
                        "plan-reviewer/*",
                        "echo \"{\\\"verdict\\\":\\\"reject\\\",\\\"findings\\\":[{\\\"message\\\":\\\"point $SETPOINT_ATTEMPT\\\"}]}\"")
                .doing();
        Result result = world.setpoint("plan", GOAL, "--json", "--agent-cmd", team.command())
                .ends(1, "max-rounds");
        assertThat(result.turns()).isEqualTo(15);
        assertThat(Files.readString(Path.of(result.text("folder"), "autopilot-impl.md")))
                .contains("Without consensus", "point 5");
    }

    @Slow
    @ParameterizedTest
    @CsvSource({"add tax, --deliberate", "add tax to the login page, --fresh"})
    void aRiskyPlanNeedsAPremortemAndATestPlan(String goal, String option) throws IOException {
        ObjectNode careful = decided(plan("tax"));
        ObjectNode decision = careful.withObjectProperty("decision");
        decision.putArray("premortem").add("a").add("b").add("c");
        decision.putArray("testPlan")
                .add("unit: a")
                .add("integration: b")
                .add("e2e: c")
                .add("Observability: d");
        team.on("planner/*/1", says(decided(plan("tax")))).planning(careful).doing();
        world.setpoint("plan", goal, option, "--json", "--agent-cmd", team.command())
                .ends(3, "plan-ready");
        assertThat(briefs(world, "planner/plan").get(1))
                .contains("pre-mortem has 0 scenarios", "starts observability:");
    }

    @Test
    void aPlanFileIsJudgedByTheCriticAlone() throws IOException {
        String agent = team.on(
                        "plan-reviewer/*",
                        "if told 'Rewrite everything'; then " + rejects("too much") + "; else " + APPROVE + "; fi")
                .command();
        world.file("bold.md", "Rewrite everything.").file("modest.md", "Add one function.");
        assertThat(world.setpoint("plan", "--review", "bold.md", "--json", "--agent-cmd", agent)
                        .ends(1, "rejected")
                        .turns())
                .isEqualTo(1);
        world.setpoint("plan", "--review", "modest.md", "--json", "--agent-cmd", agent)
                .ends(0, "approved");
    }

    @Slow
    @Test
    void gatedBuildsAndReviewsFirstAndItsTestsAreReadBeforeTheyRun() throws IOException {
        String vacuous = writes("test/tax.test.js", "require('node:test')('tax doubles', () => {});")
                + says(answer("tax", "tax doubles"));
        team.planning(plan("tax", "discount"))
                .on(
                        "executor/tax/*",
                        "if told 'QA has written'; then touch stray.txt; if [ $SETPOINT_ATTEMPT = 1 ]; then echo 'DISPUTE: it expects too much'; fi; elif told '3 !== 4'; then "
                                + builds("tax")
                                + "else echo \"exports.tax = (n) => n + 1; // $SETPOINT_ATTEMPT\" > src/tax.js; fi")
                .on("code-reviewer/tax/1", rejects("name it better"))
                .on("qa/tax/2", vacuous)
                .doing("tax", "discount");
        Result result = team.run("--workflow", "gated").converges();

        assertThat(turns(world))
                .map(turn -> turn.replace("/tax", ""))
                .containsExactly(
                        "planner/plan",
                        "executor",
                        "code-reviewer",
                        "executor",
                        "code-reviewer",
                        "qa",
                        "executor",
                        "test-reviewer",
                        "qa",
                        "executor",
                        "test-reviewer",
                        "qa",
                        "executor",
                        "test-reviewer",
                        "executor",
                        "code-reviewer",
                        "executor/discount",
                        "code-reviewer/discount",
                        "qa/discount",
                        "executor/discount",
                        "test-reviewer/discount");
        assertThat(result.lines("step").stream().map(step -> step.path("step").asText()))
                .doesNotContain("unit:tax/tests/1/check/1");
        assertThat(briefs(world, "qa/tax").get(1)).contains("the developer objects", "it expects too much");
        assertThat(briefs(world, "qa/tax").get(2)).contains("passes before the work");
        assertThat(result.last().path("changed").toString()).doesNotContain("stray");
    }

    @Slow
    @Test
    void teamKeepsItsStateInAFileAndReadsOhMyCodexsSettings() throws IOException {
        Disk.write(
                world.home.resolve(".codex/config.toml"),
                "model = \"x\"\n[omx.autopilot]\npauseAfterPlanning = true\nnewer = 1\n[omx.autopilot.pipeline]\nworkerCount = 3\nmaxRalphIterations = 2\n");
        team.planning(decided(plan("tax")))
                .on("architecture-reviewer/verify/*", rejects("it is not wired in"))
                .on("executor/verify/*", "touch try.txt")
                .doing("tax");
        Path file = Path.of(team.run("--workflow", "team").ends(3, "plan-ready").text("folder"), "pipeline-state.json");
        assertThat(Json.lenient(Files.readString(file)).toString())
                .contains(
                        "\"current_phase\":\"stage:consensus\"",
                        "\"pipeline_worker_count\":3",
                        "[\"consensus\",\"execute\",\"verify\"]");

        world.setpoint("resume", "--json").ends(1, "max-rounds");
        assertThat(count("architecture-reviewer/verify")).isEqualTo(2);
        assertThat(Json.lenient(Files.readString(file))
                        .path("pipeline_stage_results")
                        .findValuesAsText("status"))
                .containsExactly("completed", "completed", "failed");
    }

    @Slow
    @Test
    void aWorkflowOfTheUsersOwnHasTheirCommandAsAStage() throws IOException {
        Samples.node(world)
                .file(
                        "setpoint.toml",
                        "workflow = \"mine\"\n[workflows]\nmine = [\"fix\", { run = \"test -f NOTICE\" }, \"verify\"]\n")
                .commit();
        team.on("executor/fix/*", Samples.FIX_NODE)
                .on("executor/command-*", "touch NOTICE")
                .on("executor/verify/1", "rm NOTICE; touch wired")
                .on("executor/verify/2", "told 'test -f NOTICE' && touch NOTICE")
                .on(
                        "architecture-reviewer/*",
                        "if [ -f wired ]; then " + APPROVE + "; else " + rejects("wire it") + "; fi");
        assertThat(team.run().converges().last().path("changed").toString()).contains("NOTICE", "wired");
    }

    @Slow
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[workflows]\\nmine = [\"run: true\", \"qa\"]|:2: in the workflow mine, it needs either fix",
                "[workflows]\\nmine = [\"execute\", \"plan\"]|plan can't come after execute",
                "[workflows]\\nmine = [\"fix\", \"validate\"]|no stage called \"validate\"",
                "[roles]\\nplaner = \"opus\"|Did you mean \"planner\"",
                "[roles]\\nreviewer = \"codex\"|:2: a repository can name a model here but not an agent",
                "second_model = \"codex\"|a repository can't set second_model",
                "switch_off = [\"tests\"]|test-review"
            })
    void aFaultySettingIsRefusedBeforeAnyTurn(String toml, String message) throws IOException {
        world.file("setpoint.toml", toml.replace("\\n", "\n") + "\n");
        assertThat(team.run().ends(2, "settings").text("message")).contains(message);
    }

    @Slow
    @Test
    void whatIsSwitchedOffTakesNoTurnAndTheResultSaysSo() throws IOException {
        world.file(
                        "setpoint.toml",
                        "skipValidation = true\nskipQa = true\nlint = [\"! ls src/tax.js\"]\n[workflows]\nmine = [\"consensus\", \"execute\", \"qa\", \"validation\"]\n")
                .commit();
        Result result = team.planning(decided(plan("tax")))
                .doing("tax")
                .run("--workflow", "mine", "--switch-off", "plan-review,test-review")
                .converges();
        assertThat(turns(world)).containsExactly("planner/plan", "qa/tax", "executor/tax");
        assertThat(result.last().path("switchedOff").toString())
                .isEqualTo("[\"plan-review\",\"test-review\",\"qa\",\"validation\"]");
        assertThat(world.setpoint("status").out()).contains("switched off by your settings");
    }

    @Slow
    @Test
    void withCodeReviewOffACriterionWithNoCheckIsUnverified() throws IOException {
        Path list = Files.writeString(world.home.resolve("todo.md"), "- Explain the totals\n");
        Result result = team.on("executor/*", "echo prose > README.md")
                .run("--plan", list.toString(), "--switch-off", "code-review", "--no-sandbox")
                .ends(4, "no-evidence");
        assertThat(Jsoup.parse(new String(new Shown(world, result).bytes("report", ""), UTF_8))
                        .text())
                .contains("–Explain the totals unverified no check shows it", "the sandbox was off");
    }

    @Slow
    @Test
    void eachRoleHasItsAgentAndAUnitThatStallsMovesUpATier() throws IOException {
        world.file("setpoint.toml", "[tiers]\nlow = \"small\"\nstandard = \"medium\"\nthorough = \"large\"\n")
                .commit();
        ObjectNode plan = plan("tax");
        unit(plan, 0).putArray("steps").add("write it");
        team.on("planner/*", "[ $SETPOINT_MODEL = large ] && " + says(plan))
                .on(
                        "executor/*",
                        "echo $SETPOINT_MODEL; case $SETPOINT_MODEL in small) echo 'exports.tax = () => 1;' > src/tax.js;; medium) "
                                + builds("tax") + ";; esac")
                .on("qa/*", tests("tax"));
        Result result =
                team.run("--role", "reviewer=cmd:" + world.agent(APPROVE)).converges();
        assertThat(result.lines("turn"))
                .filteredOn(turn -> turn.path("role").asText().equals("executor"))
                .map(turn -> turn.at("/answer/text").asText())
                .containsExactly("small", "small", "medium");
        assertThat(result.out()).contains("moves up to the standard tier");
    }

    @Slow
    @Test
    void theUsersCommandHoldsEvenIfASteerFreedTheRunAndItsFixIsValidatedAgain() throws IOException {
        world.file(
                        "setpoint.toml",
                        "[workflows]\nmine = [\"plan\", \"execute\", \"verify\", \"run: test -f LICENSE\"]\n")
                .commit();
        ObjectNode instead = plan("fee");
        instead.putArray("replaces").add("tax.1");
        team.on("planner/*", "if told 'a fee instead'; then " + says(instead) + "; else " + says(plan("tax")) + "; fi")
                .on("executor/tax/*", "echo 'BLOCKED: no rate'")
                .on("executor/command-*", "touch LICENSE")
                .doing("tax", "fee")
                .run("--workflow", "mine")
                .ends(1, "blocked");

        assertThat(world.setpoint("steer", "a fee instead", "--json")
                        .converges()
                        .last()
                        .path("changed")
                        .toString())
                .contains("LICENSE");
        assertThat(turns(world))
                .filteredOn(turn -> turn.startsWith("architecture-reviewer"))
                .hasSize(2);
    }

    @Slow
    @Test
    void inGatedARepairOfTheWholeIsReviewedToo() throws IOException {
        Path plan = Files.writeString(world.home.resolve("plan.toml"), UnitsIT.unit("a", ""));
        team.on("executor/a/*", UnitsIT.DONE + "; sed -i s/round/floor/ src/totals.js")
                .on("executor/stability/*", Samples.FIX_NODE)
                .doing()
                .run("--workflow", "gated", "--plan", plan.toString())
                .converges();
        assertThat(turns(world))
                .containsExactly("executor/a", "code-reviewer/a", "executor/stability", "code-reviewer/stability");
    }

    @Slow
    @Test
    void aSuccessorIsStillHeldToAnInstructionThatGotNoUnit() throws IOException {
        team.on("planner/*", "if told 'comment'; then " + says(plan()) + "; else " + says(plan("tax")) + "; fi")
                .on("code-reviewer/*", rejects("there is no comment"))
                .doing("tax")
                .run()
                .converges();
        assertThat(world.setpoint("steer", "give it a comment", "--json").exit())
                .isEqualTo(1);
        assertThat(world.setpoint("resume", "--switch-off", "reset", "--json").exit())
                .isEqualTo(1);
    }

    @Slow
    @Test
    void reviewFixMendsWhatTheChangeBrokeShowsNoForbiddenFileAndNeedsAReviewer() throws IOException {
        world.file("setpoint.toml", "forbidden_read = [\"private/\"]\n").commit();
        Samples.node(world).file("private/list.txt", "customer 123\n").file("NOTES.md", "Faster.\n");
        String agent = team.on("executor/*", Samples.FIX_NODE).doing().command();
        assertThat(world.setpoint("review", "--fix", "--json", "--agent-cmd", agent)
                        .converges()
                        .last()
                        .path("changed")
                        .toString())
                .contains("src/totals.js");
        assertThat(world.briefs()).noneMatch(brief -> brief.contains("customer 123"));
        world.setpoint(
                        "review",
                        "--fix",
                        "--json",
                        "--agent-cmd",
                        agent,
                        "--switch-off",
                        "code-review,security-review,architecture-review")
                .ends(4, "no-evidence");
        team.run("--workflow", ":qa").ends(2, "usage");
    }

    @Slow
    @Test
    void ohMyCodexsCapsBind() throws IOException {
        Samples.node(world)
                .file("setpoint.toml", "[autopilot]\nmaxIterations = 2\nmaxQaCycles = 1\n")
                .commit();
        team.on("executor/*", "echo \"exports.total = () => 10 + $SETPOINT_ATTEMPT;\" > src/totals.js");
        assertThat(team.run("--check", "npm test").ends(1, "max-attempts").turns())
                .isEqualTo(2);
        assertThat(world.setpoint("qa", "--json", "--agent-cmd", team.command())
                        .ends(1, "max-rounds")
                        .turns())
                .isEqualTo(1);
    }

    @Slow
    @Test
    void aTeamsWorkersAreTheAgentThatTheUserNamesAndNoRepository() throws IOException {
        Path plan = Files.writeString(world.home.resolve("plan.toml"), UnitsIT.unit("a", ""));
        world.settings("[omx.autopilot.pipeline]\nagentType = " + Json.text("cmd:" + world.agent(UnitsIT.DONE)) + "\n");
        team.doing().run("--workflow", "team", "--plan", plan.toString()).converges();
        world.file("setpoint.toml", "agentType = \"codex\"\n");
        assertThat(team.run("--workflow", "team").ends(2, "settings").text("message"))
                .contains("can't name an agent");
    }

    @Slow
    @ParameterizedTest
    @CsvSource({"gated, qa/tax/1", "team, architecture-reviewer/verify/1"})
    void aCancelAndAKillInGatedAndTeamRepeatNoFinishedTurn(String workflow, String turn) throws IOException {
        Path marks = Files.createDirectories(world.root.resolve("marks"));
        String pause = "n=$(ls " + marks + " | wc -l); if [ $n -lt 2 ]; then touch " + marks + "/$n; sleep 600; fi\n";
        team.planning(decided(plan("tax")))
                .on(turn, pause + (workflow.equals("gated") ? tests("tax") : APPROVE))
                .doing("tax");
        World.Running first = team.start(GOAL, "--workflow", workflow, "--no-sandbox");
        World.await("it is in that turn", () -> Disk.list(marks).size() == 1);
        CrashIT.kill(first);
        World.Running second = world.startSetpoint("resume", "--json");
        World.await("it is in that turn again", () -> Disk.list(marks).size() == 2);
        world.setpoint("cancel").succeeds();
        second.finish().ends(130, "cancelled");

        assertThat(world.setpoint("resume", "--json").converges().turns())
                .isEqualTo((workflow.equals("gated") ? 6 : 7) + 2);
    }

    @Slow
    @Test
    void theDemoMakesAWorkingProgramOfAnEmptyFolder() throws IOException {
        Result result = world.setpoint("demo", "autopilot", "--json").converges();
        assertThat(result.out()).contains("model-written", "the security-reviewer approves");
        world.setpoint("apply", result.text("run")).succeeds();
        assertThat(world.sh("cd " + world.state + "/demos/*/roman && sh test.sh && java -cp build Main 1994"))
                .isEqualTo("MCMXCIV");
        Translation.requireComplete(world, "autopilot");
    }
}
