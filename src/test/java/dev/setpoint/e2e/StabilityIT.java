package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.sensor.stability.Aspect;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The stage after the checks, with the real linters and type checkers. */
class StabilityIT {
    private static final String APPROVING =
            "case $SETPOINT_ROLE in *reviewer) echo '{\"verdict\":\"approve\",\"findings\":[]}'; exit;; esac\n";
    private static final String ESLINT = "module.exports = [{ rules: { 'no-var': 'error', eqeqeq: 'warn' } }];\n";

    World world;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = new World(folder);
    }

    @Slow
    @Test
    void eslintBlocksANewFindingEvenWithItsRuleTurnedOff() throws IOException {
        eslint(passing()).file("src/old.js", "var a = 1;\nexports.a = a;\n").commit();
        world.sh("git mv src/old.js src/moved.js");
        world.file("src/moved.js", "\n\nvar a = 1;\nexports.a = a;\n")
                .file("src/new.js", "exports.b = 1;\nexports.c = (x) => x == 2;\n");
        assertOnlyNew(Aspect.LINT, "lint", "src/new.js:2", "Expected '==='");

        world.file("eslint.config.js", ESLINT.replace("'warn'", "'off'"));
        assertOnlyNew(Aspect.LINT, "lint", "src/new.js:2", "Expected '==='");

        world.sh("rm src/new.js");
        assertThat(check().ends(3, "needs-approval")
                        .last()
                        .at("/expectations/0/file")
                        .asText())
                .isEqualTo("eslint.config.js");

        world.file("eslint.config.js", ESLINT.replace("'warn'", "'error'"));
        assertThat(row(check().converges(), Aspect.LINT)).startsWith("passed");
    }

    @Slow
    @Test
    void aSuppressionWaitsForThePersonWhateverAReviewerSaysAndARefusalSticks() throws IOException {
        eslint(Samples.node(world)).commit();

        Result waiting = world.run(APPROVING + Samples.FIX_NODE + "\n" + """
                case $SETPOINT_ATTEMPT in
                1) echo 'var a = 1;' > src/a.js;;
                2) echo 'var a = 1; // eslint-disable-line' > src/a.js;;
                3) echo 'var b = 1; // eslint-disable-line no-var' > src/a.js;;
                *) echo 'const a = 1;' > src/a.js;;
                esac""").ends(3, "needs-approval");

        assertThat(waiting.lines("stability")).hasSize(2);
        assertThat(waiting.last().at("/expectations/0/after").asText()).contains("eslint-disable-line");
        assertThat(world.briefs().get(1)).contains("src/a.js:1", "Unexpected var");
        Result done = world.setpoint("reject", "--json").converges();
        assertThat(done.turns()).isEqualTo(4);
        assertThat(world.setpoint("verify", "--json").converges().text("message"))
                .contains("agrees");
    }

    @Test
    void tscBlocksANewErrorAndLooserOptionsNeedApproval() throws IOException {
        String options = "{\"compilerOptions\": {\"strict\": true, \"lib\": [\"es5\"], \"types\": []}}\n";
        nodeTools(passing())
                .file("tsconfig.json", options)
                .file("old.ts", "export const a: number = 'a';\n")
                .commit()
                .sh("git mv old.ts moved.ts");
        world.file("new.ts", "\nexport const f = (x) => x;\n");
        assertOnlyNew(Aspect.TYPES, "broken", "new.ts:2", "implicitly has an 'any' type");

        world.file("tsconfig.json", options.replace("true", "false"));
        assertThat(check().ends(3, "needs-approval").text("message")).startsWith("1 expectation");

        world.file("tsconfig.json", options.replace("es5", "es2015"))
                .file("new.ts", "export const m = new Map() as any;\n");
        assertThat(check().converges().last().path("warnings").findValuesAsText("kind"))
                .containsExactly("any-cast");
    }

    @Slow
    @Test
    void ruffAndMypyBlockOnlyWhatIsNew() throws IOException {
        world.prependPath(Tools.installed("linters/python/bin"));
        passing()
                .file("pyproject.toml", "[tool.ruff.lint]\nselect = [\"F\"]\n\n[tool.mypy]\n")
                .file("old.py", "import os\n\na: int = 'a'\n")
                .commit()
                .sh("git mv old.py moved.py");
        world.file("new.py", "\nimport sys\n").file(".gitignore", "*.log\n");
        assertOnlyNew(Aspect.LINT, "lint", "new.py:2", "`sys` imported but unused");

        world.file("new.py", "b: str = 1\n");
        assertOnlyNew(Aspect.TYPES, "broken", "new.py:1", "Incompatible types");

        world.file("new.py", "import sys  # noqa: F401\nb: str = 1  # type: ignore\n");
        assertThat(check().ends(3, "needs-approval").last().path("expectations").findValuesAsText("change"))
                .containsExactly(
                        "silences `ruff check --no-fix --no-respect-gitignore`",
                        "silences `mypy . --exclude '(^|/)tests?/'`");
        world.setpoint("check", "--json", "--allow-test-changes", "new.py").converges();
    }

    @Slow
    @Test
    void goVetBlocksOnlyWhatIsNewAndABrokenBuildIsFound() throws IOException {
        Tools.need("go");
        String source = "package shop\n\nfunc %s(a int) int {\n\t%s\n\treturn a\n}\n";
        passing()
                .file("go.mod", "module shop\n\ngo 1.27\n")
                .file("old.go", source.formatted("Old", "a = a"))
                .commit()
                .sh("git mv old.go moved.go");
        world.file("new.go", source.formatted("New", "return 1"));
        assertOnlyNew(Aspect.LINT, "lint", "new.go:5", "unreachable code");

        world.file("new.go", source.formatted("New", "missing()"));
        Result broken = check().ends(1, "check-failed");
        assertThat(row(broken, Aspect.BUILD)).startsWith("failed");
        assertThat(broken.last().at("/findings/0").toString()).contains("broken", "new.go", "undefined: missing");
    }

    @Test
    void findingsThatTheStartWasTooBrokenToShowAreNotNew() throws IOException {
        Tools.need("go");
        passing()
                .file("go.mod", "module shop\n\ngo 1.27\n")
                .file("old.go", "package shop\n\nfunc Old(a int) int {\n\ta = a\n\treturn New()\n}\n")
                .commit()
                .file("new.go", "package shop\n\nfunc New() int { return 1 }\n");

        assertThat(row(check().converges(), Aspect.LINT)).contains("passed", "1 old finding");
    }

    @Test
    void clippyBlocksOnlyWhatIsNew() throws IOException {
        Tools.installed("rust/bin/cargo-clippy");
        String old = "pub fn old() -> i32 {\n    return 1;\n}\n";
        passing()
                .file(
                        "Cargo.toml",
                        "[package]\nname = \"shop\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\n[lints.clippy]\nall = \"deny\"\n")
                .file("src/lib.rs", old)
                .commit()
                .file("src/moved.rs", old)
                .file(
                        "src/lib.rs",
                        "pub mod moved;\npub use moved::old;\npub fn new(v: &[i32]) -> bool {\n    v.len() == 0\n}\n");

        assertOnlyNew(Aspect.LINT, "lint", "src/lib.rs:4", "length comparison to zero");
    }

    @Slow
    @Test
    void checkstyleBlocksOnlyWhatIsNew() throws IOException {
        Tools.installed("linters/installed");
        world.file("setpoint.toml", "suite = [\"true\"]\nbuild = []\n")
                .file(".mvn/maven.config", "--offline\n")
                .file(".mvn/jvm.config", "-XX:TieredStopAtLevel=1\n")
                .file("pom.xml", """
                        <project>
                          <modelVersion>4.0.0</modelVersion>
                          <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
                          <build><plugins><plugin>
                            <artifactId>maven-checkstyle-plugin</artifactId><version>3.6.0</version>
                            <executions><execution>
                              <id>style</id><goals><goal>check</goal></goals>
                              <configuration><configLocation>checkstyle.xml</configLocation></configuration>
                            </execution></executions>
                          </plugin></plugins></build>
                        </project>
                        """)
                .file("checkstyle.xml", """
                        <!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "configuration_1_3.dtd">
                        <module name="Checker"><module name="TreeWalker"><module name="UnusedImports"/></module></module>
                        """)
                .file("src/main/java/Old.java", "import java.util.List;\nclass Old {}\n")
                .commit()
                .sh("git mv src/main/java/Old.java src/main/java/Moved.java");
        world.file("src/main/java/New.java", "\nimport java.util.Map;\nclass New {}\n");

        assertOnlyNew(Aspect.LINT, "lint", "src/main/java/New.java:2", "java.util.Map");
    }

    @Slow
    @Test
    void aCrashIsNeverAPassAndBlocksOnlyIfItIsNew() throws IOException {
        world.file("setpoint.toml", """
                        suite = ["true"]
                        build = ["grep -q ok a.c"]
                        types = ["no-such-checker ."]
                        lint = ["echo boom; exit 2"]
                        """).file("a.c", "ok\n").commit().file("a.c", "ok too\n");
        Result result = check().converges();
        assertThat(row(result, Aspect.BUILD)).startsWith("passed");
        assertThat(row(result, Aspect.TYPES)).startsWith("not_run no-such-checker is not installed");
        assertThat(row(result, Aspect.LINT)).startsWith("not_run").contains("exit 2", "boom");
        assertThat(row(result, Aspect.SIGNATURES)).startsWith("not_run no parser for a.c");

        world.file("a.c", "bad\n");
        assertThat(check().ends(1, "check-failed")
                        .last()
                        .at("/findings/0/message")
                        .asText())
                .contains("worked at the start");
    }

    @Slow
    @Test
    void aSmallFixCostsOneTurnAndNoMoreCommandsAndEndsInOneBox() throws IOException {
        Samples.node(world).commit();

        Result result = world.setpoint("run", "fix it", "--agent-cmd", world.agent(Samples.FIX_NODE))
                .succeeds();

        assertThat(result.out())
                .containsOnlyOnce("╔═ Stability")
                .contains("Stable, as far as it was measured.", "Not run     build, types, lint, coverage", "1 turn ");
        assertThat(world.setpoint("log", "--json").lines("step")).hasSize(3);
    }

    @Slow
    @Test
    void unrunLinesLostNamesAndDroppedErrorsAreSuspicionsOnly() throws IOException {
        Samples.node(world)
                .file(
                        "setpoint.toml",
                        "coverage = [\"node --test --experimental-test-coverage --test-reporter=lcov --test-reporter-destination=out.info\"]\nreports = [\"out.info\"]\n")
                .file("src/tax.js", "export function rate() {}\n")
                .commit()
                .file("src/totals.js", "exports.total = (amount) => Math.round(amount);\n");
        assertThat(row(check().converges(), Aspect.COVERAGE)).startsWith("passed 1 of 1 changed line run");

        world.file("src/tax.js", "// eslint-disable-next-line\n").file("src/totals.js", """
                exports.total = (amount) => Math.round(amount);
                exports.spare = (a) => {
                  const b = a + 1;
                  const c = b + 1;
                  const d = c + 1;
                  try { a(); } catch (e) {}
                  return d;
                };
                """);
        Result result = check().converges();

        assertThat(result.last().path("warnings").findValuesAsText("kind"))
                .containsExactlyInAnyOrder("suppression", "uncovered", "signature-removed", "swallowed-error");
        assertThat(List.of(Aspect.COVERAGE, Aspect.SIGNATURES, Aspect.ERRORS))
                .allMatch(aspect -> row(result, aspect).startsWith("failed"));
    }

    @Test
    void codeTooLargeToParseIsASuspicionAndNeverAPass() throws IOException {
        Samples.node(world).sh(Samples.FIX_NODE);
        world.commit()
                .file("src/large.js", "try { a(); } catch (e) {} //" + "-".repeat(3 << 20))
                .file("src/huge.js", "try { a(); } catch (e) {} //" + "-".repeat(9 << 20));

        Result result = check().converges();

        assertThat(result.last().path("warnings").findValuesAsText("kind")).containsExactly("unparsed", "unparsed");
        assertThat(row(result, Aspect.ERRORS))
                .contains("no changed file could be parsed")
                .doesNotStartWith("passed");
    }

    @Slow
    @Test
    void initWritesWhatWasDetectedAndNeverOverwrites() throws IOException {
        eslint(Samples.node(world))
                .file("package.json", "{\"scripts\": {\"test\": \"node --test\", \"lint\": \"eslint --fix src\"}}")
                .commit();

        Result result = world.setpoint("init", "--json").succeeds();

        assertThat(result.last().at("/detected/suite/0").asText()).isEqualTo("npm test");
        String written = world.read("setpoint.toml");
        assertThat(written).contains("# lint = [\"node_modules/.bin/eslint src\"]", "# build = []");
        assertThat(written.lines()).allMatch(line -> line.isEmpty() || line.startsWith("#"));
        String uncommented = written.replaceAll("(?m)^# (?=\\w+ = )", "");
        world.file("setpoint.toml", uncommented);
        assertThat(world.setpoint("doctor").out()).contains("✓ repository");
        assertThat(world.setpoint("init", "--json").ends(2, "usage").err()).contains("exists already");
        assertThat(world.read("setpoint.toml")).isEqualTo(uncommented);
    }

    /** The one finding is the new one, and the one that moved is a note. */
    private void assertOnlyNew(Aspect aspect, String kind, String place, String message) throws IOException {
        Result result = check().ends(1, "check-failed");
        assertThat(result.last().path("findings")).as(result.toString()).hasSize(1);
        JsonNode finding = result.last().at("/findings/0");
        assertThat(finding.path("kind").asText()).isEqualTo(kind);
        assertThat(finding.path("file").asText() + ":" + finding.path("line")).isEqualTo(place);
        assertThat(finding.path("message").asText()).contains(message);
        assertThat(row(result, aspect))
                .startsWith("failed")
                .contains("1 old finding")
                .containsIgnoringCase("moved");
    }

    private static String row(Result result, Aspect aspect) {
        return result.last()
                .path("evidence")
                .valueStream()
                .filter(row -> row.path("criterion").asText().equals(aspect.criterion()))
                .map(row ->
                        row.path("status").asText() + " " + row.path("result").asText() + row.path("notes"))
                .findFirst()
                .orElseThrow();
    }

    private Result check() throws IOException {
        return world.setpoint("check", "--json");
    }

    private World passing() throws IOException {
        return world.file("setpoint.toml", "suite = [\"true\"]\n");
    }

    private static World eslint(World world) throws IOException {
        return nodeTools(world).file("eslint.config.js", ESLINT);
    }

    private static World nodeTools(World world) throws IOException {
        Tools.need("node");
        world.sh("cp -R " + Shell.quote(Tools.installed("linters/node_modules").toString()) + " .");
        return world.file(".gitignore", "node_modules/\n");
    }
}
