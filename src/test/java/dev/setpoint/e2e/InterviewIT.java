package dev.setpoint.e2e;

import static dev.setpoint.e2e.Idea.scores;
import static dev.setpoint.e2e.Team.GOAL;
import static dev.setpoint.e2e.Team.briefs;
import static dev.setpoint.e2e.Team.says;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.journal.Disk;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code setpoint interview}: every way in which it goes on, waits and stops. */
class InterviewIT {
    World world;
    Team team;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = Team.shop(new World(folder));
        team = new Team(world);
    }

    Result interview(String... options) throws IOException {
        return world.setpoint(
                Stream.concat(Stream.of("interview", GOAL, "--json", "--agent-cmd", team.command()), Stream.of(options))
                        .toArray(String[]::new));
    }

    Result answer(String text) throws IOException {
        return world.setpoint("answer", text, "--json");
    }

    static String spec(Result result) throws IOException {
        return Files.readString(Path.of(result.ends(0, "specified").text("folder"), "interview-spec.md"));
    }

    @Test
    void withNoTerminalItTakesOneTurnAndRecordsItsAssumptions() throws IOException {
        team.doing();
        String before = world.belongings();
        Result result = interview();

        assertThat(result.turns()).isEqualTo(1);
        assertThat(spec(result))
                .contains("Type: brownfield", "Ambiguity: 0.50", "no terminal", "- Totals have a tax (you said")
                .contains("- Assumed: Which rate? → A fifth.", "- Assumed: Cents are kept");
        assertThat(result.last().path("assumptions")).hasSize(5);
        assertThat(result.text("message")).endsWith("interview-spec.md");
        assertThat(result.last().at("/next/0").asText()).isEqualTo("setpoint run --workflow autopilot '" + GOAL + "'");
        assertThat(world.belongings()).isEqualTo(before);
    }

    @Slow
    @Test
    void itAsksAboutTheWeakestDimensionUntilTheThresholdOfItsDepth() throws IOException {
        team.on("*/1", says(scores(0.3))).on("*/2", says(scores(0.83))).on("*/3", says(scores(0.88)));
        assertThat(interview("--deep", "--supervised").ends(3, "question").text("message"))
                .isEqualTo("Question 1 of at most 20, on the criteria: Which rate?\nProposed: A fifth.");
        assertThat(interview("--deep", "--supervised").ends(3, "question").turns())
                .as("repeating the goal takes no proposal")
                .isEqualTo(1);
        answer("keep the cents").ends(3, "question");
        Result result = world.setpoint("resume", "--json");

        assertThat(result.turns()).isEqualTo(3);
        assertThat(spec(result))
                .contains("Rounds: 2", "The user answers: keep the cents", "- Cents are kept (you said")
                .contains("- Assumed: Which rate? → A fifth.")
                .doesNotContain("Warning");
        assertThat(briefs(world, "interviewer/interview").get(2)).contains("keep the cents", "this is assumed");
    }

    @Slow
    @Test
    void atItsCapItGoesOnWithAWarningHavingChallengedOnTheWay() throws IOException {
        team.doing();
        Result result = interview("--quick", "--wait-on-red");
        List<String> questions = new ArrayList<>();
        while (result.exit() == 3 && questions.size() < 9) {
            questions.add(result.text("message"));
            result = answer("a tenth");
        }

        assertThat(questions).hasSize(5);
        assertThat(questions.get(1)).doesNotContain("enough", "long");
        assertThat(questions.get(2)).contains("getting long", "enough");
        assertThat(questions.get(3)).contains("(ontologist)");
        assertThat(questions.get(4)).contains("(contrarian)");
        assertThat(briefs(world, "interviewer/interview").get(3)).contains("Ask as an ontologist");
        assertThat(result.lines("report").toString()).contains("The cap of 5 questions is reached");
        assertThat(spec(result)).contains("Rounds: 5", "Warning: The cap").doesNotContain("Assumed: Which rate?");
    }

    @Slow
    @Test
    void theUserCanEndItFromTheThirdQuestionAtNoFurtherTurn() throws IOException {
        team.doing();
        interview("--supervised").ends(3, "question");
        assertThat(answer("enough").ends(3, "question").out()).contains("from question 3 on");
        answer("a tenth").ends(3, "question");
        Result result = answer("Enough!");

        assertThat(result.turns()).isEqualTo(3);
        assertThat(spec(result)).contains("You ended the interview early");
    }

    @Slow
    @Test
    void ohMyCodexsSettingsChooseTheDepthAndItsCap() throws IOException {
        Disk.write(
                world.home.resolve(".codex/config.toml"),
                "[omx.deepInterview]\ndefaultProfile = \"quick\"\nquickMaxRounds = 1\nquickThreshold = 0.45\n");
        team.doing();
        interview("--supervised").ends(3, "question");
        assertThat(spec(answer("a tenth"))).contains("Profile: quick", "Threshold: 0.45", "cap of 1 question");
        assertThat(interview("--depth", "bottomless").ends(2, "usage").text("message"))
                .contains("quick, standard or deep");
        interview("--quick", "--deep").ends(2, "usage");
    }

    @Slow
    @Test
    void anAnswerThatCannotBeUsedComesBackAndThreeAlikeStopIt() throws IOException {
        team.on("*/1", says(scores(7)))
                .on("*/[234]", "echo It depends.")
                .on("*/5", "echo BLOCKED: there are no totals")
                .on("*/6", "told 'see src/totals.js' && " + says(scores(1)));
        assertThat(interview().ends(1, "stuck").turns()).isEqualTo(4);
        assertThat(briefs(world, "interviewer/interview").get(1)).contains("outside 0 to 1");
        world.setpoint("resume", "--json").ends(1, "blocked");
        assertThat(spec(answer("see src/totals.js"))).contains("Rounds: 0", "see src/totals.js");
    }

    @Test
    void inHostModeTheHostScoresAndTheQuestionWaits() throws IOException {
        Result step =
                world.setpoint("interview", GOAL, "--agent", "host", "--json").ends(3, "host-turn");
        assertThat(step.last().at("/step/schema"))
                .isEqualTo(world.setpoint("schema", "interviewer", "--json").last());
        world.start(List.of("sh", "-c", says(scores(0.5)) + " | " + Tools.PROJECT + "/setpoint submit --json"))
                .finish()
                .ends(3, "question");
    }

    @Test
    void atATerminalItAsksThereAndCtrlCLeavesTheQuestionOpen() throws IOException {
        Tools.need("script");
        team.on("*/3", says(scores(0.95))).doing();
        // A test run that was started in the background ignores Ctrl-C, and so would all that it starts.
        List<String> command = List.of(
                "env",
                "--default-signal=INT",
                "script",
                "-qec",
                "exec " + Tools.PROJECT + "/setpoint interview '" + GOAL + "' --agent-cmd "
                        + Shell.quote(team.command()),
                "/dev/null");
        World.Running left = world.start(command);
        type(left, "Your answer", "\u0003");
        assertThat(left.finish().exit()).isEqualTo(3);

        World.Running back = world.start(command);
        type(back, "Your answer", "keep the cents\n");
        type(back, "Question 2", "\n");
        assertThat(back.finish().succeeds().out())
                .contains("CONVERGED", "Assumed")
                .doesNotContain("taken up");
        assertThat(Files.readString(Path.of(world.setpoint("status", "--json").text("folder"), "interview-spec.md")))
                .contains("Rounds: 2", "The user answers: keep the cents", "Assumed: Which rate?");
    }

    static void type(World.Running running, String prompt, String keys) throws IOException {
        running.awaitOutput(prompt);
        running.process().getOutputStream().write(keys.getBytes(UTF_8));
        running.process().getOutputStream().flush();
    }
}
