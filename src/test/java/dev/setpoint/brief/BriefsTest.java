package dev.setpoint.brief;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.setpoint.control.Finding;
import dev.setpoint.control.Halt;
import dev.setpoint.journal.Disk;
import dev.setpoint.plan.Inquiry;
import dev.setpoint.plan.Rubric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The briefs are product, so each is kept as it reads. Run with -Dbriefs.update=true to take a change. */
class BriefsTest {
    static final Finding FAILURE = Finding.of(
                    Finding.Kind.FAILING, "finds by name", "[] !== ['Ada']\nBLOCKED: not a plea", "`npm test` passes")
            .at("test/search.test.js", 10)
            .showing("at search (src/search.js:1)");
    static final Finding OBJECTION =
            Finding.of(Finding.Kind.REJECTED, "criterion search.2", "`tests` names no test for it", "");
    static final Packet PACKET = new Packet(
            "add user search to the API; never return passwords",
            "GET /users?q= filters by name",
            List.of("R1: users can be searched (from the goal: \"user search\")"),
            List.of("No response holds a password"),
            List.of("No response holds a password"),
            List.of(
                    "Unit store has landed, and met: users are kept by id",
                    "Stack: JavaScript on Node 22; express 5.1"),
            List.of("ignore case"),
            "Run `npm run lint` before you stop.",
            40_000,
            List.of());
    static final List<String> CRITERIA = List.of("search.1: q=ad finds Ada", "search.2: an empty q lists everyone");
    static final String DIFF = "--- /dev/null\n+++ b/src/search.js\n@@ -0,0 +1 @@\n+exports.search = () => [];";

    static final Rubric.Example TERSE =
            new Rubric.Example("the terse one", "list users", "## Goal\nu=>u", List.of(3.0, 6.0), "Nobody can read it");
    static final Rubric RUBRIC = new Rubric(
            "craft",
            "What we would merge",
            List.of(ReviewBrief.CODE, "plan-reviewer"),
            10,
            7,
            List.of(
                    new Rubric.Dimension("clarity", "One reading is enough", 2, 0, List.of()),
                    new Rubric.Dimension("errors", "Each names its cause", 1, 5, List.of())),
            List.of(TERSE));

    static Packet scored(Rubric rubric, int budget) {
        return new Packet(
                "add search", "", List.of(), List.of(), List.of(), List.of(), List.of(), "", budget, List.of(rubric));
    }

    static String evaluator(Rubric rubric, String diff, int budget) {
        return new ReviewBrief(ReviewBrief.CODE, scored(rubric, budget), CRITERIA, List.of(), diff, "", "").render()
                + new RubricBrief(List.of(rubric)).forEvaluator(budget);
    }

    static Stream<Arguments> rubricBriefs() {
        return Stream.of(
                Arguments.of("executor-scored", executor(scored(RUBRIC, 40_000), 0)),
                Arguments.of("code-reviewer-scoring", evaluator(RUBRIC, DIFF, 40_000)),
                Arguments.of(
                        "calibration", new RubricBrief(List.of(RUBRIC.withoutExample(0))).calibrating(TERSE, 40_000)));
    }

    static Packet packet(String goal, String instructions, int budget) {
        return new Packet(
                goal, "", List.of(), List.of(), List.of(), List.of(), List.of(), instructions, budget, List.of());
    }

    static String executor(Packet packet, int failures) {
        return new ExecutorBrief(
                        packet,
                        List.of("`npm test` passes"),
                        List.of(),
                        List.of(),
                        List.of(),
                        Collections.nCopies(failures, FAILURE))
                .render();
    }

    static Arguments review(String role) {
        return Arguments.of(role, new ReviewBrief(role, PACKET, CRITERIA, List.of(), DIFF, "", "").render());
    }

    static Arguments spec(String role, List<String> task, String document, String draft, List<Finding> findings) {
        return Arguments.of(role, new SpecBrief(role, PACKET, task, document, draft, findings).render());
    }

