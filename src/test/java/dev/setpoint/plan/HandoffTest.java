package dev.setpoint.plan;

import static dev.setpoint.plan.Plans.GOAL;
import static dev.setpoint.plan.Plans.VALID;
import static dev.setpoint.plan.Plans.constrained;
import static dev.setpoint.plan.Plans.requiring;
import static dev.setpoint.plan.Plans.unit;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandoffTest {
    /** One sentence that makes any source a long one. */
    static final String FILLER = "It is " + "very ".repeat(400) + "welcome.";

    static Handoff api(String source, Plan plan) {
        return Handoff.of(source, plan, plan.units().get(0));
    }

    static Plan.Constraint constraint(String id, String quote, String evidence, int strength) {
        return new Plan.Constraint(id, "Rule " + id, quote, evidence, strength, "");
    }

    static Plan quoting(String quote) {
        return requiring(constrained(VALID), new Plan.Requirement("R1", "Search", quote, ""));
    }

    @Test
    void requirementsOfTheLeafAndItsAncestorsCarryTheirLocators() {
        Subgoal leaf = unit("child", "{parent: 'api', covers: ['R3']}");
        Plan plan = requiring(
                Plans.adding(VALID, leaf),
                VALID.requirements().get(0),
                VALID.requirements().get(1),
                new Plan.Requirement("R3", "Routes are listed", "", "AGENTS.md"));
        Handoff handoff = Handoff.of(GOAL, plan, leaf);
        assertThat(handoff.requirements())
                .containsExactly(
                        "R1: Users can be searched (from the goal: \"user search\")",
                        "R3: Routes are listed (shown by AGENTS.md)");
        assertThat(handoff.constraints()).isEqualTo(VALID.constraints());
        assertThat(Handoff.of(GOAL, plan, plan.units().get(1)).constraints()).isEmpty();
    }

    @Test
    void literalsThatThePlanLacksAreLost() {
        String source = GOAL + """
                 At most 50 (or 1,000) within 2.5s, e.g. "No match" and/or `q=`; don't use users' 'raw mode'.
                1. See https://example.com/a?b=c, src/db.js and .env.
                2) Call findUser, max_rows or user.name... well-known ones，返回404。
                """;
        assertThat(api(source, VALID).lost())
                .containsExactly(
                        "50",
                        "1,000",
                        "2.5",
                        "No match",
                        "q=",
                        "raw mode",
                        "https://example.com/a?b=c",
                        "src/db.js",
                        ".env",
                        "findUser",
                        "max_rows",
                        "user.name",
                        "404");
    }

    @Test
    void aLiteralIsKeptAnywhereInThePlanButOnlyWhole() {
        Plan plan = Plans.changing(VALID, "page", "{steps: ['Wait 200 ms for findUsers', 'Show 50 or 7.5, or 9px']}");
        assertThat(api(GOAL + " src/page.js, 200ms, 9, findUser, 5, 7, 1", plan).lost())
                .containsExactly("findUser", "5", "7", "1");
    }

    @Test
    void aConstraintThatNothingBacksIsInventedAndDoesNotBind() {
        Plan.Constraint shown = constraint("C2", "", "AGENTS.md", 2);
        Handoff handoff = api(GOAL, constrained(VALID, constraint("C1", "be elegant", "", 5), shown));
        assertThat(handoff.invented()).containsExactly("Rule C1");
        assertThat(handoff.constraints()).containsExactly(shown);
        assertThat(handoff.restated()).isEmpty();
        assertThat(handoff.kraft()).isEqualTo(0.25);
    }

    @Test
    void theStrongestComeFirstAndTheStrongOrRepeatedAreRestated() {
        Handoff handoff = api(
                GOAL + " Be brief. Really, be brief!",
                constrained(
                        VALID,
                        constraint("C1", "be brief", "", 1),
                        constraint("C2", "never log", "", 3),
                        constraint("C3", "a page", "", 4)));
        assertThat(handoff.constraints()).extracting(Plan.Constraint::id).containsExactly("C3", "C2", "C1");
        assertThat(handoff.restated()).containsExactly("Rule C3", "Rule C1");
    }

    @Test
    void aKraftSumAboveOneIsFlagged() {
        Plan.Constraint first = constraint("C1", "log", "", 1);
        Plan.Constraint second = constraint("C2", "log", "", 1);
        assertThat(api(GOAL, constrained(VALID, first, second)).flagged()).isFalse();
        Handoff over = api(GOAL, constrained(VALID, first, second, constraint("C3", "log", "", 5)));
        assertThat(over.kraft()).isEqualTo(1.03125);
        assertThat(over.flagged()).isTrue();
    }

    @Test
    void aUsersPlanIsPassedWhole() {
        String source = "Limit it to 50. Limit it to 50. " + FILLER;
        assertThat(api(source, Plan.of(Plans.chain(2))))
                .isEqualTo(new Handoff(
                        source, false, List.of(), List.of(), List.of(), List.of(), List.of(), 0, List.of()));
    }

    @Test
    void aShortSourceIsVerbatim() {
        String source = (GOAL + " Thanks.".repeat(300)).substring(0, 2000);
        assertThat(api(source, VALID).source()).isEqualTo(source);
        assertThat(api(source, VALID).dropped()).isEmpty();
        assertThat(api(source + " ", VALID).source()).isEqualTo("Add user search to the API. Never log the query.");
    }

    @Test
    void aLongSourceIsCutToTheUnitsSentences() {
        Handoff handoff = api(FILLER + "\n\n" + GOAL + " Never log the query. Never log\nthe query.", VALID);
        assertThat(handoff.source()).isEqualTo("Add user search to the API. Never log the query. Never log the query.");
        assertThat(handoff.fellBack()).isFalse();
        assertThat(handoff.dropped())
                .containsExactly("1 constraint beyond its second statement", "2 sentences about other units");
    }

    @Test
    void aQuoteMaySpanSentences() {
        assertThat(api(FILLER + " 先登录。再搜索用户。最后退出。", quoting("登录。再搜索")).source()).isEqualTo("先登录。再搜索用户。");
    }

    @Test
    void anExcerptKeepsItemsWholeWithWhatIntroducesThem() {
        String source = FILLER + """


                # Search
                Intro. It filters by:
                - age
                - name. Any case
                  - even accents

                # Output
                Print it so:
                ```
                one. two.

                three
                ```
                Bye.
                """;
        assertThat(api(source, quoting("any case")).source())
                .isEqualTo("# Search\nIt filters by:\n- name. Any case\n  - even accents");
        assertThat(api(source, quoting("print it")).source())
                .isEqualTo("# Output\nPrint it so:\n```\none. two.\n\nthree\n```");
    }

    @Test
    void aLostLiteralFallsBackToTheSourceLessItsRepetitions() {
        Handoff handoff = api(
                GOAL + " Show 50. Thanks. Thanks. Never log the query. Never log the query. Thanks.\n\n" + FILLER,
                VALID);
        assertThat(handoff.fellBack()).isTrue();
        assertThat(handoff.source()).isEqualTo(GOAL + " Show 50. Thanks. Never log the query.\n\n" + FILLER);
        assertThat(handoff.dropped()).containsExactly("2 mere repetitions", "1 constraint beyond its second statement");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "It must be fast. ",
                "Don’t guess. ",
                "Do not guess. ",
                "Always ask. ",
                "Only names. ",
                "必须排序。",
                "不要猜。",
                "禁止联网。"
            })
    void withNoMatchItFallsBackAndAConstraintStaysStatedTwice(String constraint) {
        Handoff handoff = api(constraint.repeat(4) + FILLER, quoting("elsewhere"));
        assertThat(handoff.fellBack()).isTrue();
        assertThat(handoff.source()).isEqualTo(constraint.repeat(2) + FILLER);
        assertThat(handoff.dropped()).containsExactly("2 constraints beyond their second statement");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void codeListsAndSectionsMayRepeatThemselves(String newline) {
        String source = ("""
                ```sh
                echo again.
                echo again.

                echo again.
                ```
                1. Wait.
                   Wait.
                * Wait.
                * Wait.

                Then:

                    Wait.
                    Wait.

                Then:
                | a. | a. | a. |
                ## Read
                It may fail.
                ## Write
                It may fail.
                """ + FILLER).replace("\n", newline);
        Handoff handoff = api(source, quoting("elsewhere"));
        assertThat(handoff.source()).isEqualTo(source);
        assertThat(handoff.dropped()).isEmpty();
    }

    @Property(seed = "1", tries = 500)
    void passagesAddUpToTheSource(@ForAll long seed) {
        List<String> parts =
                List.of("a", ". ", "。", "\n", "\r\n", "\n\n", "- ", "    ", "```", "# ", ":", "1. ", "|", "😀");
        String source = "a"
                + new Random(seed)
                        .ints(40, 0, parts.size())
                        .mapToObj(parts::get)
                        .collect(joining());
        assertThat(Passage.split(source).stream()
                        .map(it -> it.text() + it.gap())
                        .collect(joining()))
                .isEqualTo(source);
    }
}
