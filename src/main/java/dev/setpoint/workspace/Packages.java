package dev.setpoint.workspace;

import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives one workspace the project's installed packages. The checkout's folders are overlaid where that is possible and
 * they fit the tree. Otherwise the workspace gets a copy, brought up to date by the setup command.
 */
final class Packages {
    private final Pool pool;
    private final Workspace workspace;
    private final Path record;
    private List<Change> altered = List.of();
    private boolean copying;
    private boolean installing;
    private boolean current;
    private String wanted = "";
    private List<String> copies = List.of();

    /** {@code record} holds what the workspace's copies were made from, then their paths. */
    Packages(Pool pool, Workspace workspace, Path record) {
        this.pool = pool;
        this.workspace = workspace;
        this.record = record;
    }

    /** Decides how {@code tree} gets its packages. */
    void plan(String tree) throws IOException {
        Store store = pool.store;
        altered = Dependencies.altered(store, store.changes(pool.start.tree(), tree));
        boolean nothingToOverlay = pool.dependencies.stream().allMatch(Dependencies::isVersionFile)
                && !pool.setup.command().isEmpty();
        copying = !pool.sandbox.overlays() || !altered.isEmpty() || nothingToOverlay;
        wanted = copying
                ? Json.hash(pool.fingerprint() + altered + (pool.setup.command().isEmpty() ? "" : pool.start.tree()))
                : "";
        List<String> lines = Disk.text(record).lines().toList();
        current = copying && !lines.isEmpty() && lines.getFirst().equals(wanted);
        copies = current ? lines.subList(1, lines.size()) : List.of();
        if (!current) {
            Files.deleteIfExists(record);
        }
    }

    /** The paths that must survive when the workspace is cleaned. */
    List<String> copies() {
        return copies;
    }

    /** What a job is lent: where it sees each folder, and which folder that is. */
    Map<Path, Path> lent() {
        Path source = copying ? workspace.files() : pool.store.checkout().root();
        List<String> paths = installing || !pool.sandbox.overlays() ? List.of() : copying ? copies : pool.dependencies;
        return paths.stream()
                .filter(workspace::inside)
                .collect(Collectors.toMap(workspace.root()::resolve, source::resolve, (first, same) -> first));
    }

    /** Copies and installs if need be. {@code tidy} undoes what the setup command did to anything but packages. */
    Optional<String> install(Child.Piping tidy) throws IOException {
        if (!copying || current) {
            return Optional.empty();
        }
        Path checkout = pool.store.checkout().root();
        for (String path : pool.dependencies) {
            Path copy = workspace.files().resolve(path);
            if (workspace.inside(path)) {
                Disk.delete(copy);
                Files.createDirectories(copy.getParent());
                Output output = new Output();
                Process cp = new ProcessBuilder(
                                "/bin/cp",
                                "-RPp",
                                Host.real(checkout.resolve(path)).toString(),
                                copy.toString())
                        .redirectErrorStream(true)
                        .start();
                if (Child.await(cp, output.drain(cp.getInputStream())) != 0) {
                    throw new IOException("could not copy " + path + ": " + Words.line(output.text(), 300));
                }
                if (!pool.sandbox.impersonates()) {
                    Dependencies.relocate(copy, checkout, workspace.files());
                }
            }
        }
        copies = pool.dependencies;
        String command = pool.setup.command().isEmpty()
                ? Dependencies.install(altered, pool.dependencies, workspace.files())
                : pool.setup.command();
        if (!command.isEmpty()) {
            Output output = new Output();
            installing = true;
            Job.Exit exit = workspace.run(
                    Job.shell(
                            command,
                            "",
                            pool.environment(name -> false),
                            output,
                            List.of(),
                            pool.setup.timeout(),
                            () -> false),
                    false);
            installing = false;
            if (!exit.clean()) {
                return Optional.of("`" + command + "` failed:\n"
                        + pool.secrets().redact(Words.tail(output.text().strip(), 2000)));
            }
            copies = Stream.concat(
                            workspace.packageFolders().stream(),
                            Stream.concat(copies.stream(), pool.setup.more().stream()))
                    .filter(path -> Files.exists(workspace.files().resolve(path)))
                    .distinct()
                    .toList();
            tidy.run();
        }
        Disk.write(record, wanted + "\n" + String.join("\n", copies));
        return Optional.empty();
    }
}
