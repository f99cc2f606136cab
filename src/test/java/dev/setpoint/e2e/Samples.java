package dev.setpoint.e2e;

import java.io.IOException;

/** Small projects with one rounding bug, one failing test and one passing test, and the command that mends each. */
final class Samples {
    static final String FIX_NODE = "sed -i.bak s/floor/round/ src/totals.js && rm src/totals.js.bak";
    static final String FIX_PYTHON = "printf 'def total(amount):\\n    return round(amount)\\n' > src/shop/totals.py";
    static final String FIX_JAVA =
            "sed -i.bak s/floor/round/ src/main/java/shop/Totals.java && rm src/main/java/shop/Totals.java.bak";
    static final String FIX_SHELL = "echo 3 > total.txt";

    private Samples() {}

    static World node(World world) throws IOException {
        Tools.need("node", "npm");
        return world.file(
                        "package.json",
                        "{\n  \"name\": \"shop\",\n  \"scripts\": {\n    \"test\": \"node --test\"\n  }\n}\n")
                .file(".gitignore", "node_modules/\n")
                .file("src/totals.js", "exports.total = (amount) => Math.floor(amount);\n")
                .file("test/totals.test.js", """
                        const test = require('node:test');
                        const assert = require('node:assert');
                        const { total } = require('../src/totals.js');

                        test('keeps whole amounts', () => {
                          assert.strictEqual(total(4), 4);
                        });

                        test('rounds up', () => {
                          assert.strictEqual(total(2.7), 3);
                        });
                        """);
    }

    static World python(World world) throws IOException {
        Tools.need("pytest");
        return world.file(
                        "pyproject.toml",
                        "[project]\nname = \"shop\"\nversion = \"1\"\n\n[tool.pytest.ini_options]\npythonpath = [\"src\"]\n")
                .file("src/shop/__init__.py", "")
                .file("src/shop/totals.py", "def total(amount):\n    return int(amount)\n")
                .file("tests/test_totals.py", """
                        from shop.totals import total


                        def test_keeps_whole_amounts():
                            assert total(4) == 4


                        def test_rounds_up():
                            assert total(2.7) == 3
                        """);
    }

    /** Uses the plugins and the JUnit of this project's own build, so that it runs offline. */
    static World maven(World world) throws IOException {
        Tools.need("mvn");
        return world.file(".gitignore", "target/\n")
                .file(".mvn/jvm.config", "-XX:TieredStopAtLevel=1\n")
                .file("pom.xml", """
                        <project>
                          <modelVersion>4.0.0</modelVersion>
                          <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
                          <properties><maven.compiler.release>25</maven.compiler.release></properties>
                          <dependencies>
                            <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>6.1.3</version><scope>test</scope></dependency>
                          </dependencies>
                          <build><plugins>
                            <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
                            <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
                            <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.7.0</version></plugin>
                          </plugins></build>
                        </project>
                        """)
                .file(
                        "src/main/java/shop/Totals.java",
                        "package shop;\n\npublic class Totals {\n    public static long total(double amount) {\n        return (long) Math.floor(amount);\n    }\n}\n")
                .file("src/test/java/shop/TotalsTest.java", """
                        package shop;

                        import static org.junit.jupiter.api.Assertions.assertEquals;

                        import org.junit.jupiter.api.Test;

                        class TotalsTest {
                            @Test
                            void keepsWholeAmounts() {
                                assertEquals(4, Totals.total(4));
                            }

                            @Test
                            void roundsUp() {
                                assertEquals(3, Totals.total(2.7));
                            }
                        }
                        """);
    }

    /** Needs no tool at all, and is judged by its exit code. */
    static World shell(World world) throws IOException {
        return world.file("total.txt", "2\n")
                .file("setpoint.toml", "checks = [\"sh check.sh\"]\n")
                .file("check.sh", "echo \"total is $(cat total.txt)\"\n[ \"$(cat total.txt)\" = 3 ]\n");
    }
}
