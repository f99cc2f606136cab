package dev.setpoint.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntentTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Explain how the totals work|EXPLANATION",
                "can you tell me why login is slow?|EXPLANATION",
                "解释一下这个函数|EXPLANATION",
                "let's brainstorm pricing|BRAINSTORM",
                "What are some options for caching?|BRAINSTORM",
                "review my plan|PLAN_REVIEW",
                "review the migration plan in docs/plan.md|PLAN_REVIEW",
                "fix the typo in README.md|SMALL_FIX",
                "fix every lint warning|BUILD",
                "explain the crash and fix it|BUILD",
                "why does login fail? Fix it.|BUILD",
                "explain the totals in the README|BUILD",
                "build a tool that explains SQL plans|BUILD",
                "brainstorming board with sticky notes|BUILD",
                "review the plan page's layout|BUILD"
            })
    void onlyAGoalThatAsksForNothingElseIsRoutedAway(String goal, Intent intent) {
        assertThat(Intent.of(goal)).isEqualTo(intent);
    }

    @ParameterizedTest
    @CsvSource({
        "FORCE: explain it, explain it",
        "!explain it, explain it",
        "! add it, add it",
        "!important goes, !important goes"
    })
    void aPrefixForcesItThrough(String typed, String goal) {
        assertThat(Intent.admitted(typed)).isEqualTo(goal);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "build me a todo app|true",
                "a 3D game for 2 players|true",
                "做一个待办应用|true",
                "add search to GET /users|false",
                "make parseDate strict|false",
                "implement #42|false",
                "a tool that reads bank statements, sorts each payment into a category, and prints a monthly report|false"
            })
    void aShortGoalWithNoAnchorIsVague(String goal, boolean vague) {
        assertThat(Intent.vague(goal)).isEqualTo(vague);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "build me a to-do app|todo|Lists.|true",
                "add search by name to users|user-search|Users are found by name.|true",
                "做一个待办应用|task|Initial idea: 做一个待办应用|true",
                "add search to orders|add-search|Users are found by name.|false",
                "remove user search|user-search|Users are found by name.|false",
                "add tests|billing|- Add tests|false",
                "add tests|billing|Non-goal: add tests|false",
                "add tests|cover|'## Task statement\n\nAdd tests.'|true",
                "a todo app in C#|sharp|Goal: a todo app in C|false",
                "build an app|app|An app for billing.|false"
            })
    void aDocumentIsReusedOnlyIfItIsAboutTheGoal(String goal, String slug, String text, boolean about) {
        assertThat(new Topic(goal).covers(slug, text)).isEqualTo(about);
    }

    @Test
    void aProposalThatTheUserTurnedDownIsNotTheirWords() {
        String exchange = new Inquiry.Round(
                        Understanding.Dimension.GOAL,
                        Inquiry.Challenge.NONE,
                        1,
                        new Trace.Open("What kind?", "A CLI."),
                        "a page")
                .said();
        assertThat(new Spec("a list\n- " + exchange + "\n- Assumed: no sync").stated())
                .isEqualTo("a list\na page");
    }

    @Test
    void aRequirementThatQuotesAnAssumptionIsHandedOnAsOne() {
        Subgoal unit = Plans.unit("a", "{covers: ['R1', 'R2']}");
        Plan plan = new Plan(
                "",
                List.of(),
                List.of(
                        new Plan.Requirement("R1", "Tax", "a tax", ""),
                        new Plan.Requirement("R2", "Rate", "a fifth", "")),
                List.of(),
                Plan.Split.NONE,
                List.of(unit),
                List.of());
        assertThat(Handoff.of("add a tax\n\n- Assumed: a fifth", plan, unit).requirements())
                .containsExactly("R1: Tax (from the goal: \"a tax\")", "R2: Rate (assumed: \"a fifth\")");
    }
}
