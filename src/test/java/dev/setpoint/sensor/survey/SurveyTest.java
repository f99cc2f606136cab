package dev.setpoint.sensor.survey;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.journal.Disk;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.SystemModel;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SurveyTest {
    @TempDir
    Path temporary;

    /** A real repository's tree. Each of {@code files} is a path, then a line break and its text if it has any. */
    Project project(String... files) throws IOException, InterruptedException {
        Path root = Files.createTempDirectory(temporary, "project").toRealPath();
        for (String file : files) {
            String[] parts = (file + "\n").split("\n", 2);
            Disk.write(root.resolve(parts[0]), parts[1]);
        }
        Host host = new Host(
                Map.of(
                        "HOME",
                        temporary.toString(),
                        "PATH",
                        requireNonNull(System.getenv("PATH")),
                        "GIT_CONFIG_NOSYSTEM",
                        "1"),
                root);
        ProcessBuilder git =
                new ProcessBuilder("sh", "-c", "git init -q && git add -A && git write-tree").directory(root.toFile());
        git.environment().clear();
        git.environment().putAll(host.environment());
        Process process = git.start();
        String tree = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        assertThat(process.waitFor()).isZero();
        return new Project(new Store(host, Checkout.find(host)), tree);
    }

    List<String> survey(String... files) throws IOException, InterruptedException {
        return Survey.of(project(files), List.of()).lines();
    }

    @Test
    void describesANodeService() throws Exception {
        Project project = project(
                """
                package.json
                {"name": "shop", "type": "module", "main": "dist/server.js", "engines": {"node": ">=20"},
                 "dependencies": {"pg": "8.1.0", "express": "^4.19.0"}, "devDependencies": {"vitest": "^2.0.0", "rimraf": "5"}}""",
                "package-lock.json",
                "AGENTS.md",
                ".prettierrc",
                "src/server.ts",
                "src/users.ts",
                "test/users.test.ts",
                "vendor/old/a_test.go");

        assertThat(Survey.of(project, List.of(new Check("npm test", "", Check.Duty.GUARD))))
                .isEqualTo(
                        new SystemModel(
                                1,
                                List.of(
                                        "Type: web service (shop)",
                                        "Architecture: src/ (2), test/ (1), vendor/ (1), 4 files at the root",
                                        "Entry points: src/server.ts",
                                        "Stack: TypeScript, Node.js >=20, express ^4.19.0, vitest ^2.0.0, pg 8.1.0",
                                        "Tests: `npm test`",
                                        "Test files: in test/, named *.test.ts, such as test/users.test.ts",
                                        "Conventions: see AGENTS.md, ES modules, .prettierrc",
                                        "Constraints: node >=20, locked by package-lock.json, vendor/ is generated or vendored")));
    }

    @Test
    void describesPython() throws Exception {
        assertThat(survey("""
                pyproject.toml
                [project]
                name = "my-tool"
                requires-python = ">=3.10"
                dependencies = ["Click[extra]>=8.1; os_name != 'nt'"]
                scripts = { tool = "my_tool.cli:main" }
                [tool.ruff]""", "src/my_tool/__init__.py", "tests/test_cli.py", "tests/conftest.py"))
                .contains(
                        "Type: CLI (my-tool)",
                        "Entry points: my_tool.cli:main (command tool), src/my_tool/__init__.py",
                        "Stack: Python >=3.10, click >=8.1",
                        "Test files: in tests/, named test_*.py, such as tests/test_cli.py",
                        "Conventions: ruff",
                        "Constraints: must work on Python >=3.10");
    }

    @Test
    void aLoneTestFileShowsWhatUnittestDiscovers() throws Exception {
        assertThat(survey("setup.py", "slug/__init__.py", "test.py"))
                .contains("Test files: beside the code, named test*.py, such as test.py");
    }

    @Test
    void describesGo() throws Exception {
        assertThat(survey(
                        "go.mod\nmodule example.com/api\r\n\r\ngo 1.22\r\n\r\nrequire (\r\n\tgithub.com/go-chi/chi/v5 v5.0.1\r\n\tgolang.org/x/sys v0.1.0 // indirect\r\n)",
                        "cmd/api/main.go",
                        "users.go",
                        "users_test.go",
                        "examples/main.go"))
                .contains(
                        "Type: web service (example.com/api)",
                        "Entry points: cmd/api/main.go",
                        "Stack: Go 1.22, chi v5.0.1",
                        "Test files: beside the code, named *_test.go, such as users_test.go");
    }

    @Test
    void describesRust() throws Exception {
        assertThat(survey(
                        "Cargo.toml\n[package]\nname = 'ver'\nedition = '2021'\nrust-version = '1.70'\n[dependencies]\nserde = { version = '1.0' }",
                        "src/lib.rs"))
                .contains(
                        "Type: library (ver)",
                        "Entry points: src/lib.rs",
                        "Stack: Rust 1.70, serde 1.0",
                        "Conventions: edition 2021");
    }

    @Test
    void describesMavenAndGradle() throws Exception {
        assertThat(survey("""
                pom.xml
                <project><parent><artifactId>base</artifactId></parent><artifactId>tool</artifactId>
                <properties><maven.compiler.release>17</maven.compiler.release><cli.version>4.7</cli.version></properties>
                <!-- <dependency><artifactId>old</artifactId></dependency> -->
                <dependency><artifactId>picocli</artifactId><version>${cli.version}</version></dependency></project>""", "src/main/java/a/Main.java", "src/test/java/a/MainTest.java"))
                .contains(
                        "Type: CLI (tool)",
                        "Entry points: src/main/java/a/Main.java",
                        "Stack: Java 17, Maven, picocli 4.7",
                        "Test files: in src/test/java/, named *Test.java, such as src/test/java/a/MainTest.java");
        assertThat(survey(
                        "build.gradle.kts\nkotlin { jvmToolchain(21) }\nimplementation(\"io.javalin:javalin:6.1\")",
                        "src/main/kotlin/ShopApplication.kt"))
                .contains(
                        "Type: web service",
                        "Entry points: src/main/kotlin/ShopApplication.kt",
                        "Stack: Kotlin, Java 21, Gradle, javalin 6.1");
    }

    @Test
    void describesCMakeAndWhatItHasNoManifestFor() throws Exception {
        assertThat(survey(
                        "CMakeLists.txt\ncmake_minimum_required(VERSION 3.20)\nproject(geo)\nset(CMAKE_CXX_STANDARD 17)\nadd_library(geo a.cpp)",
                        "a.cpp"))
                .contains(
                        "Type: library (geo)", "Stack: C++, CMake 3.20", "Constraints: must work on CMake 3.20, C++17");
        assertThat(survey("Gemfile", "lib/a.rb", "spec/a_spec.rb"))
                .contains(
                        "Type: Ruby code",
                        "Stack: Ruby, Gemfile",
                        "Test files: in spec/, named *_spec.rb, such as spec/a_spec.rb");
    }

    @Test
    void readsTheProjectsBelowARootThatHasNone() throws Exception {
        assertThat(survey(
                        "web/package.json\n{\"dependencies\": {\"react\": \"19\"}}",
                        "web/index.js",
                        "api/requirements.txt\nflask==3.0",
                        "api/app.py"))
                .contains(
                        "Type: monorepo of 2 packages",
                        "Entry points: api/app.py, web/index.js",
                        "Stack: JavaScript, Python, Node.js, flask ==3.0, react 19");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{\"bin\": [1, null], \"engines\": 3, \"main\": \"\\u0000\"}",
                "[[[",
                "project = 1\nbin = 2\n[package]\nname = []",
                "<dependency><parent>",
                "\0\uFFFD"
            })
    void aMalformedManifestOnlySaysLess(String text) throws Exception {
        assertThat(survey(Stream.concat(
                                Stream.of("main.py"), Manifests.NAMES.stream().map(name -> name + "\n" + text))
                        .toArray(String[]::new)))
                .contains("Entry points: main.py");
    }

    @Test
    void staysShortWhateverTheProjectHolds() throws Exception {
        String name = "very long ".repeat(20).strip();
        Project project = project(Stream.concat(
                        Stream.of("package.json\n{\"description\": \"two\\nlines " + name + "\"}"),
                        IntStream.range(0, 30).mapToObj(i -> name + i + "/main.js"))
                .toArray(String[]::new));

        assertThat(Survey.of(project, List.of(new Check("a\n" + name + name, "", Check.Duty.GUARD)))
                        .lines())
                .hasSizeBetween(5, 11)
                .allSatisfy(line -> assertThat(line).matches("[A-Z][a-z ]+: .+").hasSizeLessThanOrEqualTo(200));
    }

    @Test
    void notesAndAPlanAreNoProjectYet() throws Exception {
        assertThat(Survey.bare(project())).isTrue();
        assertThat(Survey.bare(project(
                        "README.md",
                        "LICENSE-MIT",
                        ".gitignore",
                        "AGENTS.md",
                        "notes/idea.txt",
                        "setpoint.toml",
                        "tasks.toml\n[[unit]]")))
                .isTrue();
        assertThat(survey("README.md"))
                .containsExactly("Type: empty; there is no project yet", "Architecture: README.md");
        for (String file :
                List.of("a.py", "Cargo.toml", "CMakeLists.txt", "requirements.txt", "Makefile", "readme.py")) {
            assertThat(Survey.bare(project("README.md", file))).as(file).isFalse();
        }
        assertThat(Survey.bare(project(IntStream.range(0, 30)
                        .mapToObj(i -> "book/" + i + ".md")
                        .toArray(String[]::new))))
                .isFalse();
    }
}
