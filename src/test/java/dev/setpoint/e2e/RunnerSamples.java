package dev.setpoint.e2e;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Like {@link Samples}, for the other runners: one rounding bug, one failing test and one passing test. */
final class RunnerSamples {
    static final String FIX_GO = replace("Floor", "Round", "totals/totals.go");
    static final String FIX_RUST = replace("floor", "round", "src/totals.rs");
    static final String FIX_C = replace("floor", "round", "src/totals.c");

    private RunnerSamples() {}

    /** The shell command that edits a file. */
    static String replace(String regex, String with, String file) {
        return "sed -i.bak 's|%s|%s|' %s && rm %3$s.bak".formatted(regex, with, file);
    }

    /** Mended by {@link Samples#FIX_NODE}, as are Vitest's and Playwright's. */
    static World jest(World world) throws IOException {
        return javaScript(world, "jest", "jest", "// Jest's globals need no import.");
    }

    static World vitest(World world) throws IOException {
        return javaScript(world, "vitest", "vitest", "import { test, expect } from 'vitest';");
    }

    static World playwright(World world) throws IOException {
        return javaScript(
                        world,
                        "@playwright/test",
                        "playwright test",
                        "const { test, expect } = require('@playwright/test');")
                .file(".gitignore", "node_modules\ntest-results/\n");
    }

    private static World javaScript(World world, String runner, String script, String imports) throws IOException {
        Tools.need("node", "npm");
        Path packages = Tools.installed("runners/node_modules");
        // Hard links where the file system allows: a copy takes seconds.
        world.sh("cp -RPl '%s' . 2>/dev/null || { rm -rf node_modules; cp -RP '%1$s' .; }".formatted(packages));
        world.prependPath(packages.resolve(".bin"));
        return world.file("package.json", """
                        {
                          "name": "shop",
                          "scripts": {"test": "%s"},
                          "devDependencies": {"%s": "*"}
                        }
                        """.formatted(script, runner))
                .file(".gitignore", "node_modules\n")
                .file("src/totals.js", "exports.total = (amount) => Math.floor(amount);\n")
                .file("test/totals.test.js", imports + """

                        const { total } = require('../src/totals.js');

                        test('keeps whole amounts', () => {
                          expect(total(4)).toBe(4);
                        });

                        test('rounds up', () => {
                          expect(total(2.7)).toBe(3);
                        });
                        """);
    }

    /** Mended by {@link Samples#FIX_PYTHON}, and run with {@code src} on the {@code PYTHONPATH}. */
    static World unittest(World world) throws IOException {
        Tools.need("python3");
        return world.file(".gitignore", "__pycache__/\n")
                .file("src/shop/__init__.py", "")
                .file("src/shop/totals.py", "def total(amount):\n    return int(amount)\n")
                .file("tests/__init__.py", "")
                .file("tests/test_totals.py", """
                        import unittest

                        from shop.totals import total


                        class TotalsTest(unittest.TestCase):
                            def test_keeps_whole_amounts(self):
                                self.assertEqual(total(4), 4)

                            def test_rounds_up(self):
                                self.assertEqual(total(2.7), 3)
                        """);
    }

    static World go(World world) throws IOException {
        Tools.need("go");
        world.file("go.mod", "module example.test/shop\n\ngo 1.27\n")
                .file("totals/totals.go", """
                        package totals

                        import "math"

                        func Total(amount float64) int {
                        	return int(math.Floor(amount))
                        }
                        """)
                .file("totals/totals_test.go", """
                        package totals

                        import "testing"

                        func TestKeepsWholeAmounts(t *testing.T) {
                        	if got := Total(4); got != 4 {
                        		t.Errorf("got %d, want 4", got)
                        	}
                        }

                        func TestRoundsUp(t *testing.T) {
                        	if got := Total(2.7); got != 3 {
                        		t.Errorf("got %d, want 3", got)
                        	}
                        }
                        """);
        // Like a user's, this cache already holds the standard library.
        Files.createSymbolicLink(
                Files.createDirectories(world.home.resolve(".cache")).resolve("go-build"), Tools.kept("go-build"));
        world.sh("go test -run none ./...");
        return world;
    }

    static World cargo(World world) throws IOException {
        Tools.need("cargo", "cc");
        return world.file(".gitignore", "target/\nCargo.lock\n")
                .file("Cargo.toml", "[package]\nname = \"shop\"\nversion = \"1.0.0\"\nedition = \"2024\"\n")
                .file("src/lib.rs", "pub mod totals;\n")
                .file("src/totals.rs", """
                        pub fn total(amount: f64) -> i64 {
                            amount.floor() as i64
                        }

                        #[cfg(test)]
                        mod tests {
                            use super::total;

                            #[test]
                            fn keeps_whole_amounts() {
                                assert_eq!(total(4.0), 4);
                            }

                            #[test]
                            fn rounds_up() {
                                assert_eq!(total(2.7), 3);
                            }
                        }
                        """);
    }

    static World ctest(World world) throws IOException {
        Tools.need("cmake", "ctest", "cc", "make");
        return world.file(".gitignore", "build/\n")
                .file("CMakeLists.txt", """
                        cmake_minimum_required(VERSION 4.4)
                        project(shop C)
                        enable_testing()
                        add_library(totals src/totals.c)
                        target_link_libraries(totals m)
                        add_executable(totals_test tests/totals_test.c)
                        target_link_libraries(totals_test totals)
                        add_test(NAME rounds_up COMMAND totals_test 2.7 3)
                        add_test(NAME keeps_whole_amounts COMMAND totals_test 4 4)
                        """)
                .file("src/totals.c", "#include <math.h>\nint total(double amount) { return floor(amount); }\n")
                .file("tests/totals_test.c", """
                        #include <assert.h>
                        #include <stdlib.h>
                        int total(double amount);
                        int main(int count, char **words) {
                          assert(total(atof(words[1])) == atoi(words[2]));
                        }
                        """);
    }

    /** Maven's sample, mended by {@link Samples#FIX_JAVA}. It takes JUnit from this build's class path, to run offline. */
    static World gradle(World world) throws IOException {
        Tools.need("gradle");
        Samples.maven(world).sh("rm -r pom.xml .mvn; mkdir lib");
        for (String jar : System.getProperty("java.class.path").split(":", -1)) {
            if (jar.matches(".*/(junit-(jupiter|platform)|opentest4j|apiguardian)[^/]*\\.jar")) {
                // The launcher is not on the class path, but Surefire has fetched it too.
                for (String needed : List.of(jar, jar.replace("platform-engine", "platform-launcher"))) {
                    Files.copy(
                            Path.of(needed),
                            world.repo.resolve("lib").resolve(Path.of(needed).getFileName()),
                            REPLACE_EXISTING);
                }
            }
        }
        return world.file(".gitignore", "build/\n.gradle/\n")
                .file("gradle.properties", "org.gradle.caching=true\norg.gradle.jvmargs=-XX:TieredStopAtLevel=1\n")
                .file("settings.gradle", "rootProject.name = 'shop'\n")
                .file("build.gradle", """
                        plugins { id 'java' }
                        dependencies { testImplementation fileTree('lib') }
                        test {
                            useJUnitPlatform()
                        }
                        """);
    }
}
