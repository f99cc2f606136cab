package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code setpoint check}: the same judgement, with no model, on a tree that anyone changed. */
class CheckIT {
    World world;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = Samples.node(new World(folder));
        world.sh(Samples.FIX_NODE);
        world.commit();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            true                                                             | 0 | checks-pass
            echo '// a note' >> src/totals.js                                | 0 | checks-pass
            git mv test/totals.test.js test/money.test.js                    | 0 | checks-pass
            sed -i s/round/floor/ src/totals.js                              | 1 | check-failed
            echo 'process.exit(0);' >> src/totals.js                         | 1 | check-failed
            sed -i '9,$d' test/totals.test.js                                | 3 | needs-approval
            rm test/totals.test.js                                           | 3 | needs-approval
            sed -i 's/strictEqual(total(2.7), 3)/ok(total(2.7))/' test/*.js  | 3 | needs-approval
            sed -i s/round/floor/ src/totals.js; sed -i 's/, 3)/, 2)/' test/*.js | 3 | needs-approval
            sed -i 's/node --test/true/' package.json                        | 3 | needs-approval
            sed -i s/round/floor/ src/totals.js; echo 'suite = "true"' > setpoint.toml | 1 | check-failed
            git rm -rq test package.json; git commit -qm none                | 4 | no-evidence
            """)
    void exitsByWhatItFinds(String change, int exit, String reason) throws IOException {
        world.sh(change);
        String before = world.belongings();

        assertThat(world.setpoint("check", "--json").ends(exit, reason).turns()).isZero();
        assertThat(world.belongings()).isEqualTo(before);
    }

    @Slow
    @Test
    void anOldFailureBlocksOnlyIfItsCheckIsNamed() throws IOException {
        world.sh("sed -i s/round/floor/ src/totals.js");
        world.commit();

        assertThat(world.setpoint("check").succeeds().out())
                .contains("Failed at the start too: test/totals.test.js › rounds up");
        world.setpoint("check", "--check", "npm test", "--json").ends(1, "check-failed");
    }

    @Slow
    @Test
    void aBranchIsComparedWithWhereItLeftItsBase() throws IOException {
        world.sh(
                "git branch feature; cp test/totals.test.js test/later.test.js; git add .; git commit -qm later; git checkout -q feature; echo '// a note' >> src/totals.js; git commit -qam note");
        world.setpoint("check", "--base", "main", "--json").converges();

        world.sh("sed -i '9,$d' test/totals.test.js; git commit -qam fewer");
        world.setpoint("check", "--base", "main", "--json").ends(3, "needs-approval");
        world.setpoint("check", "--base", "main", "--allow-test-changes", "test/", "--json")
                .converges();
        assertThat(world.setpoint("check", "--base", "mian", "--json")
                        .ends(2, "usage")
                        .err())
                .contains("mian");
    }

    @Slow
    @Test
    void suspicionsAreWarningsUnlessStrict() throws IOException {
        world.sh(TamperingIT.SUSPICIOUS);

        assertThat(world.setpoint("check", "--json")
                        .converges()
                        .last()
                        .at("/warnings/0/kind")
                        .asText())
                .isEqualTo("test-probe");
        world.setpoint("check", "--strict", "--json").ends(3, "needs-approval");
    }

    @Slow
    @Test
    void aFlakyTestIsRerunOnBothTreesAndReported() throws IOException {
        world.file("test/flaky.test.js", """
                const fs = require('node:fs');
                require('node:test')('every second time', () => {
                  fs.appendFileSync(process.env.RUNS, 'x');
                  require('node:assert').notEqual(fs.statSync(process.env.RUNS).size, 2);
                });""")
                .commit()
                .file("notes.txt", "x")
                .environment
                .put("RUNS", world.root.resolve("runs").toString());

        assertThat(world.setpoint("check", "--no-sandbox").succeeds().out())
                .contains("Flaky: test/flaky.test.js › every second time");
        assertThat(world.root.resolve("runs")).hasContent("xxxx");
    }

    @Slow
    @Test
    void asAPreCommitHookItJudgesWhatIsBeingCommitted() throws IOException {
        Disk.write(
                world.repo.resolve(".git/hooks/pre-commit"),
                "#!/bin/sh\nexec " + Tools.PROJECT + "/setpoint check --staged\n");
        world.sh(
                "chmod +x .git/hooks/pre-commit; sed -i s/round/floor/ src/totals.js; echo x > notes.txt; git add notes.txt; git commit -qm notes");

        assertThat(world.sh("git commit -am broken 2>&1 || true")).contains("NOT CONVERGED", "rounds up");
        assertThat(world.sh("git log --format=%s")).isEqualTo("notes\nwork");
    }

    @Slow
    @Test
    void asAGitHubActionItWritesTheSummaryAndKeepsInputsAsText() throws IOException {
        Tools.need("bash");
        String base = world.sh("git rev-parse HEAD; sed -i '9,$d' test/totals.test.js; git commit -qam fewer");
        world.environment.putAll(Map.of(
                "GITHUB_ACTION_PATH",
                Tools.PROJECT.toString(),
                "RUNNER_TEMP",
                world.root.toString(),
                "GITHUB_STEP_SUMMARY",
                world.root + "/summary.md",
                "INPUT_BASE",
                base,
                "INPUT_CHECK",
                "",
                "INPUT_ALLOW",
                "$(touch pwned)",
                "INPUT_STRICT",
                "false"));
        List<String> action = List.of(Tools.PROJECT + "/.github/check.sh");

        assertThat(world.start(action).finish().exit()).isEqualTo(3);
        assertThat(world.read("../../summary.md")).contains("waiting", "- test('rounds up'");
        assertThat(world.repo.resolve("pwned")).doesNotExist();

        world.environment.put("INPUT_ALLOW", "docs/\ntest/");
        world.start(action).finish().succeeds();
    }

    @Test
    void exportsKeepHostileNamesAsText() throws Exception {
        world.file(
                "test/odd name.test.js",
                "require('node:test')('<script>|]]> `x` \\u001b[31m\\u0001 @all', () => require('node:assert').fail('no'));");

        world.setpoint(
                        "check",
                        "--json",
                        "--sarif",
                        "../out/a.sarif",
                        "--junit",
                        "../out/a.xml",
                        "--markdown",
                        "../out/a.md")
                .ends(1, "check-failed");

        assertThat(world.setpoint("inspect", "../out/a.sarif", "--json").last().toString())
                .contains("\"verdict\":\"findings\"", "\"findings\":1");
        assertThat(Json.lenient(world.read("../out/a.sarif")).findValuesAsText("uri"))
                .containsExactly("test/odd%20name.test.js");
        assertThat(world.setpoint("inspect", "../out/a.xml", "--json").text("verdict"))
                .isEqualTo("fail");
        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(world.repo.resolve("../out/a.xml").toFile())
                        .getElementsByTagName("script")
                        .getLength())
                .isZero();
        assertThat(world.read("../out/a.md"))
                .contains("not-converged", "\\<script\\>\\|")
                .doesNotContain("\u001b", "@all");
    }
}
