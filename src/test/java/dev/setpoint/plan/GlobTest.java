package dev.setpoint.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.setpoint.control.Halt;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            test/**        | test/a/b.js      | true
            test/          | pkg/test/a.js    | true
            ./test/*.js    | test/a.js        | true
            test/*.js      | test/a/b.js      | false
            test/*.js      | pkg/test/a.js    | false
            **/*.snap      | a.snap           | true
            *.{js,ts}      | src/合计.ts       | true
            /a.js          | src/a.js         | false
            a+(b).[x]      | a+(b).[x]        | true
            a.js           | axjs             | false
            a/**/**/***/b  | a/b              | true
            """)
    void matches(String glob, String path, boolean expected) {
        assertThat(Glob.anyOf(List.of(glob)).test(path)).isEqualTo(expected);
    }

    @Test
    void aRunOfStarsIsOneAndAnEndlessPatternIsRefused() {
        assertThat(Glob.posix("*".repeat(30) + "/" + "**/".repeat(15) + "x")).isEqualTo(Glob.posix("**/x"));
        assertThatThrownBy(() -> Glob.anyOf(List.of("a/*".repeat(21))))
                .isInstanceOf(Halt.class)
                .hasMessageContaining("20 wildcards");
    }
}
