package dev.setpoint.workspace;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The machine as the user's shell had it. Nothing else reads the environment. */
public record Host(Map<String, String> environment, Path folder) {
    /** What git exports to hooks, and what would point any git command at the user's repository. */
    private static final Pattern REPOSITORY_VARIABLE = Pattern.compile(
            "GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|NAMESPACE"
                    + "|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|CONFIG_PARAMETERS|AUTHOR_DATE|COMMITTER_DATE)");

    public static Host current() {
        Map<String, String> environment = new TreeMap<>(System.getenv());
        // The launcher runs the JVM in a UTF-8 locale; other programs get the user's own back.
        String locale = System.getProperty("setpoint.locale");
        if (locale != null) {
            environment.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
        }
        return new Host(environment, Path.of("").toAbsolutePath());
    }

    /** What the machine calls itself, as far as that can be part of another name. */
    public static String name() {
        try {
            return InetAddress.getLocalHost().getHostName().replaceFirst("[^\\w-].*", "");
        } catch (UnknownHostException unresolved) {
            return "worker";
        }
    }

    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    /** The folder that a variable names, or {@code otherwise}. */
    public Path path(String variable, Path otherwise) {
        return variable(variable).map(folder::resolve).orElse(otherwise).normalize();
    }

    public Path home() {
        return path("HOME", Path.of(System.getProperty("user.home")));
    }

    public Path state() {
        return real(path(
                "SETPOINT_HOME",
                path("XDG_STATE_HOME", home().resolve(".local/state")).resolve("setpoint")));
    }

    public Path settingsFile() {
        return path("XDG_CONFIG_HOME", home().resolve(".config")).resolve("setpoint/config.toml");
    }

    /** A path as a person types it: from their folder, or from {@code ~}. */
    public Path typed(String path) {
        return (path.startsWith("~/") ? home().resolve(path.substring(2)) : folder.resolve(path)).normalize();
    }

    /** A copy of the environment that points at no repository. */
    public Map<String, String> detached() {
        Map<String, String> copy = new TreeMap<>(environment);
        copy.keySet().removeIf(REPOSITORY_VARIABLE.asMatchPredicate());
        return copy;
    }

    public List<Path> searchPath() {
        return Arrays.stream(variable("PATH").orElse("/usr/bin:/bin").split(":"))
                .map(Path::of)
                .filter(Path::isAbsolute)
                .toList();
    }

    public Optional<Path> which(String program) {
        return searchPath().stream()
                .map(entry -> entry.resolve(program))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** {@code path} without links, as far as it exists. */
    public static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException _) {
            Path parent = path.getParent();
            return parent == null ? path : real(parent).resolve(path.getFileName());
        }
    }
}
