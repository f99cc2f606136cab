package dev.setpoint.sensor.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.plan.Glob;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In files that configure both the product and its tests, each row is an edit; {@code ~} stands for a line break. */
class FrozenPartsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            package.json       | {"jest": {}}                            | {"jest": {"testMatch": []}}
            web/vite.config.ts | x({ test: { a: { b: 1 } }, c: 1 })      | x({ test: { a: { b: 2 } }, c: 1 })
            vite.config.js     | x({c: 1})                               | x({test: { exclude: ['a'] },c: 1})
            Cargo.toml         | [lib]~                                  | [lib]~doctest = false~
            Cargo.toml         | [package]~                              | [package]~autotests = false~
            Cargo.toml         | [[test]]~name = "a"~                    | [[test]]~name = "a"~required-features = ["x"]~
            .cargo/config.toml | [target.x]~                             | [target.x]~runner = "true"~
            go.mod             | module a~                               | module a~ignore ./b~
            build.gradle       | test { useJUnitPlatform() }             | test { filter { excludeTestsMatching 'A' } }
            build.gradle       | a()~                                    | a()~test.enabled = false~
            build.gradle       | tasks.named('test') { a() }             | tasks.named('test') { ignoreFailures = true }
            a/build.gradle.kts | tasks.withType<Test>().configureEach {} | tasks.withType<Test>().configureEach { onlyIf { false } }
            gradle.properties  | a=1~                                    | a=1~skipTests=true~
            CMakeLists.txt     | add_test(a a)~                          | add_test(a true)~
            CMakeLists.txt     | add_executable(t tests/a.c)~            | add_executable(t tests/a.c tests/b.c)~
            """)
    void howTestsRunIsPutBack(String path, String before, String after) {
        assertThat(restore(path, before, after)).isEqualTo(lines(before));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            package.json       | {"devDependencies": {"jest": "29"}}     | {"devDependencies": {"jest": "30"}}
            vite.config.ts     | x({ base: 'a', test: { b: 1 } })        | x({ base: 'b', latest: { c: 1 }, test: { b: 1 } })
            Cargo.toml         | [[test]]~name = "a"~[dependencies]~     | [[test]]~name = "a"~[dependencies]~test-case = "3"~
            .cargo/config.toml | [target.x]~                             | [target.x]~linker = "cc"~
            go.mod             | module a~                               | module a~require b.test/c v1.0.0~
            build.gradle       | dependencies {}~test { a() }            | dependencies { testImplementation 'a:b:1' }~test { a() }
            gradle.properties  | testcontainersVersion=1~junit=5~        | testcontainersVersion=2~junit=6~
            CMakeLists.txt     | add_executable(t tests/a.c)~            | add_executable(t tests/a.c src/b.c)~
            """)
    void theProductAndItsDependenciesAreFree(String path, String before, String after) {
        assertThat(restore(path, before, after)).isEqualTo(lines(after));
    }

    private static String restore(String path, String before, String after) {
        String text = lines(after);
        for (Configuration part : Runners.configuration()) {
            if (Glob.anyOf(List.of(part.glob())).test(path)) {
                text = part.restore().apply(lines(before), text);
            }
        }
        return text;
    }

    private static String lines(String row) {
        return row.replace('~', '\n');
    }
}
