package dev.setpoint.sensor.runner;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The scripts of {@code package.json}, as npm, pnpm and yarn run them. */
final class PackageScripts {
    /** These can swap the shell that runs scripts, or preload code into every test. */
    static final List<Configuration> CONFIGURATION =
            List.of(Configuration.file("{.npmrc,.yarnrc,.yarnrc.yml,.pnpmfile.cjs}"));

    private static final Pattern EVERY_PACKAGE = Pattern.compile("-ws|--workspaces|-r|--recursive|workspaces|foreach");
    private static final Pattern ONE_PACKAGE =
            Pattern.compile("-w|--workspace|--filter|-F|workspace|--prefix|-C|--dir|--cwd");

    private PackageScripts() {}

    /** One script of one package. */
    record Entry(String folder, String name, String text) {
        Configuration definition() {
            String pointer = name.replace("~", "~0").replace("/", "~1");
            return Configuration.fields(
                    "/" + Project.join(folder, "package.json"),
                    Stream.of("", "pre", "post")
                            .map(hook -> "/scripts/" + hook + pointer)
                            .toList());
        }
    }

    static Optional<String> suite(Project project, String folder) throws IOException {
        boolean pnpm = project.has(Project.join(folder, "pnpm-lock.yaml")) && project.onPath("pnpm");
        boolean yarn = project.has(Project.join(folder, "yarn.lock")) && project.onPath("yarn");
        if (hasTests(project, folder)) {
            return Optional.of(pnpm ? "pnpm test" : yarn ? "yarn test" : "npm test");
        }
        boolean pnpmWorkspace = project.has(Project.join(folder, "pnpm-workspace.yaml")) && project.onPath("pnpm");
        if (pnpmWorkspace || manifest(project, folder).has("workspaces")) {
            for (String member : packages(project, folder, List.of())) {
                if (hasTests(project, member)) {
                    return Optional.of(pnpmWorkspace ? "pnpm -r test" : "npm test --workspaces --if-present");
                }
            }
        }
        return Optional.empty();
    }

    private static boolean hasTests(Project project, String folder) throws IOException {
        String test = manifest(project, folder).at("/scripts/test").asText();
        return !test.isBlank() && !test.contains("no test specified");
    }

    /** The scripts that a call runs, hooks included and with its arguments appended; none if it is no package manager. */
    static List<Entry> reachedBy(Script.Call call, Project project) throws IOException {
        if (!call.words().getFirst().matches("(.*/)?(npm|pnpm|yarn)")) {
            return List.of();
        }
        String name = "";
        List<String> selected = new ArrayList<>();
        StringBuilder arguments = new StringBuilder();
        boolean every = false;
        boolean passing = false;
        for (Iterator<String> words = call.words().stream().skip(1).iterator(); words.hasNext(); ) {
            String word = words.next();
            String[] option = word.split("=", 2);
            if (!passing && ONE_PACKAGE.matcher(option[0]).matches() && (option.length == 2 || words.hasNext())) {
                selected.add(option.length == 2 ? option[1] : words.next());
            } else if (!passing && EVERY_PACKAGE.matcher(word).matches()) {
                every = true;
            } else if (!passing && word.equals("--")) {
                passing = true;
            } else if (name.isEmpty()) {
                name = word.startsWith("-") || word.matches("run|run-script") ? "" : word.equals("t") ? "test" : word;
            } else if (passing || !word.matches("-s|--silent|--if-present")) {
                arguments.append(' ').append(Shell.quote(word));
            }
        }
        List<Entry> entries = new ArrayList<>();
        for (String folder : every || !selected.isEmpty()
                ? packages(project, call.folder(), selected)
                : List.of(nearest(project, call.folder()))) {
            JsonNode scripts = manifest(project, folder).path("scripts");
            for (String hook : scripts.has(name) ? List.of("pre", "", "post") : List.<String>of()) {
                if (scripts.has(hook + name)) {
                    entries.add(new Entry(
                            folder,
                            hook + name,
                            scripts.path(hook + name).asText() + (hook.isEmpty() ? arguments : "")));
                }
            }
        }
        return List.copyOf(entries);
    }

    /** The packages that are selected by name or folder; all below {@code root} if that picks none. */
    private static List<String> packages(Project project, String root, List<String> selected) throws IOException {
        List<String> manifests = project.named("", "package.json"::equals);
        project.store()
                .load(manifests.stream()
                        .map(project.store().files(project.tree())::get)
                        .toList());
        List<String> all = manifests.stream().map(Project::folderOf).toList();
        List<String> picked = new ArrayList<>();
        for (String folder : all) {
            if (selected.contains(manifest(project, folder).path("name").asText())
                    || selected.stream()
                            .anyMatch(path -> Project.join(root, path).equals(folder))) {
                picked.add(folder);
            }
        }
        return picked.isEmpty()
                ? all.stream()
                        .filter(folder -> !folder.equals(root) && Project.within(root, folder))
                        .toList()
                : picked;
    }

    private static String nearest(Project project, String folder) throws IOException {
        return folder.isEmpty() || project.has(Project.join(folder, "package.json"))
                ? folder
                : nearest(project, Project.folderOf(folder));
    }

    static JsonNode manifest(Project project, String folder) throws IOException {
        return Json.lenient(project.text(Project.join(folder, "package.json")));
    }
}
