package dev.setpoint.plan;

import static dev.setpoint.plan.Plans.GOAL;
import static dev.setpoint.plan.Plans.SIZES;
import static dev.setpoint.plan.Plans.VALID;
import static dev.setpoint.plan.Plans.adding;
import static dev.setpoint.plan.Plans.changing;
import static dev.setpoint.plan.Plans.constrained;
import static dev.setpoint.plan.Plans.requiring;
import static dev.setpoint.plan.Plans.unit;
import static dev.setpoint.plan.Plans.units;
import static dev.setpoint.plan.Plans.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.journal.Json;
import dev.setpoint.settings.Settings;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test breaks one thing in a valid plan. */
class RulesTest {
    static final String SPLIT = "Split it: add units that name it as their `parent`";
    static final Plan SINGLE = units(VALID, unit("api", "{covers: ['R1', 'R2'], independence: 'none'}"));
    static final Plan LATER = Plan.of(List.of(unit("fix", "{needs: ['api'], constraints: ['C1']}")));
    static final Rules.Staff STAFF = new Rules.Staff(unit -> unit.steps().size() > 5 ? "large" : "small", 2000);
    static final Plan.Constraint C1 = VALID.constraints().get(0);

    Rules.Context context =
            new Rules.Context(Depth.FULL, GOAL, SIZES, Settings.none().limits(), STAFF, null, Set.of());

    void quick() {
        context = new Rules.Context(Depth.QUICK, GOAL, SIZES, Settings.none().limits(), STAFF, null, Set.of());
    }

    void later(String... open) {
        context = new Rules.Context(Depth.FULL, GOAL, SIZES, Settings.none().limits(), STAFF, VALID, Set.of(open));
    }

    void passes(Plan plan) {
        assertThat(Rules.violations(plan, context)).isEmpty();
    }

    void breaks(Plan plan, String rule, String unit, String message) {
        assertThat(Rules.violations(plan, context)).containsExactly(new Violation(rule, unit, message));
    }

    void apiBreaks(Plan plan, String rule, String predicate) {
        breaks(plan, rule, "api", "Unit \"api\" " + predicate);
    }

    static Plan api(String changes) {
        return changing(VALID, "api", changes);
    }

    static Subgoal[] more(int count, String changes) {
        return IntStream.range(0, count).mapToObj(i -> unit("u" + i, changes)).toArray(Subgoal[]::new);
    }

    static String words(int count) {
        return Json.text(Collections.nCopies(count, "word"));
    }

    static Plan secondRequirement(String changes) {
        return requiring(
                VALID, VALID.requirements().get(0), with(VALID.requirements().get(1), changes));
    }

    @Test
    void theValidPlanPasses() {
        passes(VALID);
    }

    @Test
    void aFaultOfStructureHidesTheRest() {
        apiBreaks(api("{goal: '', writes: []}"), "no-goal", "has no goal. Say in `goal` what it must achieve.");
    }

    @Test
    void theTopLevelHasAtMostSixUnits() {
        passes(adding(VALID, more(4, "{}")));
        breaks(
                adding(VALID, more(5, "{}")),
                "top-level-count",
                "",
                "The plan has 7 top-level units; the limit is 6. Merge some, or group them under a common `parent`.");
    }

    @Test
    void aGroupHasTwoToSevenChildren() {
        passes(adding(VALID, more(2, "{parent: 'api'}")));
        passes(adding(VALID, more(7, "{parent: 'api'}")));
        apiBreaks(
                adding(VALID, more(1, "{parent: 'api'}")),
                "group-count",
                "is the parent of 1 unit; a group has 2 to 7. Add another, or merge the two.");
        apiBreaks(
                adding(VALID, more(8, "{parent: 'api'}")),
                "group-count",
                "is the parent of 8 units; a group has 2 to 7. Merge some, or nest them one level deeper.");
    }

    @Test
    void aQuickPlanIsOneUnitAndNeedsNoRisk() {
        quick();
        passes(changing(SINGLE, "api", "{risks: []}"));
        breaks(VALID, "quick-count", "", "The plan has 2 units, but a quick plan has exactly 1. Merge them.");
    }

