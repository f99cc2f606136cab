package dev.setpoint.workspace;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A project's installed packages: where they are, when they are out of date, and how to bring them up to date. */
final class Dependencies {
    private static final Set<String> FOLDERS =
            Set.of("node_modules", "vendor", "bower_components", "Pods", ".yarn", ".pnp.cjs", ".pnp.loader.mjs");
    private static final Pattern MANIFEST = Pattern.compile(
            "package\\.json|pyproject\\.toml|requirements[^/]*\\.txt|package-lock\\.json|pnpm-lock\\.yaml|yarn\\.lock|uv\\.lock|poetry\\.lock|Gemfile(\\.lock)?|composer\\.(json|lock)");
    private static final Pattern DECLARES = Pattern.compile("(?i).*dependenc.*|overrides|resolutions|workspaces");

    /** The packages that build the documentation are not the tests', and can take minutes to install. */
    private static final Pattern FOR_DOCUMENTATION =
            Pattern.compile("(.*/)?(docs?/requirements[^/]*|requirements[-_.]docs?)\\.txt");

    private Dependencies() {}

    static boolean holdsThem(Path ignored) {
        String name = ignored.getFileName().toString();
        return FOLDERS.contains(name) || isVersionFile(name) || Files.exists(ignored.resolve("pyvenv.cfg"));
    }

    /** An editable install writes this among the sources (setuptools-scm, hatch-vcs), and the package imports it. */
    static boolean isVersionFile(String path) {
        return path.matches("(.*/)?_*version_*\\.py");
    }

    static boolean isEnvFile(String path) {
        return path.matches("(.*/)?\\.env(\\.[^/]+)?");
    }

    static boolean isManifest(String path) {
        return MANIFEST.matcher(path.substring(path.lastIndexOf('/') + 1)).matches()
                && !FOR_DOCUMENTATION.matcher(path).matches();
    }

    /** The changes that alter which packages a project needs. */
    static List<Change> altered(Store store, List<Change> changes) throws IOException {
        List<Change> altered = new ArrayList<>();
        for (Change change : changes) {
            String name = Path.of(change.path()).getFileName().toString();
            if (isManifest(change.path())
                    && !declared(store, name, change.before()).equals(declared(store, name, change.after()))) {
                altered.add(change);
            }
        }
        return altered;
    }

    private static Object declared(Store store, String name, Change.@Nullable Entry entry) throws IOException {
        if (!name.equals("package.json") && !name.equals("pyproject.toml")) {
            return String.valueOf(entry);
        }
        String text = entry == null ? "" : store.text(entry);
        Map<String, JsonNode> found = new HashMap<>();
        try {
            collect("", name.endsWith(".json") ? Json.lenient(text) : new TomlMapper().readTree(text), found);
        } catch (JsonProcessingException broken) {
            return text;
        }
        return found;
    }

    private static void collect(String at, JsonNode node, Map<String, JsonNode> found) {
        node.properties().forEach(field -> {
            if (DECLARES.matcher(field.getKey()).matches()) {
                found.put(at + field.getKey(), field.getValue());
            } else {
                collect(at + field.getKey() + ".", field.getValue(), found);
            }
        });
    }

    /** The usual command that installs what {@code altered} asks for; empty if the build tool does that by itself. */
    static String install(List<Change> altered, List<String> folders, Path files) {
        Set<String> commands = new LinkedHashSet<>();
        for (Change change : altered) {
            Path manifest = files.resolve(change.path());
            String name = manifest.getFileName().toString();
            if (change.after() == null) {
                continue;
            }
            if (name.matches("package.*|pnpm.*|yarn.*")) {
                // A workspace installs from its root, where the lock file is. A manifest that nothing installed is a
                // fixture.
                Path at = requireNonNull(manifest.getParent());
                while (!at.equals(files)
                        && !Files.exists(at.resolve("package-lock.json"))
                        && !Files.exists(at.resolve("pnpm-lock.yaml"))
                        && !Files.exists(at.resolve("yarn.lock"))) {
                    at = requireNonNull(at.getParent());
                }
                String command = Files.exists(at.resolve("pnpm-lock.yaml"))
                        ? "pnpm install --no-frozen-lockfile"
                        : Files.exists(at.resolve("yarn.lock"))
                                ? "YARN_ENABLE_IMMUTABLE_INSTALLS=false yarn install"
                                : "npm install --no-audit --no-fund --prefer-offline";
                Path where = Files.exists(at.resolve("package.json")) ? at : requireNonNull(manifest.getParent());
                commands.add("(cd " + Shell.quote("./" + files.relativize(where)) + " && " + command + ")");
            } else if (name.matches("requirements.*|pyproject.toml|uv.lock")) {
                folders.stream()
                        .filter(folder -> Files.exists(files.resolve(folder).resolve("pyvenv.cfg")))
                        .findFirst()
                        .ifPresent(venv -> {
                            String python = Shell.quote(venv + "bin/python");
                            String pip = Files.exists(files.resolve(venv).resolve("bin/pip"))
                                    ? python + " -m pip install -q"
                                    : "uv pip install -q --python " + python;
                            commands.add(pip
                                    + (name.endsWith(".txt")
                                            ? " -r " + Shell.quote(change.path())
                                            : " -e " + Shell.quote("./" + files.relativize(manifest.getParent()))));
                        });
            }
        }
        return String.join(" && ", commands);
    }

    /** Changes when packages are installed in or removed from {@code folder}. */
    static String stamp(Path folder) throws IOException {
        StringBuilder stamp = new StringBuilder(Disk.stamp(folder))
                .append(Disk.stamp(folder.resolve(".package-lock.json")))
                .append(Disk.stamp(folder.resolve(".modules.yaml")));
        for (Path packages : sitePackages(folder)) {
            stamp.append(Disk.stamp(packages));
        }
        return stamp.toString();
    }

    /** Makes a copied virtual environment, and its editable installs, point at the workspace instead of the checkout. */
    static void relocate(Path copy, Path checkout, Path workspace) throws IOException {
        if (!Files.exists(copy.resolve("pyvenv.cfg"))) {
            return;
        }
        List<Path> candidates = new ArrayList<>(Disk.list(copy.resolve("bin")));
        for (Path packages : sitePackages(copy)) {
            Disk.list(packages).stream()
                    .filter(file -> file.getFileName().toString().matches(".*\\.(pth|egg-link)|_+editable.*\\.py"))
                    .forEach(candidates::add);
        }
        for (Path file : candidates) {
            if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && Files.size(file) < 256 * 1024) {
                String text = Disk.text(file);
                if (text.contains(checkout.toString()) && text.indexOf('\0') < 0) {
                    Disk.write(file, text.replace(checkout.toString(), workspace.toString()));
                }
            }
        }
    }

    private static List<Path> sitePackages(Path venv) throws IOException {
        return Files.exists(venv.resolve("pyvenv.cfg"))
                ? Disk.list(venv.resolve("lib")).stream()
                        .map(python -> python.resolve("site-packages"))
                        .toList()
                : List.of();
    }
}
