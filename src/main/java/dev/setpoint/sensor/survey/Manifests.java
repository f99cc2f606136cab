package dev.setpoint.sensor.survey;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.survey.Facts.Kind;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the manifests in one folder. One that is malformed says less, and is never an error. */
final class Manifests {
    static final Set<String> NAMES = Set.of(
            "package.json",
            "pyproject.toml",
            "requirements.txt",
            "go.mod",
            "Cargo.toml",
            "pom.xml",
            "build.gradle",
            "build.gradle.kts",
            "CMakeLists.txt");
    private static final int MOST_READ = 200_000;
    private static final Pattern REQUIREMENT = Pattern.compile(
            "(?m)^([A-Za-z][\\w.-]*+)(?:\\[[^]\\n]*+])?\\h*+\\(?([<>=~!][^;#)\\s]*+(?: \\d[^;#)\\s]*+)?)?");

    private final Project project;
    private final String prefix;
    private final Facts facts;

    private Manifests(Project project, String folder, Facts facts) {
        this.project = project;
        this.prefix = folder.isEmpty() ? "" : folder + "/";
        this.facts = facts;
    }

    static Facts read(Project project, List<String> folders) throws IOException {
        Facts facts = new Facts();
        List<Manifests> all = folders.stream()
                .map(folder -> new Manifests(project, folder, facts))
                .toList();
        project.store()
                .load(all.stream()
                        .flatMap(one -> NAMES.stream().map(name -> one.prefix + name))
                        .map(project.store().files(project.tree())::get)
                        .filter(Objects::nonNull)
                        .toList());
        for (Manifests one : all) {
            for (String name : new TreeSet<>(NAMES)) {
                if (project.has(one.prefix + name)) {
                    one.read(
                            name,
                            Words.head(project.text(one.prefix + name), MOST_READ)
                                    .replace("\uFEFF", ""));
                }
            }
        }
        return facts;
    }

    private void read(String name, String text) throws IOException {
        switch (name) {
            case "package.json" -> node(Json.lenient(text));
            case "pyproject.toml" -> python(toml(text));
            case "requirements.txt" -> requirements(text, facts::uses);
            case "go.mod" -> go(text);
            case "Cargo.toml" -> rust(toml(text));
            case "pom.xml" -> maven(text.replaceAll("(?s)<!--.*?(?:-->|$)", ""));
            case "CMakeLists.txt" -> cmake(text);
            default -> gradle(text);
        }
    }

    private void node(JsonNode manifest) throws IOException {
        about(manifest);
        facts.runtimes.add(("Node.js " + manifest.at("/engines/node").asText()).strip());
        manifest.path("dependencies")
                .properties()
                .forEach(one -> facts.uses(one.getKey(), one.getValue().asText()));
        manifest.path("devDependencies")
                .properties()
                .forEach(one -> facts.buildsWith(one.getKey(), one.getValue().asText()));
        manifest.path("engines")
                .properties()
                .forEach(one -> add(
                        facts.constraints, one.getKey() + " ", one.getValue().asText()));
        add(
                facts.constraints,
                "installs with ",
                manifest.path("packageManager").asText().replaceFirst("\\+.*", ""));
        facts.conventions.add(
                manifest.path("type").asText().equals("module")
                        ? "ES modules"
                        : project.has(prefix + "tsconfig.json") ? "TypeScript modules" : "CommonJS");
        kind(Kind.MONOREPO, manifest.has("workspaces") || project.has(prefix + "lerna.json"));
        kind(Kind.CLI, manifest.has("bin"));
        kind(
                Kind.LIBRARY,
                (manifest.has("main") || manifest.has("exports"))
                        && !manifest.path("private").asBoolean());
        JsonNode exports = manifest.path("exports");
        for (JsonNode field :
                List.of(manifest.path("bin"), manifest.path("main"), exports.has(".") ? exports.path(".") : exports)) {
            for (String path : leaves(field).toList()) {
                entry(path.replaceFirst("^\\./", ""));
            }
        }
    }