    @Test
    void aFullPlanIsOneUnitOnlyIfASplitFailsATest() {
        passes(with(SINGLE, "{split: {moreReliable: 'Yes', worthCoordination: ''}}"));
        passes(with(SINGLE, "{split: {moreReliable: '', worthCoordination: 'Yes'}}"));
        breaks(
                SINGLE,
                "full-count",
                "",
                "The plan has 1 unit, yet `split` gives both reasons to split it. Make 2 to 6 units, or leave empty the reason that doesn't hold.");
    }

    @Test
    void aSplitIsMoreReliable() {
        breaks(
                with(VALID, "{split: {moreReliable: ' ', worthCoordination: 'Yes'}}"),
                "more-reliable",
                "",
                "The work is split in 2, but `split.moreReliable` is empty. Say why these units are more reliable than one agent, or plan a single unit.");
    }

    @Test
    void aSplitIsWorthItsCoordination() {
        breaks(
                with(VALID, "{split: {moreReliable: 'Yes', worthCoordination: ''}}"),
                "worth-coordination",
                "",
                "The work is split in 2, but `split.worthCoordination` is empty. Say why these units are worth their coordination, or plan a single unit.");
    }

    @Test
    void constraintsHaveABudget() {
        Plan five = constrained(
                VALID,
                IntStream.rangeClosed(1, 5)
                        .mapToObj(i -> with(C1, "{id: 'C" + i + "'}"))
                        .toArray(Plan.Constraint[]::new));
        Plan six = constrained(
                VALID,
                IntStream.rangeClosed(1, 6)
                        .mapToObj(i -> with(C1, "{id: 'C" + i + "'}"))
                        .toArray(Plan.Constraint[]::new));
        passes(five);
        apiBreaks(
                six,
                "constraints",
                "is bound by 6 constraints (C1, C2, C3, C4, C5, C6), counting its ancestors' and those that no unit names; the limit is 5. "
                        + SPLIT + ", and name each constraint only where it applies.");
    }

    @ParameterizedTest
    @CsvSource({"topics, 5", "steps, 7"})
    void topicsAndStepsHaveBudgets(String field, int limit) {
        Plan oversized = api("{" + field + ": " + words(limit + 1) + "}");
        passes(api("{" + field + ": " + words(limit) + "}"));
        apiBreaks(
                oversized, field, "has " + (limit + 1) + " " + field + "; the limit is " + limit + ". " + SPLIT + ".");
        passes(adding(oversized, more(2, "{parent: 'api'}")));
    }

    @Test
    void varietyHasALimit() {
        passes(api("{demand: {sources: 3, items: 5, decisions: 4}}"));
        apiBreaks(
                api("{demand: {sources: 3, items: 7, decisions: 3}}"),
                "variety",
                "has a demand of 63 (sources 3 × items 7 × decisions 3); the limit is 60. " + SPLIT + ".");
    }

    @Test
    void theBriefAndTheReadsFitAFifthOfTheWindow() {
        for (String reads :
                List.of("'src/big.js'", "'src/big.js:1-900000'", "'./src/big.js:1-3000', 'src/big.js:2-3000'")) {
            apiBreaks(
                    api("{reads: [" + reads + "]}"),
                    "capacity",
                    "must read about 40001 tokens besides a brief of 523; the limit for both is 40000, which is 20% of the model's window. "
                            + SPLIT + ", or narrow `reads` to the lines that matter (path:first-last).");
        }
        passes(api("{reads: ['src/big.js:1-3206', 'src/api.js:1-900000']}"));
        assertThat(Rules.violations(api("{reads: ['src/big.js:1-3207', 'src/api.js']}"), context))
                .extracting(Violation::rule)
                .containsExactly("capacity");
    }

    @Test
    void theLimitsAreTheContexts() {
        context =
                new Rules.Context(Depth.FULL, GOAL, SIZES, new Rules.Limits(100, 0, 1, 2, 2, 3), STAFF, null, Set.of());
        Plan plan = api("{reads: ['src/api.js'], topics: " + words(2) + ", steps: " + words(3)
                + ", demand: {sources: 4, items: 1, decisions: 1}}");
        assertThat(Rules.violations(adding(plan, more(3, "{parent: 'page'}")), context))
                .extracting(Violation::rule)
                .containsExactly("group-count", "constraints", "topics", "steps", "variety", "capacity");
    }

