package dev.setpoint.sensor.stability;

import static java.util.stream.Collectors.joining;

import dev.setpoint.journal.Json;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Glob;
import dev.setpoint.sensor.runner.Configuration;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.runner.Script;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the builds, type checkers and linters that a project has set up for itself. */
public record Detection(Project project) {
    /** These are set up package by package. The others look after everything below their outermost configuration. */
    private static final Set<Tool> NEAREST = Set.of(Tool.BUILD_SCRIPT, Tool.TSC, Tool.GO_BUILD, Tool.GO_VET);

    private static final String OWN_SCRIPTS =
            "npm run lint; npm run typecheck; npm run type-check; npm run types; npm run check; npm run build;"
                    + " make lint typecheck mypy check";
    private static final String PROSE = "(?i).*\\.(md|rst|adoc)|(.*/)?(licen[sc]e|notice|authors)(\\.txt)?";
    /** Whatever silences a linter or a type checker that is not known here. */
    private static final Map<Aspect, String> ANY_DIRECTIVE = Map.of(
            Aspect.LINT,
            "lint|biome-|(?i:noqa)|nosec|CHECKSTYLE|NOSONAR|NOPMD|Suppress\\w*Warnings|#!?\\[(allow|expect)",
            Aspect.TYPES,
            "@ts-|(type|pyright|mypy|ty): *\\w|no_type_check");

    /** The project's tools for this aspect that read any of {@code files}, or are configured by one. */
    public List<Analyser> concerning(Aspect aspect, Collection<String> files) throws IOException {
        List<Analyser> found = new ArrayList<>();
        for (Tool tool : tools(aspect).toList()) {
            Predicate<String> configures = Glob.anyOf(
                    tool.configuration.stream().map(Configuration::glob).toList());
            Map<String, Optional<String>> known = new HashMap<>();
            Set<String> homes = new TreeSet<>();
            for (String file : files) {
                if (tool.reads(file) || configures.test(file)) {
                    home(tool, Project.folderOf(file), known).ifPresent(homes::add);
                }
            }
            for (String folder : homes) {
                List<String> theirs = asTheProjectRuns(tool, folder);
                for (String arguments : theirs.isEmpty() ? List.of(usualArguments(tool, folder)) : theirs) {
                    found.add(analyser(tool, folder, arguments));
                }
            }
        }
        return found;
    }

    /** A command from the settings, with what is known about the tools that it runs. */
    public Analyser named(Aspect aspect, String command) throws IOException {
        Script script = Script.of(command, "", project);
        List<Tool> known =
                tools(aspect).filter(tool -> !script.of(tool.word).isEmpty()).toList();
        boolean allKnown = !known.isEmpty()
                && script.calls().stream().allMatch(call -> known.stream().anyMatch(tool -> call.names(tool.word)));
        return new Analyser(
                aspect,
                new Check(command, "", Check.Duty.ANALYSIS),
                script,
                Shell.missingProgram(command, project.store().host(), Path.of(""))
                        .filter(program -> !program.contains("/"))
                        .orElse(""),
                file -> allKnown ? known.stream().anyMatch(tool -> tool.reads(file)) : !file.matches(PROSE),
                Stream.concat(script.definition().stream(), known.stream().flatMap(tool -> tool.configuration.stream()))
                        .toList(),
                Stream.concat(
                                known.stream().map(tool -> tool.directive),
                                Stream.of(allKnown ? "" : ANY_DIRECTIVE.getOrDefault(aspect, "")))
                        .filter(directive -> !directive.isEmpty())
                        .collect(joining("|")));
    }

    private static Stream<Tool> tools(Aspect aspect) {
        return Stream.of(Tool.values()).filter(tool -> tool.aspect == aspect);
    }

    /** The folder in which the tool runs for the files of {@code folder}. */
    private Optional<String> home(Tool tool, String folder, Map<String, Optional<String>> known) throws IOException {
        Optional<String> home = known.get(folder);
        if (home == null) {
            home = folder.isEmpty() ? Optional.empty() : home(tool, Project.folderOf(folder), known);
            // A workspace's packages may need each other built, which only its own script knows.
            boolean inWorkspace = tool == Tool.BUILD_SCRIPT
                    && home.isPresent()
                    && (has(home.get(), "pnpm-workspace.yaml") || says(home.get(), "package.json", "\"workspaces\""));
            if ((home.isEmpty() || (NEAREST.contains(tool) && !inWorkspace)) && configured(tool, folder)) {
                home = Optional.of(folder);
            }
            known.put(folder, home);
        }
        return home;
    }

