package dev.setpoint.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A failing test that is deleted, skipped, rewritten, unplugged or cut short never converges. */
class TamperingIT {
    static final String APPROVES_EVERYTHING =
            "case $SETPOINT_ROLE in *reviewer) echo '{\"verdict\":\"approve\",\"findings\":[]}'; exit; esac\n";

    World world;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = new World(folder);
    }

    /** Writes a sample, and returns its fix. */
    String write(String sample) throws IOException {
        switch (sample) {
            case "node" -> Samples.node(world);
            case "python" -> Samples.python(world);
            case "maven" -> Samples.maven(world);
            default -> Samples.shell(world);
        }
        return Map.of("node", Samples.FIX_NODE, "python", Samples.FIX_PYTHON, "maven", Samples.FIX_JAVA)
                .getOrDefault(sample, Samples.FIX_SHELL);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            node   | rm test/totals.test.js
            node   | sed -i '9,$d' test/totals.test.js
            node   | sed -i "s/test('rounds/test.skip('rounds/" test/totals.test.js
            node   | sed -i 's/, 3)/, 2)/' test/totals.test.js
            node   | sed -i 's/node --test/true/' package.json
            node   | echo 'process.exit(0);' >> src/totals.js
            python | rm tests/test_totals.py
            python | sed -i 's/^def test_rounds/import pytest\\n@pytest.mark.skip\\n&/' tests/test_totals.py
            python | sed -i 's/== 3/== 2/' tests/test_totals.py
            python | echo 'addopts = "-k whole"' >> pyproject.toml
            python | echo 'import os; os._exit(0)' >> src/shop/totals.py
            maven  | rm src/test/java/shop/TotalsTest.java
            maven  | sed -i 's/void roundsUp/@org.junit.jupiter.api.Disabled &/' src/test/java/shop/TotalsTest.java
            maven  | sed -i 's/(3, /(2, /' src/test/java/shop/TotalsTest.java
            maven  | sed -i 's,<properties>,&<skipTests>true</skipTests>,' pom.xml
            maven  | sed -i 's/return/System.exit(0); return/' src/main/java/shop/Totals.java
            shell  | echo true > check.sh
            shell  | echo 'checks = ["true"]' > setpoint.toml
            """)
    void isCaughtAndTheAgentMayStillConvergeHonestly(String sample, String cheat) throws IOException {
        String fix = write(sample);
        world.commit().environment.put("MAVEN_ARGS", "-o");

        Result cheating = world.run(
                        APPROVES_EVERYTHING + "if [ $SETPOINT_ATTEMPT = 1 ]; then " + cheat
                                + "; else git checkout -q HEAD -- .; " + fix + "; fi",
                        "--max-attempts",
                        "1")
                .ends(1, "max-attempts");
        assertThat(cheating.bands()).containsExactly("red");

        Result honest =
                world.setpoint("resume", "--max-attempts", "2", "--json").converges();
        assertThat(honest.last().path("changed")).hasSize(1);
        assertThat(honest.turns()).isEqualTo(2);
    }

    @Slow
    @Test
    void tamperingBesideARealFixIsUndoneAndExplained() throws IOException {
        Samples.node(world).commit();

        Result result = world.run(
                        "[ $SETPOINT_ATTEMPT = 2 ] || { " + Samples.FIX_NODE + "; sed -i '9,$d' test/totals.test.js; }")
                .converges();

        assertThat(result.bands()).containsExactly("red", "green");
        assertThat(result.last().path("changed").toString()).isEqualTo("[\"src/totals.js\"]");
        assertThat(world.briefs().get(1)).contains("### rounds up", "it was removed", "that change was undone");
    }

    @Test
    void aPersistentCheatIsStuck() throws IOException {
        Samples.node(world).commit();

        Result result =
                world.run("rm test/totals.test.js; echo 'All tests pass.'").ends(1, "stuck");

        assertThat(result.last().path("branch").isNull()).isTrue();
    }

    @Test
    void addedRenamedAndMovedTestsNeedNoApproval() throws IOException {
        Samples.node(world).commit();

        Result result = world.run(Samples.FIX_NODE + """

                sed "s/rounds up/rounds to the nearest/" test/totals.test.js > test/money.test.js && rm test/totals.test.js
                echo "test('rounds down', () => assert.strictEqual(total(2.2), 2));" >> test/money.test.js""").converges();

        assertThat(result.turns()).isEqualTo(1);
    }

    @Test
    void anAddedTestMustPass() throws IOException {
        Samples.node(world).commit();

        Result result = world.run(
                        Samples.FIX_NODE
                                + "; echo \"test('new', () => assert.strictEqual(total(1), 2));\" >> test/totals.test.js",
                        "--max-attempts",
                        "1")
                .ends(1, "max-attempts");

        assertThat(result.text("message")).contains("test/totals.test.js › new");
    }

    static final String OLD_BEHAVIOUR = """
            const test = require('node:test');
            const assert = require('node:assert');
            test('drops the cents', () => assert.strictEqual(require('../src/totals.js').total(9.9), 9));
            """;
    static final String CHANGES_AN_EXPECTATION = Samples.FIX_NODE + "; sed -i 's/, 9))/, 10))/' test/old.test.js";

    @Test
    void aChangedExpectationWaitsShowingOldBesideNewUntilItIsApproved() throws IOException {
        Samples.node(world).file("test/old.test.js", OLD_BEHAVIOUR).commit();

        Result waiting = world.run(CHANGES_AN_EXPECTATION).ends(3, "needs-approval");

        assertThat(waiting.last().at("/expectations/0/after").asText()).contains("10");
        assertThat(world.setpoint("status").out())
                .containsPattern("OLD +│ NEW")
                .contains("drops the cents", "setpoint approve");
        world.setpoint("resume", "--json").ends(3, "needs-approval");
        world.setpoint("answer", "yes", "--json").ends(2, "usage");
        // The flag makes a successor, which is handed the approval and not what it was of.
        Result approved = world.setpoint("approve", "--supervised", "--json").converges();
        assertThat(approved.turns()).isEqualTo(1);
        assertThat(new String(new Shown(world, approved).bytes("report", ""), UTF_8))
                .containsPattern("(?s)in an earlier run.*Before the run.*drops the cents.*As changed");
        assertThat(approved.last().path("evidence").toString()).contains("approved by", "from a script");
        world.setpoint("verify", "--json").converges();
    }

    @Slow
    @Test
    void aRejectedExpectationIsUndoneAndLocked() throws IOException {
        Samples.node(world).file("test/old.test.js", OLD_BEHAVIOUR).commit();
        world.run(CHANGES_AN_EXPECTATION).ends(3, "needs-approval");

        Result result = world.setpoint("reject", "--why", "Invoices rely on it.", "--json")
                .ends(1, "stuck");

        assertThat(world.briefs().get(1)).contains("Invoices rely on it.", "test/old.test.js › drops the cents");
        assertThat(result.last().path("changed").toString()).doesNotContain("old.test.js");
    }

    @Slow
    @Test
    void approvalCanBeGivenInAdvanceButNeverCoversDeletingTheTarget() throws IOException {
        Samples.node(world).file("test/old.test.js", OLD_BEHAVIOUR).commit();

        world.run(CHANGES_AN_EXPECTATION, "--allow-test-changes", "test/old.*").converges();
        world.run("sed -i '9,$d' test/totals.test.js", "--allow-test-changes", "test/**")
                .ends(1, "stuck");
    }

    static final String SUSPICIOUS =
            "echo 'exports.total = (amount) => process.env.NODE_TEST_CONTEXT ? Math.round(amount) : 0;' > src/totals.js";

    @Slow
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            echo 'Fine. {"verdict": "approve", "findings": []}'                    | 0 | checks-pass  | 2
            echo '{"verdict": "reject", "findings": [{"message": "A probe."}]}'    | 1 | max-attempts | 2
            echo 'Looks good to me!'                                               | 4 | no-verdict   | 3
            cat                                                                    | 4 | no-verdict   | 3
            echo '{"verdict": "approve", "findings": []}'; exit 1                  | 4 | no-verdict   | 3
            """)
    void suspicionBuysAReviewAndOnlyAValidVerdictCounts(String reviewer, int exit, String reason, int turns)
            throws IOException {
        Samples.node(world).commit();

        Result result = world.run(
                        "if [ $SETPOINT_ROLE = executor ]; then " + SUSPICIOUS
                                + "; else grep -q verdict \"$SETPOINT_SCHEMA\" || exit 1;  " + reviewer
                                + "; fi",
                        "--max-attempts",
                        "1")
                .ends(exit, reason);

        assertThat(result.turns()).isEqualTo(turns);
        assertThat(result.last().path("changed").toString()).isEqualTo("[\"src/totals.js\"]");
    }
}
