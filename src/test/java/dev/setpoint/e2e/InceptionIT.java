package dev.setpoint.e2e;

import static dev.setpoint.e2e.Team.GOAL;
import static dev.setpoint.e2e.Team.briefs;
import static dev.setpoint.e2e.Team.decided;
import static dev.setpoint.e2e.Team.plan;
import static dev.setpoint.e2e.Team.says;
import static dev.setpoint.e2e.Team.turns;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Autopilot from an idea: intake, when it interviews, expansion, and being stopped in every phase. */
class InceptionIT {
    static final String CLEAR = GOAL + " in src/totals.js";

    World world;
    Team team;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = Team.shop(new World(folder));
        team = new Team(world).planning(decided(plan("tax")));
    }

    /** Autopilot as far as its plan, which nobody reviews. */
    Result plans(String goal, String... options) throws IOException {
        return team.doing("tax")
                .start(
                        goal,
                        Stream.concat(
                                        Stream.of(
                                                "--workflow",
                                                "autopilot",
                                                "--plan-only",
                                                "--switch-off",
                                                "plan-review"),
                                        Stream.of(options))
                                .toArray(String[]::new))
                .finish();
    }

    String plannerIsTold() throws IOException {
        return briefs(world, "planner/plan").get(0);
    }

    static Path file(Result result, String name) {
        return Path.of(result.text("folder"), name);
    }

    @Test
    void itTakesEightTurnsMoreThanFullAndItsAssumptionsStayMarked() throws IOException {
        int full = team.doing("tax").run("--workflow", "full").converges().turns();
        String before = world.belongings();
        Result result = team.run("--workflow", "autopilot").converges();

        assertThat(result.turns()).isEqualTo(full + 8);
        assertThat(turns(world)).startsWith("interviewer/interview", "analyst/spec", "architect/spec", "planner/plan");
        assertThat(Files.readString(file(result, "context-snapshot.md")).lines().filter(line -> line.startsWith("## ")))
                .containsExactly(
                        "## Task statement",
                        "## Desired outcome",
                        "## Known facts",
                        "## Constraints",
                        "## Unknowns",
                        "## Likely touchpoints");
        assertThat(Files.readString(file(result, "pipeline-state.json"))).contains("context-snapshot.md");
        assertThat(Files.readString(file(result, "autopilot-spec.md")))
                .contains(
                        "- Totals are taxed (you said: “A TAX to totals”)",
                        "- Totals stay whole (see src/totals.js:1)");
        assertThat(world.briefs().subList(3, result.turns()))
                .allSatisfy(brief -> assertThat(brief)
                        .contains("- Assumed: Which rate? → A fifth.", "- Assumed: Refunds are taxed too")
                        .contains("One pure function each.")
                        .doesNotContain("Threshold", "you said"));
        assertThat(world.setpoint("status").out()).contains("Refunds are taxed too");
        assertThat(world.belongings()).isEqualTo(before);
    }

    @Slow
    @Test
    void aGoalThatAsksForNoChangeIsRefusedUnlessForcedAndASmallFixGetsANotice() throws IOException {
        Result refused = team.doing()
                .start("brainstorm taxes", "--workflow", "autopilot")
                .finish();
        assertThat(refused.ends(2, "usage").text("message")).contains("setpoint interview GOAL", "force:");
        assertThat(refused.last().path("run").isNull()).isTrue();

        Result forced = team.start("force: brainstorm taxes", "--workflow", "autopilot", "--max-turns", "1")
                .finish();
        assertThat(forced.ends(1, "max-turns").text("goal")).isEqualTo("brainstorm taxes");
        assertThat(plans("fix the tax in totals.js").ends(3, "plan-ready").out())
                .contains("a lighter workflow");
    }

    @Slow
    @Test
    void aClearGoalNeedsNoInterviewAndASpecNeitherThatNorExpansion() throws IOException {
        assertThat(plans(CLEAR).ends(3, "plan-ready").lines("report").get(0).toString())
                .contains("{\"label\":\"Touchpoints\",\"text\":\"src/totals.js\"}");
        assertThat(turns(world)).containsExactly("analyst/spec", "architect/spec", "planner/plan");

        world.file("spec.md", "The tax is a tenth.");
        plans(GOAL, "--spec", "spec.md").ends(3, "plan-ready");
        assertThat(turns(world)).containsExactly("planner/plan");
    }

    @Slow
    @Test
    void anAmbiguousSpecGoesToAnInterviewAndIsAnalysedAgainOnlyIfTheUserAnswers() throws IOException {
        Trace.Open open = new Trace.Open("Net or gross?", "Net.");
        team.on("analyst/*", says(Idea.analysis(open, new Trace.Open("Rounded?", "Yes."))))
                .on("interviewer/*/2", says(Idea.scores(0.9)));
        plans(CLEAR).ends(3, "plan-ready");
        assertThat(turns(world))
                .containsExactly("analyst/spec", "interviewer/interview", "architect/spec", "planner/plan");
        assertThat(briefs(world, "interviewer/interview").get(0)).contains("Net or gross?");

        plans(CLEAR, "--fresh", "--wait-on-red").ends(3, "question");
        world.setpoint("answer", "gross, please", "--json").ends(3, "plan-ready");
        assertThat(briefs(world, "analyst/spec").get(1)).contains("gross, please");
        assertThat(world.setpoint("resume", "--json").converges().lines("turn").toString())
                .doesNotContain("analyst", "interviewer");
    }

    @Slow
    @Test
    void anEarlierInterviewIsReusedAsTheUserLeftIt() throws IOException {
        Path spec = file(
                world.setpoint(
                                "interview",
                                GOAL,
                                "--json",
                                "--agent-cmd",
                                team.doing().command())
                        .ends(0, "specified"),
                "interview-spec.md");
        Files.writeString(spec, Files.readString(spec).replace("A fifth.", "A ninth."));

        plans("Add a discount and a tax to totals.").ends(3, "plan-ready");
        assertThat(turns(world)).doesNotContain("interviewer/interview");
        assertThat(plannerIsTold()).contains("Assumed: Which rate? → A ninth.");
    }

    @Slow
    @Test
    void ohMyCodexsDocumentsAreReusedThoughIgnoredButOnlyThoseAboutTheGoal() throws IOException {
        world.file(".gitignore", ".omx/\n")
                .commit()
                .file(".omx/specs/deep-interview-shipping.md", "# Shipping\n\nFree above a total of 50.")
                .file(".omx/context/tax-totals-20250101T000000Z.md", "A discount too. Older facts.")
                .file(".omx/context/tax-totals-20250301T000000Z.md", "A discount too. Newer facts.");
        Files.createSymbolicLink(
                world.repo.resolve(".omx/specs/deep-interview-discount-tax-totals.md"),
                Files.writeString(world.home.resolve("private.md"), "Private."));
        assertThat(plans(GOAL).ends(3, "plan-ready").out())
                .contains("another goal: .omx/specs/deep-interview-shipping.md");
        assertThat(turns(world)).contains("interviewer/interview");
        assertThat(plannerIsTold()).contains("Newer facts.").doesNotContain("Older", "Free above", "Private.");

        world.file(
                ".omx/specs/deep-interview-totals-tax.md",
                "\uFEFF# Tax\r\n## Goal\r\nThe discount comes first.\r\n## Transcript\r\n### Round 1\r\nChatter.\r\n");
        plans(GOAL, "--fresh").ends(3, "plan-ready");
        assertThat(turns(world)).doesNotContain("interviewer/interview");
        assertThat(plannerIsTold()).contains("The discount comes first.").doesNotContain("Chatter", "\r");
    }

    @Slow
    @Test
    void theSpecCanBeSentBackAndEditedAndASuccessorPaysForNeitherStageAgain() throws IOException {
        world.file("setpoint.toml", "pause_after_expansion = true\n").commit();
        Path spec = file(plans(GOAL).ends(3, "spec-ready"), "autopilot-spec.md");
        world.setpoint("steer", "also tax refunds", "--json").ends(3, "spec-ready");
        assertThat(briefs(world, "architect/spec").get(1)).contains("also tax refunds", "One pure function each.");
        String second = Files.readString(spec);
        assertThat(second).contains("- Refunds are taxed too (you said");

        Files.writeString(spec, second, UTF_16);
        assertThat(world.setpoint("resume", "--json").ends(2, "usage").text("message"))
                .contains("autopilot-spec.md is not UTF-8");
        Files.writeString(spec, second.replace("One pure function", "One class"));
        Result successor = world.setpoint("resume", "--supervised", "--json").ends(3, "spec-ready");
        Files.writeString(file(successor, "autopilot-spec.md"), "- No floats.\n", StandardOpenOption.APPEND);
        world.setpoint("resume", "--json").ends(3, "plan-ready");

        assertThat(turns(world)).containsExactly("planner/plan");
        assertThat(plannerIsTold()).contains("One class each.", "No floats.", "Assumed: Which rate?");
    }

    @Slow
    @ParameterizedTest
    @CsvSource({"analyst, requirements", "architect, approach"})
    void eachRoleIsAskedAgainWithinItsCapAndCanPlead(String role, String field) throws IOException {
        ObjectNode whole = role.equals("analyst") ? Idea.analysis() : Idea.design();
        ObjectNode hollow = whole.deepCopy().set(field, Json.tree(role.equals("analyst") ? List.of() : " "));
        team.on(role + "/*/1", says(hollow))
                .on(role + "/*/[23]", "echo Let me think.")
                .on(role + "/*/4", says(whole.deepCopy().put("plea", "ASK: which country?")));
        plans(CLEAR).ends(1, "max-rounds");
        assertThat(briefs(world, role + "/spec")).hasSize(3);
        assertThat(world.setpoint("resume", "--json").ends(3, "question").text("message"))
                .contains("which country?");
        world.setpoint("answer", "Norway", "--json").ends(3, "plan-ready");
        assertThat(plannerIsTold()).contains("Norway");
    }

    @Slow
    @Test
    void aWorkflowWithoutIntakeGetsARiskNote() throws IOException {
        world.file("setpoint.toml", "[workflows]\nmine = [\"expansion\", \"plan\", \"execute\"]\n")
                .commit();
        assertThat(plans(GOAL, "--workflow", "mine")
                        .ends(3, "plan-ready")
                        .lines("notice")
                        .toString())
                .containsOnlyOnce("Risk: this workflow has no intake");
    }

    @Slow
    @Test
    void killedAndCancelledInEveryPhaseItGoesOnFromThereAndRepeatsNoFinishedTurn() throws IOException {
        world.file("setpoint.toml", "lint = [\"! test -f src/tax.js || test -f NOTICE\"]\n")
                .commit();
        Path gate = world.root.resolve("gate");
        Path reached = world.root.resolve("reached");
        Path finished = world.root.resolve("finished");
        String agent = world.agent("who=$SETPOINT_ROLE/$SETPOINT_UNIT\nif [ $who = \"$(cat " + gate
                + ")\" ]; then touch "
                + reached + "; sleep 600; fi\n"
                + team.on("executor/qa/*", "touch NOTICE").doing("tax").script() + "\necho $who >> " + finished);
        String[] command = {"run", GOAL, "--workflow", "autopilot", "--no-sandbox", "--json", "--agent-cmd", agent};

        for (String phase : List.of(
                "interview interviewer/interview",
                "expansion architect/spec",
                "consensus plan-reviewer/plan",
                "execute executor/tax",
                "qa executor/qa",
                "validation security-reviewer/validation")) {
            String stage = phase.substring(0, phase.indexOf(' '));
            Files.writeString(gate, phase.substring(stage.length() + 1));
            for (boolean kill : List.of(true, false)) {
                Files.deleteIfExists(reached);
                World.Running running = world.startSetpoint(command);
                World.await(
                        phase, () -> Files.exists(reached) || !running.process().isAlive());
                if (kill && stage.equals("validation")) {
                    World.await(
                            "the other two have ruled",
                            () -> Disk.text(running.out())
                                                    .lines()
                                                    .filter(line -> line.startsWith("{\"type\":\"turn\"")
                                                            && line.contains("\"unit\":\"validation\""))
                                                    .count()
                                            == 2
                                    || !running.process().isAlive());
                }
                if (kill) {
                    CrashIT.kill(running);
                } else {
                    world.setpoint("cancel").succeeds();
                    assertThat(running.finish().ends(130, "cancelled").text("stage"))
                            .startsWith(stage);
                }
                command = new String[] {"resume", "--json"};
            }
        }
        Files.writeString(gate, "");
        world.setpoint(command).converges();

        assertThat(Files.readAllLines(finished))
                .containsExactlyInAnyOrder(
                        "interviewer/interview",
                        "analyst/spec",
                        "architect/spec",
                        "planner/plan",
                        "architecture-reviewer/plan",
                        "plan-reviewer/plan",
                        "qa/tax",
                        "test-reviewer/tax",
                        "executor/tax",
                        "executor/qa",
                        "architecture-reviewer/validation",
                        "security-reviewer/validation",
                        "code-reviewer/validation");
    }
}