    @Test
    void whatIsReadExists() {
        apiBreaks(
                api("{reads: ['src/gone.js:1-9']}"),
                "context-available",
                "reads \"src/gone.js\", which is not a file in the repository, and no other unit writes it. Correct the path, or take it out of `reads`.");
    }

    @ParameterizedTest
    @CsvSource({"src/page.js, src/page.js", "**/api.js, src/api.js"})
    void whatIsReadOrWrittenIsNotForbidden(String forbidden, String path) {
        apiBreaks(
                api("{reads: ['src/page.js:1-2'], forbidden: ['" + forbidden + "']}"),
                "context-forbidden",
                "reads or writes \"" + path
                        + "\", which its `forbidden` list removes from its workspace. Take it out of one of the lists.");
    }

    @Test
    void aCriterionSaysSomething() {
        apiBreaks(
                api("{criteria: [{text: '', basis: 'test', check: ''}]}"),
                "output-verifiable",
                "has no text for its criterion api.1. State what can be observed when it is done.");
    }

    @Test
    void aUnitNeedsTheOneThatWritesWhatItReads() {
        Plan plan = adding(api("{reads: ['db/schema.sql']}"), unit("db", "{writes: ['db/**']}"));
        apiBreaks(
                plan,
                "dependencies-explicit",
                "reads \"db/schema.sql\", which doesn't exist until \"db\" writes it. Add \"db\" to its `needs`.");
        passes(changing(plan, "api", "{needs: ['db']}"));
        passes(changing(changing(plan, "api", "{needs: ['page']}"), "page", "{needs: ['db']}"));
    }

    @Test
    void aUnitAmongOthersHasGrounds() {
        apiBreaks(
                api("{independence: 'none'}"),
                "independence",
                "gives no grounds for being a unit of its own. Set `independence` to source_class, time_window, fresh_context or another_model, or merge it with another unit.");
    }

    @Test
    void aSourceClassIsSharedWithNoSibling() {
        apiBreaks(
                changing(VALID, "page", "{writes: ['src/**'], needs: ['api'], independence: 'time_window'}"),
                "source-class",
                "claims source_class, but its \"src/api.js\" may overlap \"src/**\", which \"page\" writes. Narrow the `writes` "
                        + "(a name with no slash matches in every folder; ./name only at the root), or order the two with `needs` and claim time_window.");
    }

    @Test
    void aTimeWindowIsADependency() {
        Plan plan = api("{independence: 'time_window'}");
        apiBreaks(
                plan,
                "time-window",
                "claims time_window, but it needs no unit and none needs it. Add the dependency to `needs`, or give other grounds.");
        passes(changing(plan, "api", "{needs: ['page']}"));
        passes(changing(plan, "page", "{needs: ['api']}"));
        passes(changing(plan, "page", "{priority: 'p0'}"));
    }

    @Test
    void anotherModelIsOneThatNoSiblingHas() {
        apiBreaks(
                api("{independence: 'another_model'}"),
                "another-model",
                "claims another_model, but it would start on the same model as \"page\". Give other grounds.");
        passes(api("{independence: 'another_model', steps: " + words(6) + "}"));
    }

    @Test
    void aFreshContextGoesWithoutSomething() {
        apiBreaks(
                api("{independence: 'fresh_context'}"),
                "fresh-context",
                "claims fresh_context, but its `forbidden` list is empty. List the files that it must not see, or give other grounds.");
        passes(api("{independence: 'fresh_context', forbidden: ['docs/**']}"));
    }

    @Test
    void aLeafDeclaresItsWrites() {
        apiBreaks(
                api("{writes: []}"),
                "no-writes",
                "declares no `writes`. List the product files that it will create or change.");
    }

    @ParameterizedTest
    @CsvSource({
        "'', Test it",
        "None., Test it",
        "N/A, Test it",
        "no risk, Test it",
        "No known risks, Test it",
        "It is slow, ''",
        "It is slow, none needed"
    })
    void aRiskIsConcreteAndPrevented(String risk, String prevention) {
        apiBreaks(
                api("{risks: [{risk: '" + risk + "', prevention: '" + prevention + "', high: false, checkpoint: ''}]}"),
                "no-risk",
                "has no concrete risk with a prevention. Name what is likeliest to go wrong, and how to prevent it.");
    }

