package dev.setpoint.sensor.browser;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Json;
import dev.setpoint.sensor.runner.Project;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * How a tree's app is served.
 *
 * @param folder relative to the repository's root
 * @param command listens on {@code $PORT}; empty if the folder is served as it is
 */
public record Recipe(String folder, String command) {
    private static final List<String> USUAL_FOLDERS = List.of("", "web", "frontend", "client", "app", "ui", "apps/web");
    /** With one of these, an index.html is a template. */
    private static final List<String> OTHER_BUILDERS =
            List.of("react-scripts", "webpack", "parcel", "@angular/core", "@vue/cli-service", "express");

    private static final Pattern REMOTE_BASE = Pattern.compile("\\bbase\\s*:\\s*[\"'`]https?://");

    /**
     * The app at or just below {@code folder}, if there is one. Vite and Next are built as they would be shipped, since
     * a development server's sizes and timings say nothing.
     *
     * @param command the user's own; empty to recognise one
     */
    public static Optional<Recipe> find(Project project, String folder, String command) throws IOException {
        if (!command.isEmpty()) {
            return Optional.of(new Recipe(folder, command));
        }
        for (String usual : USUAL_FOLDERS) {
            Optional<Recipe> found = at(project, Project.join(folder, usual));
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private static Optional<Recipe> at(Project project, String folder) throws IOException {
        JsonNode manifest =
                Json.lenient(project.text(Project.join(folder, "package.json")).replace("\uFEFF", ""));
        Predicate<String> uses = name -> manifest.path("dependencies").has(name)
                || manifest.path("devDependencies").has(name);
        if (uses.test("next")) {
            return Optional.of(new Recipe(folder, "next build && exec next start --hostname 127.0.0.1 --port $PORT"));
        }
        boolean page = project.has(Project.join(folder, "index.html"));
        if (uses.test("vite") && (page || uses.test("@sveltejs/kit"))) {
            String base = "";
            for (String kind : List.of("js", "ts", "mjs", "mts")) {
                // Such a build would load the deployed scripts instead of its own.
                if (REMOTE_BASE
                        .matcher(project.text(Project.join(folder, "vite.config." + kind)))
                        .find()) {
                    base = " --base /";
                }
            }
            return Optional.of(new Recipe(
                    folder,
                    "vite build" + base + " && exec vite preview" + base
                            + " --host 127.0.0.1 --port $PORT --strictPort"));
        }
        if (OTHER_BUILDERS.stream().anyMatch(uses)) {
            return Optional.empty();
        }
        return page
                ? Optional.of(new Recipe(folder, ""))
                : project.has(Project.join(folder, "public/index.html"))
                        ? Optional.of(new Recipe(Project.join(folder, "public"), ""))
                        : Optional.empty();
    }

    /** Whether a file, or a glob of files, may be one of its pages' own. */
    public boolean holds(String path) {
        return folder.isEmpty() ? forBrowsers(path) : path.startsWith(folder + "/");
    }

    public static boolean forBrowsers(String path) {
        return path.matches(
                "(?i).*(\\*|\\.(html?|[cm]?[jt]sx?|vue|svelte|astro|mdx|s?css|sass|less|json|ya?ml|svg|png|jpe?g|webp|avif|gif|woff2?|wasm))");
    }

    public String name() {
        return command.isEmpty()
                ? "the files in " + (folder.isEmpty() ? "the project's root" : folder)
                : "`" + command + "`" + (folder.isEmpty() ? "" : " in " + folder);
    }
}
