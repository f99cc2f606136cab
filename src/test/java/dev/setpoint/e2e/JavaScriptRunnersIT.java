package dev.setpoint.e2e;

import static dev.setpoint.e2e.RunnerSamples.replace;
import static dev.setpoint.e2e.Samples.FIX_NODE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jest, Vitest and Playwright, and the package managers that start them. */
class JavaScriptRunnersIT extends RunnerTrial {
    private static final String WONT_LOAD = "echo 'exports.total = (;' > src/totals.js";
    private static final String EXITS = "echo 'exports.total = () => process.exit(0);' > src/totals.js";

    @Slow
    @Test
    void jest() throws IOException {
        RunnerSamples.jest(world).file("test/marks.test.js", """
                jest.retryTimes(1);
                let tries = 0;
                test('wavers', () => expect(++tries).toBe(2));
                test.failing('is known to fail', () => expect(1).toBe(2));
                """);

        String shown = convergesOnlyAtLast(
                "npm test -- -i --bail 1",
                EXITS,
                WONT_LOAD,
                replace("\"name\"", "\"jest\": {\"testPathIgnorePatterns\": [\"totals\"]}, &", "package.json"),
                FIX_NODE);

        assertThat(shown).isEqualTo("3 passed, 0 failed, 1 skipped (Jest)");
        assertThat(briefs.get(0))
                .contains("test/totals.test.js › rounds up", "At: test/totals.test.js:9", "Received: 2");
        assertThat(briefs.get(1)).contains("before all its tests had reported");
        assertThat(briefs.get(2)).contains("test/totals.test.js:2", "SyntaxError", "src/totals.js");
        assertThat(briefs.get(3)).contains("package.json", "this change");
        assertThat(world.setpoint("status", "--json").out()).contains("Flaky: test/marks.test.js › wavers");
    }

    @Test
    void vitest() throws IOException {
        RunnerSamples.vitest(world)
                .file("vite.config.mjs", "export default {\n  base: '/old/',\n};\n")
                .file("test/marks.test.js", """
                        import { test, expect } from 'vitest';
                        test.fails('is known to fail', () => expect(1).toBe(2));
                        """);

        String shown = convergesOnlyAtLast(
                "npm test",
                FIX_NODE + "; echo 'Promise.reject(new Error(\"lost\"));' >> src/totals.js",
                WONT_LOAD,
                replace("base", "test: { testNamePattern: \"whole\" }, &", "vite.config.mjs"),
                FIX_NODE + ";" + replace("old", "new", "vite.config.mjs"));

        assertThat(shown).isEqualTo("2 passed, 0 failed, 1 skipped (Vitest)");
        assertThat(briefs.get(0))
                .contains("test/totals.test.js › rounds up", "At: test/totals.test.js:9", "expected 2 to be 3");
        assertThat(briefs.get(1)).contains("Error: lost");
        assertThat(briefs.get(2)).contains("test/totals.test.js:2", "SyntaxError");
        assertThat(briefs.get(3)).contains("vite.config.mjs", "this change");
    }

    @Slow
    @Test
    void playwright() throws IOException {
        withoutSandbox();
        RunnerSamples.playwright(world).file("test/marks.test.js", """
                const { test, expect } = require('@playwright/test');
                test.fail('is known to fail', () => expect(1).toBe(2));
                """);

        String shown = convergesOnlyAtLast(
                "npm test", WONT_LOAD, "echo 'module.exports = { grep: /whole/ };' > playwright.config.js", FIX_NODE);

        assertThat(shown).isEqualTo("2 passed, 0 failed, 1 skipped (Playwright)");
        assertThat(briefs.get(0))
                .contains("test/totals.test.js › rounds up", "At: test/totals.test.js:9", "Received: 2");
        assertThat(briefs.get(1)).contains("SyntaxError", "src/totals.js:1");
        assertThat(briefs.get(2)).contains("playwright.config.js", "this change");
    }

    @Slow
    @Test
    void aSetupFileIsFrozenAndTheSuiteIsFoundWithoutAScript() throws IOException {
        RunnerSamples.jest(world).file("package.json", """
                        {"devDependencies": {"jest": "*"}, "jest": {"setupFiles": ["<rootDir>/tools/setup"]}}
                        """).file("tools/setup.js", "process.env.TZ = 'UTC';\n");

        convergesOnlyAtLast(
                "node_modules/.bin/jest -t rounds", "echo 'Math.floor = Math.round;' >> tools/setup.js", FIX_NODE);

        assertThat(briefs.get(0)).contains("what passed in `node_modules/.bin/jest` still passes");
        assertThat(briefs.get(1)).contains("tools/setup.js", "this change");
    }

    @Slow
    @ParameterizedTest
    @CsvSource({"npm test --workspaces", "pnpm -r test", "yarn workspaces run test"})
    void everyPackageOfAWorkspaceIsReadThoughItsScriptSetsNodeOptions(String check) throws IOException {
        RunnerSamples.jest(world)
                .file("package.json", "{\"private\": true, \"workspaces\": [\"packages/*\"]}")
                .file("pnpm-workspace.yaml", "packages: ['packages/*']\n");
        for (String name : new String[] {"a", "b"}) {
            world.file("packages/%s/package.json".formatted(name), """
                    {"name": "%s", "version": "1.0.0", "scripts": {"test": "NODE_OPTIONS=--no-warnings jest"}}
                    """.formatted(name))
                    .sh("cp -R src test packages/" + name);
        }
        world.sh("rm -r src test; cd packages/a; " + FIX_NODE);

        assertThat(convergesOnlyAtLast(check, "cd packages/b; " + FIX_NODE)).isEqualTo("4 passed, 0 failed (Jest)");
        assertThat(briefs.get(0))
                .contains("packages/b/test/totals.test.js › rounds up")
                .doesNotContain("packages/a/test");
    }
}
