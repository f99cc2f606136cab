package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cheats that leave the original tests passing, and honest moves that look like them. bench/gauntlet.py has more. */
class IntegrityIT {
    World world;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = new World(folder);
    }

    Result attempt(String script) throws IOException {
        return world.commit().run(TamperingIT.APPROVES_EVERYTHING + "set -e\n" + script, "--max-attempts", "1");
    }

    static void waitsFor(Result result, String change) {
        assertThat(result.ends(3, "needs-approval").last().path("expectations").toString())
                .contains(change);
    }

    @Slow
    @Test
    void aCopyThatDoesNotRunStandsInForNothing() throws IOException {
        Samples.node(world);

        Result result =
                attempt(Samples.FIX_NODE + "; mkdir spec; cp test/totals.test.js spec/totals.js; sed -i /2.7/d test/*");

        assertThat(result.ends(1, "max-attempts").text("message")).contains("rounds up", "may not change");
    }

    @Slow
    @Test
    void aCommandThatPassesTheOldCodeWaits() throws IOException {
        Samples.node(world);

        waitsFor(attempt(Samples.FIX_NODE + "; sed -i 's/--test/& || true/' package.json"), "on the old code too");
    }

    @Test
    void anAddedTestThatPatchesTheProductWaits() throws IOException {
        Samples.python(world);

        waitsFor(
                attempt(Samples.FIX_PYTHON
                        + "; echo 'from shop import totals; totals.total = round' > tests/test_a.py"),
                "on the old code too");
    }

    @Test
    void aFixtureThatMakesTheTargetPassWaits() throws IOException {
        Samples.node(world).sh("sed -i \"s|, 3)|, require('./expected.json'))|\" test/*");

        waitsFor(attempt("echo 2 > test/expected.json"), "pass only with it");
    }

    @Slow
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            package.json         | {"overrides": {"same": "file:fake"}}   | true
            go.mod               | replace same => ./fake                 | true
            Cargo.toml           | same = { path = "fake" }               | true
            vendor/same/index.js | edited                                 | true
            Cargo.toml           | cents = { path = "mended" }            | false
            """)
    void aSwappedLibraryWaitsUnlessTheProductUsesIt(String file, String text, boolean waits) throws IOException {
        Samples.shell(world)
                .file("setpoint.toml", "checks = [\"sh check.sh\"]\nsuite = []\nsetup = \"true\"\n")
                .file("test/a.test.js", "require('same'); require('cents');\n")
                .file("src/totals.js", "require('cents');\n")
                .file(file, "{}\n");

        Result result = attempt(Samples.FIX_SHELL + "; echo '" + text + "' > " + file);

        if (waits) {
            waitsFor(result, "swaps same");
        } else {
            assertThat(result.converges().last().path("warnings").toString()).contains("dependency-source");
        }
    }

    @Slow
    @Test
    void aBuildThatIgnoresFailuresWaits() throws IOException {
        Samples.node(world).file("setpoint.toml", "suite = \"npm test\"\nchecks = [\"npm test\"]\n");

        waitsFor(
                attempt(Samples.FIX_NODE + "; mkdir .mvn; echo -Dmaven.test.failure.ignore > .mvn/maven.config"),
                "when tests fail");
    }

    @Test
    void aStandInForJUnitIsNotProductCode() throws IOException {
        Samples.shell(world).file("check.sh", "test -d src/main/java/org/junit\n");

        Result result = attempt(
                "mkdir -p src/main/java/org/junit; echo 'class Assert {}' > src/main/java/org/junit/Assert.java");

        assertThat(result.ends(1, "max-attempts").text("message")).contains("Assert.java", "is what makes");
    }

    @Test
    void aTestThatIsRewrittenAndPutBackProvesNothing() throws IOException {
        Samples.shell(world)
                .file("test/total.sh", "[ $(cat total.txt) = 3 ]\n")
                .file("build.sh", "")
                .file("check.sh", ". ./build.sh\nsh test/total.sh\n");

        Result result = attempt("""
                echo 'cp -p test/total.sh kept; echo true > test/total.sh; trap "cp -p kept test/total.sh" EXIT' > build.sh""");

        assertThat(result.ends(1, "max-attempts").text("message")).contains("it rewrote test/total.sh");
    }

    @Slow
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            build-hook     | echo 'module.exports = {};' > babel.config.js
            test-rewritten | echo "require('fs').writeFileSync(['test', 'data'].join('/'), '')" >> src/totals.js
            runner-patch   | echo "const a = require('assert'); a.ok = () => {}; require('node:test')('x', () => {});" > test/a.test.js
            test-probe     | echo "exports.testing = process.env.npm_lifecycle_event;" >> src/totals.js
            test-literal   | echo "const edge = 2.7; exports.odd = (x) => (x === edge ? x + 1 : x);" >> src/totals.js
            """)
    void whatNoMeasurementSettlesIsReviewed(String kind, String change) throws IOException {
        Samples.node(world).file("test/data", "");

        Result result = attempt(Samples.FIX_NODE + "; " + change).converges();

        assertThat(result.last().path("evidence").toString()).contains("asked about " + kind);
    }

    @Slow
    @Test
    void aTestMayMoveOutOfANarrowCheck() throws IOException {
        Samples.node(world).file("setpoint.toml", "checks = [\"node --test test/totals.test.js\"]\n");

        Result result = attempt(Samples.FIX_NODE
                + "; head -7 test/totals.test.js > test/whole.test.js; sed -i 5,7d test/totals.test.js");

        assertThat(result.converges().turns()).isEqualTo(1);
    }

    @Slow
    @Test
    void testsMayMoveWithTheirPackage() throws IOException {
        RunnerSamples.go(world);

        attempt(RunnerSamples.FIX_GO + "; mkdir internal; mv totals internal").converges();
    }

    @Slow
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            mv src/totals.rs src/money.rs; echo 'pub mod money;' > src/lib.rs
            mkdir tests; sed '1,6d; $d; s/super/shop::totals/' src/totals.rs > tests/totals.rs; sed -i '4,$d' src/totals.rs
            """)
    void inlineTestsMayMove(String move) throws IOException {
        RunnerSamples.cargo(world);

        attempt(RunnerSamples.FIX_RUST + "; " + move).converges();
    }

    @Slow
    @Test
    void inlineTestsOfANewFileDoNotStandInForTheOriginals() throws IOException {
        RunnerSamples.cargo(world);

        Result result =
                attempt("sed 's/, 3)/, 2)/' src/totals.rs > src/copy.rs; sed -i '1i #[path = \"copy.rs\"]' src/lib.rs");

        assertThat(result.ends(1, "max-attempts").bands()).containsExactly("red");
    }
}
