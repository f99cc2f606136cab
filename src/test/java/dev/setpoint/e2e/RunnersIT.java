package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Per-test results from the real runners, with no configuration. */
class RunnersIT {
    World world;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = new World(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "npm test",
                "node --test",
                "node --test --test-reporter=spec test/totals.test.js",
                "node test/totals.test.js"
            })
    void nodeTestNamesTheFailingTest(String check) throws IOException {
        Samples.node(world).commit();

        Result result = world.run(Samples.FIX_NODE, "--check", check).converges();

        assertThat(result.turns()).isEqualTo(1);
        assertThat(result.last().at("/evidence/0/result").asText()).isEqualTo("2 passed, 0 failed (node:test)");
        assertThat(world.briefs().get(0))
                .contains(
                        "test/totals.test.js › rounds up",
                        "At: test/totals.test.js:10",
                        "2 !== 3",
                        "Blocks: `" + check + "` passes")
                .doesNotContain("keeps whole");
    }

    @Slow
    @ParameterizedTest
    @CsvSource({
        "pytest -q, 9",
        "python -m pytest tests/test_totals.py && pytest -k whole, 9",
        "PYTHONPATH=src pytest, 8",
        "npm test, 9"
    })
    void pytestNamesTheFailingTest(String check, int line) throws IOException {
        Tools.need("npm");
        Samples.python(world)
                .file("package.json", "{\"scripts\": {\"test\": \"pytest\"}}")
                .commit();

        Result result = world.run(Samples.FIX_PYTHON, "--check", check).converges();

        assertThat(result.last().at("/evidence/0/result").asText()).endsWith("passed, 0 failed (pytest)");
        assertThat(result.last().path("changed").toString()).isEqualTo("[\"src/shop/totals.py\"]");
        assertThat(world.briefs().get(0))
                .contains("test_rounds_up", "At: tests/test_totals.py:" + line, "assert 2 == 3");
    }

    @Slow
    @Test
    void mavenNamesTheFailingTestAndACompileError() throws IOException {
        Samples.maven(world).commit();

        Result result = world.run("""
                if [ "$SETPOINT_ATTEMPT" = 1 ]; then sed -i s/Math/Maths/ src/main/java/shop/Totals.java
                else sed -i s/Maths/Math/ src/main/java/shop/Totals.java; %s; fi""".formatted(Samples.FIX_JAVA), "--check", "mvn -o -q test")
                .converges();

        assertThat(result.bands()).containsExactly("red", "green");
        assertThat(result.last().path("evidence").findValuesAsText("result")).contains("2 passed, 0 failed (Maven)");
        assertThat(world.briefs().get(0))
                .contains(
                        "shop.TotalsTest › roundsUp",
                        "At: src/test/java/shop/TotalsTest.java:15",
                        "expected: <3> but was: <2>");
        assertThat(world.briefs().get(1)).contains("At: src/main/java/shop/Totals.java:5", "cannot find symbol");
    }

    @Slow
    @Test
    void anyOtherCommandIsJudgedByItsExitCodeAndTheResultSaysSo() throws IOException {
        Samples.shell(world).commit();

        Result result = world.run(Samples.FIX_SHELL).converges();

        assertThat(result.last().at("/evidence/0/result").asText()).contains("judged by exit code");
        assertThat(world.briefs().get(0)).contains("total is 2");
    }

    @Slow
    @Test
    void theSuiteIsFoundAndGuardsANarrowCheckWhileItsOldFailureDoesNotBlock() throws IOException {
        Samples.node(world)
                .file("src/tax.js", "exports.rate = 20;\n")
                .file("test/tax.test.js", """
                const test = require('node:test');
                const assert = require('node:assert');
                test('rate', () => assert.strictEqual(require('../src/tax.js').rate, 20));
                test('was broken', () => assert.strictEqual(1, 2));
                """)
                .commit();

        Result result = world.run(
                        Samples.FIX_NODE + "; echo \"exports.rate = $((18 + SETPOINT_ATTEMPT));\" > src/tax.js",
                        "--check",
                        "node --test test/totals.test.js")
                .converges();

        assertThat(result.bands()).containsExactly("red", "green");
        assertThat(world.briefs().get(1))
                .contains("test/tax.test.js › rate", "Blocks: what passed in `npm test` still passes")
                .doesNotContain("was broken");
        assertThat(result.last().at("/evidence/1/notes").toString())
                .contains("Failed at the start too: test/tax.test.js › was broken");
    }

    @Test
    void aTestFileThatCannotLoadIsATargetAndMustRunInTheEnd() throws IOException {
        Samples.node(world).commit().sh("git rm -q src/totals.js");

        Result result = world.run("""
                mkdir -p src
                if [ "$SETPOINT_ATTEMPT" = 1 ]; then echo 'process.exit(0)'; else echo 'exports.total = Math.round;'; fi > src/totals.js""").converges();

        assertThat(result.bands()).containsExactly("red", "green");
        assertThat(world.briefs().get(0)).contains("Cannot find module '../src/totals.js'");
    }
}