    @Test
    void aLeafHasOneOrTwoRisks() {
        String risk = "{risk: 'None is passed for a name', prevention: '先校验', high: false, checkpoint: ''}";
        passes(api("{risks: " + Collections.nCopies(2, risk) + "}"));
        apiBreaks(
                api("{risks: " + Collections.nCopies(3, risk) + "}"),
                "risk-count",
                "has 3 risks; the limit is 2. Keep the likeliest.");
        assertThat(Rules.violations(api("{risks: []}"), context))
                .extracting(Violation::rule)
                .containsExactly("no-risk");
    }

    @Test
    void aHighRiskHasACheckpoint() {
        passes(api(
                "{risks: [{risk: 'Data is lost', prevention: 'Copy it', high: true, checkpoint: 'Count the rows'}]}"));
        apiBreaks(
                api("{risks: [{risk: 'Data is lost', prevention: 'Copy it', high: true, checkpoint: ''}]}"),
                "no-checkpoint",
                "has no checkpoint for the high risk \"Data is lost\". Say in `checkpoint` what to verify on the way.");
    }

    @Test
    void aFirstPlanHasRequirements() {
        assertThat(Rules.violations(requiring(VALID), context))
                .contains(
                        new Violation(
                                "no-requirements",
                                "",
                                "The plan has no requirements. List what the goal asks for, each with the words that ask for it."));
    }

    @Test
    void requirementsAndConstraintsHaveTheirOwnIds() {
        breaks(
                changing(secondRequirement("{id: 'R1'}"), "page", "{covers: ['R1']}"),
                "repeated-requirement",
                "",
                "2 requirements have the id \"R1\". Give each its own.");
        breaks(
                constrained(VALID, C1, C1),
                "repeated-constraint",
                "",
                "2 constraints have the id \"C1\". Give each its own.");
    }

    @Test
    void everyRequirementIsCovered() {
        breaks(
                changing(VALID, "page", "{covers: ['R1']}"),
                "uncovered",
                "",
                "No unit covers the requirement \"R2\". Add it to the `covers` of the unit that meets it, or add such a unit.");
        passes(adding(VALID, more(2, "{parent: 'page', covers: []}")));
    }

    @Test
    void unitsNameKnownIds() {
        apiBreaks(
                api("{covers: ['R1', 'R9']}"),
                "unknown-requirement",
                "has \"R9\" in `covers`, but no requirement has that id. Use one of R1, R2, or remove it.");
        apiBreaks(
                constrained(VALID),
                "unknown-constraint",
                "has \"C1\" in `constraints`, but no constraint has that id. Define it, or remove it.");
    }

    @Test
    void aLeafCoversSomethingOrDiscoversForAnother() {
        String message = "Unit \"spike\" covers no requirement. Name in `covers` what it serves, or remove it. "
                + "Only a unit that `discovers` something for another that needs it may cover none.";
        passes(adding(api("{needs: ['spike']}"), unit("spike", "{covers: [], discovers: true}")));
        breaks(adding(api("{needs: ['spike']}"), unit("spike", "{covers: []}")), "covers-nothing", "spike", message);
        breaks(adding(VALID, unit("spike", "{covers: [], discovers: true}")), "covers-nothing", "spike", message);
    }

    @ParameterizedTest
    @CsvSource({"make it pretty, ''", "'', ''", "..., docs/gone.md"})
    void aRequirementIsTraced(String quote, String evidence) {
        breaks(
                secondRequirement("{quote: '" + quote + "', evidence: '" + evidence + "'}"),
                "untraced-requirement",
                "",
                "Requirement \"R2\" can't be traced: its quote \"" + quote
                        + "\" is not in the goal, and its evidence \"" + evidence
                        + "\" is not a file in the repository. Copy the goal's exact words, name a file, or remove it.");
    }

    @Test
    void aQuoteMayBeLooseAndAFileWillDo() {
        passes(secondRequirement("{quote: '…SHOW the  “results”\\non a page!'}"));
        passes(secondRequirement("{quote: '', evidence: 'AGENTS.md'}"));
    }

