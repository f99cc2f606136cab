package dev.setpoint.sensor.survey;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Words;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.SystemModel;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.survey.Facts.Kind;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Identification by code alone: the same tree always gets the same few lines. */
public final class Survey {
    private static final int LONGEST_LINE = 200;
    private static final int MOST_ENTRIES = 5;
    private static final int MOST_PROJECTS_READ = 4;
    /** With more notes than this, the notes are the project. */
    private static final int MOST_NOTES = 20;

    private static final Pattern NOTE = Pattern.compile(
            "(?i)(?:.*/)?(?:(?:readme|licen[cs]e|copying|notice|authors|todo|notes?|plan)(?:-\\w+)?|(?!cmakelists|requirements).*\\.(?:md|markdown|txt|rst|adoc|pdf|png|jpe?g))|setpoint\\.toml");
    private static final List<String> GUIDES =
            List.of("AGENTS.md", "CLAUDE.md", "CONTRIBUTING.md", ".github/CONTRIBUTING.md");
    private static final Pattern STYLE = Pattern.compile(
            "\\.editorconfig|\\.(?:prettier|eslint|pylint)rc.*|(?:prettier|eslint)\\.config\\..*|biome\\.jsonc?|tsconfig\\.json|\\.?(?:ruff|rustfmt|clippy)\\.toml"
                    + "|\\.flake8|mypy\\.ini|\\.golangci\\..*|\\.clang-(?:format|tidy)|\\.rubocop\\.yml|\\.pre-commit-config\\.yaml");
    private static final Pattern LOCK =
            Pattern.compile(".*\\.lock[b]?|.*-lock\\.(?:json|yaml)|go\\.sum|gradle\\.lockfile");
    private static final Pattern OTHER_BUILD = Pattern.compile(
            "Makefile|Dockerfile|Gemfile|composer\\.json|mix\\.exs|setup\\.py|Package\\.swift|pubspec\\.yaml|build\\.(?:sbt|zig)|meson\\.build|MODULE\\.bazel|.*\\.(?:sln|csproj)");

    private Survey() {}

    /** {@code suites} are the commands that run the project's tests. */
    public static SystemModel of(Project project, List<Check> suites) throws IOException {
        Layout layout = new Layout(project.paths());
        if (bare(project)) {
            return new SystemModel(
                    1,
                    Stream.of(
                                    line("Type", Stream.of("empty; there is no project yet")),
                                    line("Architecture", layout.rootFiles().stream()))
                            .flatMap(Optional::stream)
                            .toList());
        }
        List<String> projects = layout.projects();
        Facts facts = Manifests.read(
                project,
                projects.stream()
                        .limit(projects.contains("") ? 1 : MOST_PROJECTS_READ)
                        .toList());
        List<String> entries = Stream.of(
                        facts.entries.stream(),
                        layout.entries(),
                        facts.modules.stream().filter(project.paths()::contains))
                .flatMap(some -> some.limit(MOST_ENTRIES))
                .distinct()
                .limit(MOST_ENTRIES)
                .toList();
        List<String> root = layout.rootFiles();
        return new SystemModel(
                1,
                Stream.of(
                                line(
                                        "Type",
                                        Stream.of(kind(facts, layout, projects, entries)
                                                + (facts.about.isEmpty()
                                                        ? ""
                                                        : " ("
                                                                + Words.line(
                                                                        facts.about.stream()
                                                                                .limit(2)
                                                                                .collect(joining(": ")),
                                                                        140)
                                                                + ")"))),
                                line("Architecture", layout.folders().stream()),
                                line("Entry points", entries.stream()),
                                line(
                                        "Stack",
                                        Stream.of(
                                                        layout.languages().stream()
                                                                .filter(language -> facts.runtimes.stream()
                                                                        .noneMatch(runtime ->
                                                                                runtime.startsWith(language + " "))),
                                                        facts.runtimes.stream(),
                                                        facts.dependencies(),
                                                        root.stream().filter(OTHER_BUILD.asMatchPredicate()))
                                                .flatMap(some -> some)),
                                line(
                                        "Tests",
                                        suites.isEmpty()
                                                ? Stream.of("no command that runs them was found")
                                                : suites.stream().map(Check::name)),
                                line("Test files", layout.tests().stream()),
                                line(
                                        "Conventions",
                                        Stream.of(
                                                        GUIDES.stream()
                                                                .filter(project.paths()::contains)
                                                                .map(guide -> "see " + guide),
                                                        facts.conventions.stream(),
                                                        root.stream().filter(STYLE.asMatchPredicate()))
                                                .flatMap(some -> some)),
                                line(
                                        "Constraints",
                                        Stream.of(
                                                        facts.constraints.stream(),
                                                        root.stream()
                                                                .filter(LOCK.asMatchPredicate())
                                                                .map(lock -> "locked by " + lock),
                                                        layout.foreign().stream()
                                                                .map(folder -> folder + " is generated or vendored"))
                                                .flatMap(some -> some)))
                        .flatMap(Optional::stream)
                        .toList());
    }

    /** Whether the tree holds no project yet: nothing but a few notes, a plan, and tools' hidden settings. */
    public static boolean bare(Project project) throws IOException {
        List<String> visible = project.paths().stream()
                .filter(path -> !path.startsWith("."))
                .limit(MOST_NOTES + 1)
                .toList();
        List<String> others =
                visible.stream().filter(NOTE.asMatchPredicate().negate()).toList();
        if (visible.size() > MOST_NOTES || !others.stream().allMatch(path -> path.endsWith(".toml"))) {
            return false;
        }
        for (String path : others) {
            if (!project.text(path).contains("[[unit")) {
                return false;
            }
        }
        return true;
    }

    private static String kind(Facts facts, Layout layout, List<String> projects, List<String> entries) {
        if (facts.kinds.contains(Kind.MONOREPO) || projects.size() > (projects.contains("") ? MOST_PROJECTS_READ : 1)) {
            return Kind.MONOREPO.words + " of "
                    + Words.count(
                            projects.stream()
                                    .filter(folder -> !folder.isEmpty())
                                    .count(),
                            "package");
        }
        if (entries.stream().anyMatch(path -> path.matches("(?:.*/)?(?:main\\.go|__main__\\.py|Main\\.(?:java|kt))"))) {
            facts.kinds.add(Kind.CLI);
        }
        if (!facts.kinds.isEmpty()) {
            return facts.kinds.iterator().next().words;
        }
        if (layout.languages().isEmpty()) {
            return "documents or data";
        }
        if (entries.stream().anyMatch(path -> path.endsWith("index.html"))) {
            return Kind.WEB_APP.words;
        }
        return layout.entries().findAny().isPresent()
                ? "application"
                : projects.isEmpty() ? layout.languages().getFirst() + " code" : Kind.LIBRARY.words;
    }

    /** As many whole items as fit; empty if there are none. */
    private static Optional<String> line(String label, Stream<String> items) {
        return items.distinct()
                .limit(LONGEST_LINE / 4)
                .map(item -> Words.line(item, LONGEST_LINE - label.length() - ": …".length()))
                .reduce((some, item) ->
                        (label + ": " + some + ", " + item).length() > LONGEST_LINE ? some : some + ", " + item)
                .map(text -> label + ": " + text);
    }
}