    private void python(JsonNode manifest) {
        JsonNode poetry = manifest.at("/tool/poetry");
        JsonNode described = manifest.has("project") ? manifest.path("project") : poetry;
        about(described);
        String python = described
                .path("requires-python")
                .asText(poetry.at("/dependencies/python").asText());
        minimum("Python", python);
        requirements(leaves(manifest.at("/project/dependencies")).collect(joining("\n")), facts::uses);
        requirements(
                Stream.of("/project/optional-dependencies", "/dependency-groups")
                        .flatMap(table -> leaves(manifest.at(table)))
                        .collect(joining("\n")),
                facts::buildsWith);
        versions(poetry.path("dependencies"), facts::uses);
        described
                .path("scripts")
                .properties()
                .forEach(
                        script -> facts.entries.add(script.getValue().asText() + " (command " + script.getKey() + ")"));
        kind(Kind.MONOREPO, manifest.at("/tool/uv").has("workspace"));
        kind(Kind.CLI, described.has("scripts"));
        kind(Kind.LIBRARY, manifest.has("build-system"));
        Stream.of("ruff", "black", "isort", "mypy", "pyright")
                .filter(manifest.path("tool")::has)
                .forEach(facts.conventions::add);
        String module = described.path("name").asText().replace('-', '_');
        Stream.of("src/", "")
                .map(folder -> prefix + folder + module + "/__init__.py")
                .forEach(facts.modules::add);
    }

    private static void requirements(String lines, BiConsumer<String, String> to) {
        REQUIREMENT
                .matcher(lines)
                .results()
                .forEach(one -> to.accept(one.group(1).toLowerCase(Locale.ROOT), requireNonNullElse(one.group(2), "")));
    }

    private void go(String text) throws IOException {
        String module = first(text, "(?m)^module\\h+(\\S+)");
        add(facts.about, "", module);
        minimum("Go", first(text, "(?m)^go\\h+(\\S+)"));
        all(text, "(?m)^(?:require)?\\h+\\S*?([^/\\s]++)(?:/v\\d+)?\\h+(v\\S++)\\h*+$")
                .forEach(one -> facts.uses(one.group(1), one.group(2)));
        kind(Kind.MONOREPO, project.has(prefix + "go.work"));
        facts.conventions.add("gofmt");
        facts.modules.add(prefix + module.replaceFirst("/v\\d+$", "").replaceFirst(".*/", "") + ".go");
    }

    private void rust(JsonNode manifest) throws IOException {
        JsonNode described = manifest.has("package") ? manifest.path("package") : manifest.at("/workspace/package");
        about(described);
        minimum("Rust", described.path("rust-version").asText());
        add(facts.conventions, "edition ", described.path("edition").asText());
        versions(manifest.path("dependencies"), facts::uses);
        versions(manifest.at("/workspace/dependencies"), facts::uses);
        kind(Kind.MONOREPO, manifest.has("workspace") && !manifest.has("package"));
        kind(Kind.CLI, manifest.has("bin") || project.has(prefix + "src/main.rs"));
        kind(Kind.LIBRARY, project.has(prefix + "src/lib.rs"));
        for (String path : Stream.concat(
                        manifest.path("bin").findValuesAsText("path").stream(), Stream.of("src/main.rs", "src/lib.rs"))
                .toList()) {
            entry(path);
        }
    }

    private void maven(String text) {
        Map<String, String> properties = new HashMap<>();
        all(text, "<([\\w.-]++)>([^<]*+)</\\1>")
                .forEach(one -> properties.putIfAbsent(
                        "${" + one.group(1) + "}", one.group(2).strip()));
        UnaryOperator<String> resolved = value -> value.startsWith("${") ? properties.getOrDefault(value, "") : value;
        String own = text.replaceAll("(?s)<(parent|build|profiles|dependencyManagement)>.*?(?:</\\1>|$)", "");
        add(facts.about, "", first(own, "<artifactId>([^<]*)"));
        add(facts.about, "", first(own, "<description>([^<]*)"));
        minimum(
                "Java",
                resolved.apply(first(
                        text,
                        "<(?:maven\\.compiler\\.(?:release|source)|java\\.version|release|source)>([\\d$][^<]*)")));
        facts.runtimes.add("Maven");
        add(facts.runtimes, "Spring Boot ", first(text, "spring-boot-starter-parent</artifactId>\\s*<version>([^<]*)"));
        all(own, "(?s)<dependency>(.*?)(?:</dependency>|$)")
                .map(one -> one.group(1))
                .forEach(dependency -> jvm(
                        first(dependency, "<artifactId>([^<]*)"),
                        resolved.apply(first(dependency, "<version>([^<]*)")),
                        dependency.contains("<scope>test")));
        kind(Kind.MONOREPO, own.contains("<modules>"));
        jvmTools(text);
    }