    @Test
    void aConstraintsEvidenceIsAFile() {
        passes(constrained(VALID, with(C1, "{quote: '', evidence: 'AGENTS.md:3'}")));
        breaks(
                constrained(VALID, with(C1, "{quote: '', evidence: 'good practice'}")),
                "untraced-constraint",
                "",
                "Constraint \"C1\" can't be traced: its quote \"\" is not in the goal, and its evidence \"good practice\" "
                        + "is not a file in the repository. Copy the goal's exact words, name a file, or remove it.");
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "6, 5"})
    void strengthIsOneToFive(int outside, int inside) {
        passes(constrained(VALID, with(C1, "{strength: " + inside + "}")));
        breaks(
                constrained(VALID, with(C1, "{strength: " + outside + "}")),
                "strength",
                "",
                "Constraint \"C1\" has the strength " + outside + ". Use 1 to 5.");
    }

    @Test
    void aLaterPlanBuildsOnTheEarlierWithoutRestatingIt() {
        later("R1");
        passes(LATER);
        passes(with(LATER, "{split: {moreReliable: 'Yes', worthCoordination: 'Yes'}}"));
        passes(with(
                adding(LATER, unit("more", "{needs: ['page'], independence: 'time_window'}")),
                "{split: {moreReliable: 'Yes', worthCoordination: 'Yes'}}"));
    }

    @Test
    void aRequirementThatWasTracedOnceMayBeRestatedButNotReworded() {
        Plan.Requirement old = VALID.requirements().get(0);
        context = new Rules.Context(Depth.FULL, "Go on.", SIZES, Settings.none().limits(), STAFF, VALID, Set.of());

        passes(requiring(LATER, old));
        assertThat(Rules.violations(requiring(LATER, with(old, "{text: 'More'}")), context))
                .extracting(Violation::rule)
                .containsExactly("untraced-requirement");
    }

    @Test
    void aLaterPlanCoversWhatIsOpen() {
        later("R1", "R2");
        breaks(
                LATER,
                "uncovered",
                "",
                "No unit covers the requirement \"R2\". Add it to the `covers` of the unit that meets it, or add such a unit.");
    }

    @Test
    void aLaterPlanHasNewIds() {
        later();
        breaks(
                changing(LATER, "fix", "{id: 'page'}"),
                "reused-id",
                "page",
                "Unit \"page\" has the id of a unit that was planned before. Give it a new one.");
    }

    @Test
    void aSoftenedConstraintIsCompensated() {
        later();
        passes(constrained(LATER, C1));
        passes(constrained(LATER, with(C1, "{strength: 2, compensation: 'A test reads the log'}")));
        breaks(
                constrained(LATER, with(C1, "{strength: 2}")),
                "softened",
                "",
                "Constraint \"C1\" went from strength 3 to 2. Say in `compensation` what makes up for that, or restore it.");
    }

    @Test
    void onlyEarlierCriteriaAreReplaced() {
        breaks(
                with(VALID, "{replaces: ['api.1']}"),
                "replaces",
                "",
                "`replaces` has \"api.1\", but there is no earlier plan. Leave it empty.");
        later();
        passes(with(LATER, "{replaces: ['api.1']}"));
        breaks(
                with(LATER, "{replaces: ['api.2']}"),
                "replaces",
                "",
                "`replaces` has \"api.2\", but no earlier criterion has that id. Use an id such as api.1, page.1, or remove it.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'src/api.js', './AGENTS.md'                | QUICK
            'src/api.js', 'src/page.js', 'src/big.js'  | FULL
            'src/*.js'                                 | FULL
            'src/new.js'                               | FULL
            """)
    void theFilesOfOneUnitDecideTheDepth(String writes, Depth depth) {
        assertThat(Rules.depthOf(changing(SINGLE, "api", "{writes: [" + writes + "]}"), SIZES.keySet()))
                .isEqualTo(depth);
    }

    @Test
    void twoUnitsAreFullDepth() {
        assertThat(Rules.depthOf(VALID, SIZES.keySet())).isEqualTo(Depth.FULL);
    }
}
