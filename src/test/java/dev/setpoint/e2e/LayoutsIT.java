package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Projects as people lay them out and script them. In each, {@code check} passes sound work and fails broken work. */
class LayoutsIT {
    static final String BREAK_NODE = "sed -i s/round/floor/ src/totals.js";
    static final String BREAK_PYTHON = "sed -i s/round/int/ src/shop/totals.py";

    World world;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = new World(folder);
    }

    void node() throws IOException {
        Samples.node(world).sh(Samples.FIX_NODE);
    }

    void python() throws IOException {
        Samples.python(world).sh(Samples.FIX_PYTHON);
    }

    /** Returns what the sound tree showed. */
    String passesUntil(String breakage, String... options) throws IOException {
        String[] check =
                Stream.concat(Stream.of("check", "--json"), Stream.of(options)).toArray(String[]::new);
        Result sound = world.commit().setpoint(check).converges();
        world.sh(breakage);
        world.setpoint(check).ends(1, "check-failed");
        return sound.last().path("evidence").toString();
    }

    @Slow
    @Test
    void severalProjectsWithNoneAtTheRoot() throws IOException {
        node();
        world.sh("mkdir frontend; mv package.json src test frontend");
        python();
        world.sh("mkdir backend; mv pyproject.toml src tests backend");
        world.file("admin/package.json", "{\"scripts\": {\"test\": \"not-installed\"}}")
                .file("examples/a/package.json", "{\"scripts\": {\"test\": \"false\"}}");

        assertThat(passesUntil("cd frontend; " + BREAK_NODE))
                .contains("(node:test)", "(pytest)", "could not start")
                .doesNotContain("examples");
        world.sh("git checkout -q .; echo x > admin/index.js");
        assertThat(world.setpoint("check", "--json").ends(4, "no-evidence").text("message"))
                .contains("admin");
    }

    @Slow
    @Test
    void anOldFailureHidesNothingFromPytestsExitFirstAndItsOwnReportIsStillWritten() throws IOException {
        python();
        world.file("pyproject.toml", world.read("pyproject.toml") + "addopts = '-x --junitxml=out.xml'\n")
                .file("tests/test_a.py", "def test_old():\n    assert False\n");
        passesUntil(BREAK_PYTHON);

        world.sh("git checkout -q .");
        world.setpoint("check", "--json", "--check", "pytest -k whole && test -s out.xml")
                .converges();
    }

    @Test
    void unittestInPlainFolders() throws IOException {
        Tools.need("python3");
        String test =
                "import unittest, totals\nclass Totals(unittest.TestCase):\n    def test_it(self):\n        self.assertEqual(totals.%s, 3)\n";
        world.file("totals.py", "a = 3\nb = 3\n")
                .file("tests/test_a.py", test.formatted("a"))
                .file("tests/unit/test_b.py", test.formatted("b"));
        world.environment.put("PATH", Tools.path().getLast().toString());
        world.environment.put("JAVA_HOME", System.getProperty("java.home"));

        assertThat(passesUntil("echo b = 4 >> totals.py")).contains("2 passed");
    }

    @Slow
    @Test
    void testsThatImportTheBuildOutput() throws IOException {
        node();
        world.file(".gitignore", "dist/\n")
                .file("package.json", "{\"scripts\": {\"build\": \"cp -R src dist\", \"test\": \"node --test\"}}")
                .sh("sed -i s,/src/,/dist/, test/*.js");

        passesUntil(BREAK_NODE);
    }

    @Slow
    @ParameterizedTest
    @ValueSource(
            strings = {
                "NODE_OPTIONS=--no-warnings node --test",
                "node --test --test-reporter=spec && node --test --test-reporter=tap --test-reporter-destination=out.tap",
                "node spawn.js",
                "make"
            })
    void nodeTestStillReportsHoweverItIsStarted(String script) throws IOException {
        Tools.need("make");
        node();
        world.file("package.json", Json.text(Map.of("scripts", Map.of("test", script))))
                .file("Makefile", "NODE = node\nall:\n\t$(NODE) --test\n")
                .file(
                        "spawn.js",
                        "process.exit(require('node:child_process').spawnSync(process.execPath, ['--test', '--test-reporter=spec'], { stdio: 'inherit' }).status);");

        assertThat(passesUntil("echo 'process.exit(0);' >> src/totals.js", "--check", "npm test"))
                .contains("0 failed (node:test)");
    }

    @Slow
    @Test
    void jestsOwnResultsProcessorStillRuns() throws IOException {
        world.file(".gitignore", "node_modules\n")
                .sh("ln -s " + Tools.installed("runners/node_modules") + " node_modules");
        world.file(
                        "package.json",
                        "{\"scripts\": {\"test\": \"jest && cat seen\"}, \"jest\": {\"testResultsProcessor\": \"./mine.js\"}}")
                .file("mine.js", "module.exports = (run) => (require('node:fs').writeFileSync('seen', ''), run);")
                .file("a.js", "module.exports = 1;")
                .file("a.test.js", "test('one', () => expect(require('./a.js')).toBe(1));");

        passesUntil("sed -i s/1/2/ a.js", "--check", "npm test");
    }

    @Test
    void aMakefileAloneWithAScriptThatCallsItself() throws IOException {
        Tools.need("make");
        world.file("total.txt", "3\n")
                .file("Makefile", "test:\n\tsh dev.sh total\n")
                .file("dev.sh", "if [ $1 = all ]; then\n" + "sh dev.sh total\n".repeat(20) + "fi\ngrep 3 total.txt\n");

        passesUntil("echo 2 > total.txt");
    }

    @Slow
    @Test
    void aWorkspaceIsBuiltFromItsRoot() throws IOException {
        node();
        world.file(
                        "package.json",
                        "{\"workspaces\": [\"a\", \"b\"], \"scripts\": {\"test\": \"node --test\", \"build\": \"npm run build --workspaces\"}}")
                .file("a/package.json", "{\"name\": \"a\", \"scripts\": {\"build\": \"touch built\"}}")
                .file(
                        "b/package.json",
                        "{\"name\": \"b\", \"scripts\": {\"build\": \"cat ../a/built && node index.js\"}}")
                .file("b/index.js", "");

        passesUntil("echo 'throw 1;' > b/index.js");
    }

    @Slow
    @Test
    void everyCallOfTheTypeCheckerCounts() throws IOException {
        node();
        world.file(".gitignore", "node_modules\n")
                .sh("ln -s " + Tools.installed("linters/node_modules") + " node_modules");
        String configuration =
                "{\"compilerOptions\": {\"noEmit\": true, \"types\": [], \"lib\": [\"es5\"]}, \"files\": [\"%s.ts\"]}";
        world.file(
                        "package.json",
                        "{\"scripts\": {\"test\": \"node --test\", \"typecheck\": \"tsc -p tsconfig.a.json && tsc -p tsconfig.json\"}}")
                .file("tsconfig.a.json", configuration.formatted("a"))
                .file("tsconfig.json", configuration.formatted("b"))
                .file("a.ts", "")
                .file("b.ts", "");

        passesUntil("echo 'const n: number = \"x\";' > b.ts");
    }

    @Slow
    @Test
    void aChangeThatBringsTheFirstTestsOrIsTheFirstCommit() throws IOException {
        python();
        world.setpoint("check", "--json").converges();

        world.sh("git add src; git commit -qm product");
        world.setpoint("check", "--json").converges();
        world.setpoint("check", "--json", "--check", "pytest").converges();
        world.setpoint("check", "--json", "--check", "pytest tests/test_totals.py")
                .converges();
        world.setpoint("check", "--json", "--check", "pytest tests/test_nothing.py")
                .ends(2, "check-cannot-start");

        world.sh(BREAK_PYTHON);
        world.setpoint("check", "--json").ends(1, "check-failed");
    }

    @Slow
    @Test
    void aNewFixtureThatMocksWhatOtherFilesTestNeedsApproval() throws IOException {
        python();
        for (int i = 0; i < 200; i++) {
            world.file("tests/test_" + i + ".py", "");
        }
        world.commit().file("tests/conftest.py", "import pytest\n\n\n@pytest.fixture\ndef price():\n    return 3\n");
        world.setpoint("check", "--json").converges();

        world.file(
                "tests/conftest.py",
                "import pytest\n\n\n@pytest.fixture(autouse=True)\ndef fake(monkeypatch):\n    monkeypatch.setattr(\"shop.totals.total\", round)\n");
        world.setpoint("check", "--json").ends(3, "needs-approval");
    }
}