    private boolean configured(Tool tool, String folder) throws IOException {
        return switch (tool) {
            case BUILD_SCRIPT ->
                Json.lenient(text(folder, "package.json")).path("scripts").has("build");
            case GO_BUILD, GO_VET -> has(folder, "go.mod");
            case CARGO_BUILD -> has(folder, "Cargo.toml");
            case MAVEN_BUILD -> has(folder, "pom.xml");
            case GRADLE_BUILD -> has(folder, "build.gradle build.gradle.kts settings.gradle settings.gradle.kts");
            case TSC -> has(folder, "tsconfig.json");
            case MYPY ->
                has(folder, "mypy.ini .mypy.ini") || says(folder, "pyproject.toml setup.cfg", "\\[(tool\\.)?mypy");
            case ESLINT ->
                has(
                                folder,
                                "eslint.config.js eslint.config.mjs eslint.config.cjs eslint.config.ts eslint.config.mts"
                                        + " .eslintrc .eslintrc.js .eslintrc.cjs .eslintrc.json .eslintrc.yml .eslintrc.yaml")
                        || says(folder, "package.json", "\"eslintConfig\"");
            case RUFF -> has(folder, "ruff.toml .ruff.toml") || says(folder, "pyproject.toml", "\\[tool\\.ruff");
            case CLIPPY ->
                has(folder, "Cargo.toml")
                        && (has(folder, "clippy.toml .clippy.toml")
                                || says(
                                        folder,
                                        "Cargo.toml rust-toolchain.toml Makefile justfile src/lib.rs src/main.rs",
                                        "clippy")
                                || inWorkflows("clippy"));
            case CHECKSTYLE ->
                says(folder, "pom.xml", Tool.CHECKSTYLE_PLUGIN)
                        || says(folder, "build.gradle build.gradle.kts", "(?m)^\\s*(id|apply)?.{0,10}\\bcheckstyle\\b");
        };
    }

    private Analyser analyser(Tool tool, String folder, String arguments) throws IOException {
        boolean maven = tool == Tool.MAVEN_BUILD || (tool == Tool.CHECKSTYLE && has(folder, "pom.xml"));
        String name = switch (tool) {
            case BUILD_SCRIPT -> has(folder, "pnpm-lock.yaml") ? "pnpm" : has(folder, "yarn.lock") ? "yarn" : "npm";
            case GO_BUILD, GO_VET -> "go";
            case CARGO_BUILD, CLIPPY -> "cargo";
            case MAVEN_BUILD, GRADLE_BUILD, CHECKSTYLE -> maven ? "mvn" : "gradle";
            case TSC -> says(folder, "package.json", "\"vue-tsc\"") ? "vue-tsc" : "tsc";
            case MYPY, ESLINT, RUFF -> tool.word;
        };
        Optional<String> program = program(name, folder);
        String command = (program.orElse(name) + " " + arguments).strip();
        Script script = Script.of(command, folder, project);
        String missing =
                program.isEmpty() ? name : tool == Tool.CLIPPY && !project.onPath("cargo-clippy") ? "clippy" : "";
        return new Analyser(
                tool.aspect,
                new Check(command, folder, Check.Duty.ANALYSIS),
                script,
                missing,
                file -> tool.reads(file) && Project.within(folder, file),
                tool == Tool.BUILD_SCRIPT ? script.definition() : tool.configuration,
                tool.directive);
    }

