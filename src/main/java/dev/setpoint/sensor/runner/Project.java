package dev.setpoint.sensor.runner;

import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** One tree's files, to look at. Paths are relative to the repository's root, which is the empty path. */
public record Project(Store store, String tree) {

    public Set<String> paths() throws IOException {
        return store.files(tree).keySet();
    }

    public boolean has(String path) throws IOException {
        return paths().contains(path);
    }

    /** Empty if there is no such file. */
    public String text(String path) throws IOException {
        return store.text(tree, path);
    }

    /** The files below {@code folder} whose name passes the test. */
    public List<String> named(String folder, Predicate<String> name) throws IOException {
        return paths().stream()
                .filter(path -> within(folder, path) && name.test(path.substring(path.lastIndexOf('/') + 1)))
                .toList();
    }

    /** Whether a file at any depth has this name. */
    boolean hasAny(String name) throws IOException {
        return has(name) || hasAnyEnding("/" + name);
    }

    boolean hasAnyEnding(String suffix) throws IOException {
        return !store.ending(tree, suffix).isEmpty();
    }

    /** Whether the user's checkout has this ignored file, as it has those in {@code node_modules} or {@code .venv}. */
    public boolean installed(String path) {
        return Files.exists(store.checkout().root().resolve(path));
    }

    public boolean onPath(String program) {
        return store.host().which(program).isPresent();
    }

    public static String join(String folder, String path) {
        return Path.of(folder).resolve(path).normalize().toString();
    }

    public static String folderOf(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    public static boolean within(String folder, String path) {
        return folder.isEmpty() || path.equals(folder) || path.startsWith(folder + "/");
    }
}
