package dev.setpoint.sensor.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class InlineTestsTest {
    private static final String OLD_CODE = "// 加 😀\npub fn add() -> i32 { 1 }\n";
    private static final String NEW_CODE = "// 加法 😀😀\npub fn add() -> i32 { 2 }\n";
    private static final String TESTS =
            "#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() { assert_eq!(add(), 2); }\n}";

    @Test
    void newCodeGetsTheOldTests() {
        assertThat(InlineTests.restore("lib.rs", OLD_CODE + TESTS, NEW_CODE + TESTS.replace("2", "add()")))
                .isEqualTo(NEW_CODE + TESTS);
    }

    @Test
    void untouchedTestsLeaveTheFileAlone() {
        String after = NEW_CODE + TESTS;
        assertThat(InlineTests.restore("lib.rs", OLD_CODE + TESTS, after)).isSameAs(after);
    }

    @Test
    void deletedTestsReturnToTheirModule() {
        assertThat(InlineTests.restore("lib.rs", "mod a {" + OLD_CODE + TESTS + "}", "mod a {" + NEW_CODE + "}"))
                .isEqualToIgnoringWhitespace("mod a {" + NEW_CODE + TESTS + "}");
    }

    @Test
    void newTestsAreDroppedAndProductOnlyCodeIsKept() {
        String code = NEW_CODE + "#[cfg(not(test))]\nfn real() {}\n";
        assertThat(InlineTests.restore("lib.rs", OLD_CODE, code + "#[tokio::test]\nasync fn fresh() {}"))
                .isEqualTo(code);
    }

    @Test
    void onlyRustHoldsInlineTests() {
        assertThat(List.of("src/lib.rs", "a.go", "rs"))
                .filteredOn(InlineTests::mayHold)
                .containsExactly("src/lib.rs");
    }

    @Test
    void productCodeUnderATestLikePathIsNotCompared() {
        assertThat(TestEdits.inline(
                        List.of(new SourceChange("src/test_runner.rs", OLD_CODE + TESTS, NEW_CODE + TESTS))))
                .isEmpty();
    }
}
