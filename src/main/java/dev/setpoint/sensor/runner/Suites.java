package dev.setpoint.sensor.runner;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Check;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the commands that together run all of a repository's tests, in every project that it holds. */
public final class Suites {
    private static final Predicate<String> MANIFEST = Pattern.compile(
                    "package\\.json|pyproject\\.toml|setup\\.py|go\\.mod|Cargo\\.toml|pom\\.xml|(build|settings)\\.gradle(\\.kts)?")
            .asMatchPredicate();
    /** A manifest in such a folder is something to look at or to test with, not a project. */
    private static final Pattern EXHIBIT = Pattern.compile(
            "(^|/)(_*(examples?|samples?|fixtures?|testdata|tests?|templates?|docs?|vendor|third[_-]party|bench\\w*|fuzz|resources|node_modules)_*|\\.[^/]+)(/|$)");

    private static final Pattern IMPORTS_OUTPUT = Pattern.compile("[\"'](?:\\.\\.?/)+(dist|build|lib|out)[/\"']");
    private static final int MOST_TESTS_READ = 50;

    private final Project project;
    private final List<Script> running = new ArrayList<>();
    private final List<Check> suites = new ArrayList<>();
    /** For each kind of suite, the folders whose tests are seen to, with all below them. */
    private final Map<String, List<String>> claimed = new HashMap<>();

    private Suites(Project project) {
        this.project = project;
    }

    /** The suites, outermost first, less what {@code checks} run anyway. */
    public static List<Check> of(Project project, List<Check> checks) throws IOException {
        Suites found = new Suites(project);
        for (Check check : checks) {
            found.running.add(Script.of(check.command(), check.folder(), project));
        }
        Set<String> folders = new TreeSet<>(Set.of(""));
        project.named("", MANIFEST).stream()
                .map(Project::folderOf)
                .filter(folder -> !EXHIBIT.matcher(folder).find())
                .forEach(folders::add);
        for (String folder : folders) {
            found.addSuitesIn(folder);
        }
        if (found.claimed.isEmpty()
                && Pattern.compile("(?m)^test\\s*:(?!=)")
                        .matcher(project.text("Makefile"))
                        .find()
                && project.onPath("make")) {
            found.addScript("make test", "");
        }
        return found.suites;
    }

    private void addSuitesIn(String folder) throws IOException {
        Optional<String> scripted =
                isClaimed("scripts", folder) ? Optional.empty() : PackageScripts.suite(project, folder);
        if (scripted.isPresent()) {
            claim("scripts", folder);
            addScript(testsNeedBuild(folder) ? "npm run build; " + scripted.get() : scripted.get(), folder);
        }
        for (Runner runner : Runners.KNOWN) {
            String kind = runner instanceof NodeRunner
                    ? "scripts"
                    : runner instanceof Unittest ? new Pytest().name() : runner.name();
            Optional<String> command = isClaimed(kind, folder) ? Optional.empty() : runner.suite(project, folder);
            if (command.isPresent()) {
                // Go alone stops at the next module, unless a workspace joins them.
                claim(
                        kind,
                        runner instanceof GoTest && !project.has(Project.join(folder, "go.work"))
                                ? Project.join(folder, "go.mod")
                                : folder);
                boolean covered = false;
                for (Script script : running) {
                    covered |= runner.covers(script, project, folder);
                }
                if (!covered) {
                    suites.add(new Check(command.get(), folder, Check.Duty.GUARD));
                }
            }
        }
    }

    private void addScript(String command, String folder) throws IOException {
        Script script = Script.of(command, folder, project);
        if (!running.stream().flatMap(other -> other.calls().stream()).toList().containsAll(script.calls())) {
            suites.add(new Check(command, folder, Check.Duty.GUARD));
        }
        running.add(script);
    }

    /** Whether the tests import build output, which a clean copy lacks, and their own script doesn't make it. */
    private boolean testsNeedBuild(String folder) throws IOException {
        JsonNode scripts =
                Json.lenient(project.text(Project.join(folder, "package.json"))).path("scripts");
        if (!scripts.has("build")
                || (scripts.path("pretest").asText() + scripts.path("test").asText()).matches(".*(build|tsc).*")) {
            return false;
        }
        List<String> tests =
                project
                        .named(
                                folder,
                                Pattern.compile(".*(test|spec).*\\.[cm]?[jt]sx?")
                                        .asMatchPredicate())
                        .stream()
                        .limit(MOST_TESTS_READ)
                        .toList();
        project.store()
                .load(tests.stream()
                        .map(project.store().files(project.tree())::get)
                        .toList());
        for (String test : tests) {
            for (Matcher output = IMPORTS_OUTPUT.matcher(project.text(test)); output.find(); ) {
                String path =
                        Project.join(Project.folderOf(test), output.group().replaceAll("[\"']", ""));
                if (project.paths().stream().noneMatch(file -> file.startsWith(path))) {
                    return true;
                }
            }
        }
        return false;
    }

    private void claim(String kind, String folder) {
        claimed.computeIfAbsent(kind, none -> new ArrayList<>()).add(folder);
    }

    private boolean isClaimed(String kind, String folder) {
        return claimed.getOrDefault(kind, List.of()).stream()
                .anyMatch(outer -> !outer.equals(folder) && Project.within(outer, folder));
    }
}