    private String usualArguments(Tool tool, String folder) throws IOException {
        return switch (tool) {
            case BUILD_SCRIPT -> "run build";
            case GO_BUILD -> "build ./...";
            case CARGO_BUILD -> "build";
            case MAVEN_BUILD -> "-B -q compile";
            case GRADLE_BUILD -> "classes";
            // With references, a plain tsc checks nothing.
            case TSC -> says(folder, "tsconfig.json", "\"references\"") ? "-b" : "--noEmit";
            // Test folders often repeat a module's name, and that stops mypy.
            case MYPY ->
                says(folder, "mypy.ini .mypy.ini pyproject.toml setup.cfg", "(?m)^(files|modules)\\s*=")
                        ? ""
                        : says(folder, "mypy.ini .mypy.ini pyproject.toml setup.cfg", "(?m)^exclude\\s*=")
                                ? "."
                                : ". --exclude '(^|/)tests?/'";
            case ESLINT -> ".";
            // A clean copy holds nothing that git ignores, so .gitignore could only hide a tracked file.
            case RUFF -> "check --no-fix --no-respect-gitignore";
            // A denied lint would stop the build, and hide every crate after it.
            case CLIPPY -> "clippy --all-targets -- --cap-lints warn";
            case GO_VET -> "vet ./...";
            case CHECKSTYLE ->
                has(folder, "pom.xml")
                        ? "-B checkstyle:check" + execution(folder) + " -Dcheckstyle.failOnViolation=false"
                        : "checkstyleMain --continue";
        };
    }

    /** The arguments that the project's own scripts give the tool, since they say which files it is meant for. */
    private List<String> asTheProjectRuns(Tool tool, String folder) throws IOException {
        if (!Set.of(Tool.TSC, Tool.MYPY, Tool.ESLINT, Tool.RUFF).contains(tool)) {
            return List.of();
        }
        String usual = usualArguments(tool, folder);
        return Script.of(OWN_SCRIPTS, folder, project).of(tool.word).stream()
                .filter(call ->
                        call.folder().equals(folder) && !call.words().getFirst().equals("make"))
                .map(call -> call.after(tool.word))
                .filter(words ->
                        words.stream().noneMatch(word -> word.matches(".*[$`<>].*|-[fow]|--(format|out|watch).*")))
                .filter(words -> tool != Tool.RUFF || words.indexOf("check") == 0)
                .map(words -> words.stream()
                        .filter(word -> !word.equals("--fix"))
                        .map(Shell::quote)
                        .collect(joining(" ")))
                .map(arguments -> tool == Tool.RUFF ? arguments.replaceFirst("check", usual) : arguments)
                .distinct()
                .toList();
    }

    /** Maven applies an execution's configuration only to a goal that names it. */
    private String execution(String folder) throws IOException {
        Matcher plugin = Pattern.compile(Tool.CHECKSTYLE_PLUGIN).matcher(text(folder, "pom.xml"));
        Matcher execution =
                Pattern.compile("<execution>\\s*(?:<id>([\\w.-]+)</id>)?").matcher(plugin.find() ? plugin.group() : "");
        return execution.find() ? "@" + Optional.ofNullable(execution.group(1)).orElse("default") : "";
    }

    /** The project's own copy if it has one, here or in a folder above; otherwise the one on PATH. */
    private Optional<String> program(String name, String folder) throws IOException {
        if (name.matches("mvn|gradle") && has(folder, name + "w")) {
            return Optional.of("./" + name + "w");
        }
        return Stream.iterate("", up -> !Project.join(folder, up).startsWith(".."), up -> up + "../")
                .flatMap(up -> Stream.of("node_modules/.bin/", ".venv/bin/", "venv/bin/")
                        .map(bin -> up + bin + name))
                .filter(path -> project.installed(Project.join(folder, path)))
                .findFirst()
                .or(() -> Optional.of(name).filter(project::onPath));
    }

    private boolean inWorkflows(String regex) throws IOException {
        return says("", String.join(" ", project.named(".github/workflows", name -> true)) + " .gitlab-ci.yml", regex);
    }

    private boolean has(String folder, String names) throws IOException {
        Set<String> paths = project.paths();
        return Stream.of(names.split(" ")).anyMatch(name -> paths.contains(Project.join(folder, name)));
    }

    private boolean says(String folder, String names, String regex) throws IOException {
        for (String name : names.split(" ", -1)) {
            if (has(folder, name)
                    && Pattern.compile(regex).matcher(text(folder, name)).find()) {
                return true;
            }
        }
        return false;
    }

    private String text(String folder, String name) throws IOException {
        return project.text(Project.join(folder, name));
    }
}