    private void gradle(String text) {
        minimum(
                "Java",
                first(
                                text,
                                "(?:JavaLanguageVersion\\.of\\(|jvmToolchain\\(|sourceCompatibility\\h*=?\\h*(?:JavaVersion\\.VERSION_|['\"])?)(\\d[\\d._]*)")
                        .replace('_', '.'));
        facts.runtimes.add("Gradle");
        add(
                facts.runtimes,
                "Spring Boot ",
                first(text, "org\\.springframework\\.boot['\"]\\)? version ['\"]([^'\"]*)"));
        all(text, "\\b(implementation|api|testImplementation)[\\h(]++['\"][\\w.-]++:([\\w.-]++)(?::(\\d[^'\"]*+))?")
                .forEach(one -> jvm(
                        one.group(2),
                        requireNonNullElse(one.group(3), ""),
                        one.group(1).startsWith("test")));
        kind(Kind.CLI, text.contains("mainClass"));
        kind(Kind.LIBRARY, text.contains("java-library"));
        jvmTools(text);
    }

    private void jvm(String artifact, String version, boolean forTests) {
        if (forTests) {
            facts.buildsWith(artifact, version);
        } else {
            facts.uses(artifact, version);
        }
    }

    private void jvmTools(String build) {
        Stream.of("spotless", "checkstyle", "errorprone", "ktlint", "detekt")
                .filter(build::contains)
                .forEach(facts.conventions::add);
    }

    private void cmake(String text) {
        add(facts.about, "", first(text, "(?im)^\\h*project\\h*\\(\\s*([\\w.-]+)"));
        minimum("CMake", first(text, "(?i)cmake_minimum_required\\h*\\(\\s*VERSION\\s+(\\d+(?:\\.\\d+)*)"));
        add(facts.constraints, "C++", first(text, "(?:CMAKE_CXX_STANDARD\\s+|cxx_std_)(\\d+)"));
        all(text, "(?i)find_package\\h*\\(\\s*(\\w+)(?:\\h+([\\d.]+))?")
                .forEach(one -> facts.uses(one.group(1), requireNonNullElse(one.group(2), "")));
        kind(Kind.LIBRARY, text.contains("add_library"));
        kind(Kind.CLI, text.contains("add_executable") && !text.contains("add_library"));
    }

    private void about(JsonNode manifest) {
        add(facts.about, "", manifest.path("name").asText());
        add(facts.about, "", manifest.path("description").asText());
    }

    private void minimum(String runtime, String version) {
        facts.runtimes.add((runtime + " " + version).strip());
        add(facts.constraints, "must work on " + runtime + " ", version);
    }

    private void kind(Kind kind, boolean holds) {
        if (holds) {
            facts.kinds.add(kind);
        }
    }

    /** Build output is not in the tree, and nothing to edit, so its source stands for it. */
    private void entry(String path) throws IOException {
        String source = path.replaceFirst("^(?:dist|build|lib|out)/(.*?)(?:\\.d)?\\.[cm]?[jt]s$", "src/$1");
        for (String candidate : List.of(path, source + ".ts", source + ".js")) {
            if (project.has(prefix + candidate) && !candidate.endsWith(".d.ts")) {
                facts.entries.add(prefix + candidate);
                return;
            }
        }
    }

    private static void versions(JsonNode table, BiConsumer<String, String> to) {
        table.properties().stream()
                .filter(one -> !one.getKey().equals("python"))
                .forEach(one -> to.accept(
                        one.getKey(),
                        one.getValue().path("version").asText(one.getValue().asText())));
    }

    private static void add(Set<String> facts, String label, String value) {
        if (!value.isBlank()) {
            facts.add(label + value.strip());
        }
    }

    private static Stream<String> leaves(JsonNode node) {
        return node.isTextual() ? Stream.of(node.asText()) : node.valueStream().flatMap(Manifests::leaves);
    }

    private static Stream<MatchResult> all(String text, String pattern) {
        return Pattern.compile(pattern).matcher(text).results();
    }

    private static String first(String text, String pattern) {
        return all(text, pattern)
                .findFirst()
                .map(match -> match.group(1).strip())
                .orElse("");
    }

    private static JsonNode toml(String text) {
        try {
            return new TomlMapper().readTree(text);
        } catch (JsonProcessingException malformed) {
            return Json.object();
        }
    }
}