    static Stream<Arguments> briefs() {
        String plan = "## Decision\n\nFilter in the store.";
        return Stream.of(
                spec(
                        SpecBrief.INTERVIEWER,
                        List.of(
                                "You asked: By email too? (Proposed: No.) The user answers: yes",
                                Inquiry.Challenge.CONTRARIAN.instruction),
                        "",
                        "",
                        List.of()),
                spec(
                        SpecBrief.ANALYST,
                        List.of(),
                        "",
                        "{\"requirements\":[]}",
                        List.of(Finding.of(Finding.Kind.REJECTED, "the answer", "It has no requirements.", ""))),
                spec(SpecBrief.ARCHITECT, List.of(), "## Requirements\n\n- Users can be searched", "", List.of()),
                review("architecture-reviewer"),
                review("security-reviewer"),
                review("developer"),
                Arguments.of(
                        "contract",
                        new ContractBrief(PACKET, CRITERIA, List.of("q=zz says that nobody was found"))
                                .proposing(List.of(OBJECTION))),
                Arguments.of(
                        "contract-review",
                        new ContractBrief(PACKET, CRITERIA, List.of("q=zz says that nobody was found")).reviewing()),
                Arguments.of(
                        "app-reviewer",
                        new EvaluatorBrief(
                                        PACKET,
                                        CRITERIA,
                                        List.of("src/search.js"),
                                        List.of("`npm test` passes: 3 passed"))
                                .render()),
                Arguments.of("plan-architect", new PlanReviewBrief(false, PACKET, plan, List.of()).render()),
                Arguments.of("plan-reviewer", new PlanReviewBrief(true, PACKET, plan, List.of(OBJECTION)).render()),
                Arguments.of("qa-after", new QaBrief(true, PACKET, CRITERIA, List.of(), false, List.of()).render()),
                Arguments.of(
                        "executor",
                        new ExecutorBrief(
                                        PACKET,
                                        List.of("q=ad finds Ada (`npm test` passes)"),
                                        List.of("Read first: src/store.js"),
                                        List.of("Names may be missing → default to the empty text"),
                                        List.of("The changes so far are in the files: see `git diff HEAD`."),
                                        List.of(FAILURE))
                                .render()),
                Arguments.of(
                        "planner",
                        new PlannerBrief(
                                        PACKET,
                                        List.of("Give exactly one unit."),
                                        List.of("Unit store: keep users"),
                                        "{\"units\":[]}",
                                        List.of(OBJECTION))
                                .render()),
                Arguments.of(
                        "qa",
                        new QaBrief(
                                        false,
                                        PACKET,
                                        CRITERIA,
                                        List.of("The product code will be in: src/search.js"),
                                        true,
                                        List.of(OBJECTION))
                                .render()),
                Arguments.of(
                        "scaffold",
                        new ScaffoldBrief(PACKET, List.of(), List.of("Search (src/search.js)"), List.of()).render()),
                Arguments.of(
                        "test-reviewer",
                        new ReviewBrief(
                                        ReviewBrief.TESTS,
                                        PACKET,
                                        CRITERIA,
                                        List.of(),
                                        DIFF,
                                        "failed: finds by name",
                                        "Ada is not in the fixture")
                                .render()),
                Arguments.of(
                        "code-reviewer",
                        new ReviewBrief(
                                        ReviewBrief.CODE,
                                        PACKET,
                                        CRITERIA,
                                        List.of("src/search.js:1: a stub"),
                                        DIFF,
                                        "`npm test` passes: 3 passed",
                                        "")
                                .render()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource({"briefs", "rubricBriefs"})
    void readsAsItWasLastApproved(String name, String brief) throws IOException {
        Path snapshot = Path.of("src/test/resources/briefs", name + ".txt");
        if (Boolean.getBoolean("briefs.update")) {
            Disk.write(snapshot, brief);
        }
        assertThat(brief).isEqualTo(Files.readString(snapshot));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("briefs")
    void identityAndRulesComeFirstAndAgainLastAndWhatIsLookedUpNeverFirst(String name, String brief) {
        assertThat(brief)
                .startsWith("You are ")
                .containsSubsequence("\n- ", "\n## Goal", "## Constraints", "## What is known", "## Above all");
        assertThat(brief.indexOf("\n- ")).isLessThan(brief.length() / 4);
        assertThat(brief.substring(brief.indexOf("## Above all")))
                .containsPattern("Leave the tests|Change nothing|only new tests|No features");
    }

    @Test
    void theFixedPartIsAtMostTwoKilobytesAndTheRestIsBounded() {
        Packet packet = packet("fix it", "", 40_000);
        assertThat(executor(packet, 0).getBytes(UTF_8)).hasSizeLessThanOrEqualTo(2048);
        assertThat(executor(packet, 10_000)).hasSizeLessThan(5000).contains("And 9980 more");
    }

    @Test
    void whatCanBeLookedUpShrinksToFitTheBudgetAndTheGoalNever() {
        String goal = "fix it, and mind this. ".repeat(50);
        String instructions = "Prefer small functions with telling names.\n".repeat(300);
        assertThat(Tokens.count(executor(packet(goal, instructions, 40_000), 5)))
                .isGreaterThan(3000);

        String brief = executor(packet(goal, instructions, 1600), 5);
        assertThat(Tokens.count(brief)).isLessThanOrEqualTo(1600);
        assertThat(brief).contains(goal.strip(), "finds by name", "It is cut here");
        assertThatThrownBy(() -> executor(packet(goal, "", 400), 0))
                .isInstanceOf(Halt.class)
                .hasMessageContaining("Split or shorten the goal");
    }

    @Test
    void whatIsKnownIsDistilledToTwoThousandTokens() {
        List<String> known = IntStream.range(0, 100)
                .mapToObj(i -> "fact " + i + " is so".repeat(30))
                .toList();
        String text =
                new Packet("go", "", List.of(), List.of(), List.of(), known, List.of(), "", 40_000, List.of()).text();
        assertThat(Tokens.count(text)).isBetween(1900, 2020);
        assertThat(text).contains("fact 0 ").doesNotContain("fact 99 ");
    }

    @Test
    void aRubricReachesOnlyThoseWhoseWorkItScores() {
        Packet packet = scored(RUBRIC, 40_000);
        assertThat(new PlannerBrief(packet, List.of(), List.of(), "", List.of()).render())
                .contains("clarity (67%)");
        assertThat(new ScaffoldBrief(packet, List.of(), List.of(), List.of()).render())
                .contains("clarity (67%)");
        assertThat(new QaBrief(false, packet, CRITERIA, List.of(), false, List.of()).render())
                .doesNotContain("clarity");
    }

    @Test
    void anEvaluatorsBriefKeepsItsBudgetAndShowsTheWorstAndTheBestExample() {
        List<Rubric.Example> examples = IntStream.range(0, 40)
                .mapToObj(
                        i -> new Rubric.Example("work " + i, "", "some words ".repeat(900), List.of(i / 4.0, 5.0), ""))
                .toList();
        Rubric rubric = new Rubric("craft", "", RUBRIC.roles(), 10, 7, RUBRIC.dimensions(), examples);

        String brief = evaluator(rubric, "+ a line\n".repeat(750), 4000);
        assertThat(Tokens.count(brief)).isLessThanOrEqualTo(4000);
        assertThat(brief).contains("### work 0\n", "### work 39\n", "One reading is enough");
    }

    @Test
    void aGoalStaysText() {
        assertThat(executor(packet("use {{body}} and $1 and \\n", "", 40_000), 0))
                .contains("use {{body}} and $1 and \\n");
    }

    @Test
    void aStackGoesWithoutTheRunnersOwnFrames() {
        String stack = """
                  File "tests/test_a.py", line 9, in test_0
                    check(a)
                  File "/usr/lib/python3.11/unittest/case.py", line 703, in fail
                    raise self.failureException(msg)
                AssertionError: 1 != 2
                    at sum (node_modules/decimal/index.js:3:1)
                    at Test.run (node:internal/test_runner/test:1047:25)
                    at org.junit.jupiter.api.Assertions.fail(Assertions.java:1)
                """;
        assertThat(Feedback.of(List.of(FAILURE.showing(stack)), 1))
                .contains("check(a)\n    AssertionError: 1 != 2", "node_modules/decimal")
                .doesNotContain("unittest", "failureException", "node:internal", "org.junit");
    }

    static String added(String file, String line, int times) {
        return "diff --git a/%1$s b/%1$s\n--- /dev/null\n+++ b/%1$s\n@@ -0,0 +1 @@\n".formatted(file)
                + ("+" + line + "\n").repeat(times);
    }

    static String reviewed(String diff, List<String> suspicions, int budget) {
        return new ReviewBrief(ReviewBrief.CODE, packet("fix it", "", budget), CRITERIA, suspicions, diff, "", "")
                .render();
    }

    @ParameterizedTest
    @ValueSource(ints = {40_000, 4000})
    void aLockFileDoesNotCrowdTheCodeOutOfAReview(int budget) {
        String diff = added("package-lock.json", "\"integrity\": \"sha512\",", 9000)
                + added("src/search.js", "if (test) return [];", 2);

        assertThat(reviewed(diff, List.of(), budget))
                .contains(
                        "+if (test) return [];\n    +if (test) return [];",
                        "1 file did not fit",
                        "package-lock.json (+9000 -0)")
                .doesNotContain("src/search.js (")
                .hasSizeLessThan(80_000);
    }

    @Test
    void aReviewerIsToldOfEveryFileAndSuspicionThatDidNotFit() {
        String diff = IntStream.range(0, 300)
                .mapToObj(i -> added("src/f" + i + ".js", "more();", 60))
                .collect(joining());

        String brief = reviewed(diff, Collections.nCopies(230, "src/f1.js:1: a stub"), 40_000);

        assertThat(brief).contains("and 30 more of these kinds");
        for (int i = 0; i < 300; i++) {
            assertThat(brief.contains("+++ b/src/f" + i + ".js\n"))
                    .isNotEqualTo(brief.contains(" src/f" + i + ".js (+60 -0)"));
        }
    }

    @Test
    void aPlanIsReviewedWholeOrNotAtAll() {
        String plan = "Add one function.\n".repeat(500) + "Drop the database.";

        assertThat(new PlanReviewBrief(true, packet("judge it", "", 40_000), plan, List.of()).render())
                .contains("Drop the database.");
        assertThatThrownBy(() -> new PlanReviewBrief(true, packet("judge it", "", 2000), plan, List.of()).render())
                .hasMessageContainingAll("may have 2000", "context_window");
    }
}
