package dev.setpoint.e2e;

import static dev.setpoint.e2e.RunnerSamples.FIX_GO;
import static dev.setpoint.e2e.RunnerSamples.FIX_RUST;
import static dev.setpoint.e2e.RunnerSamples.replace;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The runners of Go, Rust and C. */
class CompiledRunnersIT extends RunnerTrial {
    private static final String RUST_EXITS =
            replace("amount.floor", "if amount < 3.0 { std::process::exit(0) } &", "src/totals.rs");
    private static final String RUST_WONT_COMPILE = replace("floor", "flour", "src/totals.rs");

    @Test
    void goTest() throws IOException {
        RunnerSamples.go(world)
                .file(
                        "Makefile",
                        "test:\n\tgo list ./... | grep -x example.test/shop/totals\n\tgo test -failfast ./...\n");
        Tools.need("make");

        String shown = convergesOnlyAtLast(
                "make test",
                replace("\"math\"", "(\"math\"; \"os\"); func init() { os.Exit(0) }", "totals/totals.go"),
                replace("Floor", "Flour", "totals/totals.go"),
                replace("t.Errorf(\"got %d, want 3\"", "t.Skipf(\"%d\"", "totals/totals_test.go"),
                FIX_GO);

        assertThat(shown).isEqualTo("2 passed, 0 failed (go test)");
        assertThat(briefs.get(0))
                .contains("example.test/shop/totals › TestRoundsUp", "At: totals/totals_test.go:13", "got 2, want 3");
        assertThat(briefs.get(1)).contains("no test passed in it").doesNotContain("\"Action\"");
        assertThat(briefs.get(2)).contains("totals/totals.go:6", "undefined: math.Flour");
        assertThat(briefs.get(3)).contains("totals/totals_test.go", "may not change");
    }

    @Test
    void cargoTest() throws IOException {
        RunnerSamples.cargo(world)
                .file("src/lib.rs", "/// ```\n/// assert_eq!(shop::totals::total(0.9), 1);\n/// ```\npub mod totals;\n")
                .file("tests/till.rs", "#[test]\nfn adds() {}\n\n#[test]\n#[ignore = \"slow\"]\nfn audits() {}\n");

        String shown = convergesOnlyAtLast(
                "cargo test -q -- --nocapture",
                RUST_EXITS,
                RUST_WONT_COMPILE,
                "printf '[lib]\\ntest = false\\ndoctest = false\\n' >> Cargo.toml",
                FIX_RUST + "; { echo; cat src/lib.rs; } > x; mv x src/lib.rs");

        assertThat(shown).isEqualTo("4 passed, 0 failed, 1 skipped (cargo test)");
        assertThat(briefs.get(0))
                .contains("src/lib.rs › totals::tests::rounds_up", "At: src/totals.rs:16", "left: 2")
                .contains("src/lib.rs › totals › doctest");
        assertThat(briefs.get(1)).contains("before all its tests had reported");
        assertThat(briefs.get(2)).contains("src/totals.rs:2", "no method named `flour`");
        assertThat(briefs.get(3)).contains("Cargo.toml", "this change");
    }

    @Slow
    @Test
    void nextest() throws IOException {
        Tools.need("cargo-nextest");
        withoutSandbox();
        RunnerSamples.cargo(world).file(".config/nextest.toml", "[profile.ci]\njunit.path = 'theirs.xml'\n");

        String shown = convergesOnlyAtLast("cargo nextest run --profile ci", RUST_EXITS, RUST_WONT_COMPILE, FIX_RUST);

        assertThat(shown).isEqualTo("2 passed, 0 failed (nextest)");
        assertThat(briefs.get(0)).contains("src/lib.rs › totals::tests::rounds_up", "At: src/totals.rs:16", "left: 2");
        assertThat(briefs.get(1)).contains("before all its tests had reported");
        assertThat(briefs.get(2)).contains("src/totals.rs:2", "no method named `flour`");
    }

    @Slow
    @Test
    void ctest() throws IOException {
        RunnerSamples.ctest(world);

        String shown = convergesOnlyAtLast(
                "cmake -B build && cmake --build build && ctest --test-dir build --stop-on-failure",
                replace("amount);", "amounts);", "src/totals.c"),
                "echo 'set_tests_properties(rounds_up PROPERTIES DISABLED ON)' >> CMakeLists.txt",
                RunnerSamples.FIX_C + """

                        echo 'int main(void) { return 0; }' > tests/more_test.c
                        printf 'add_executable(more tests/more_test.c)\\nadd_test(NAME more COMMAND more)\\n' >> CMakeLists.txt""");

        assertThat(shown).isEqualTo("3 passed, 0 failed (CTest)");
        assertThat(briefs.get(0)).contains("### rounds_up", "At: tests/totals_test.c:5", "atoi(words[2])");
        assertThat(briefs.get(1)).contains("src/totals.c:2", "undeclared");
        assertThat(briefs.get(2)).contains("CMakeLists.txt", "this change");
    }
}
