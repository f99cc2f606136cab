package dev.setpoint.workspace;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Lock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A repository's private workspaces. They are reused, because moving one to another tree is far cheaper than making one. */
public final class Pool implements AutoCloseable {
    /** Agents and measurements never share a workspace, so nothing that an agent leaves can reach a measurement. */
    public enum Use {
        AGENT,
        MEASUREMENT
    }

    /**
     * How a project's packages are provided.
     *
     * @param command installs them; empty for the usual one
     * @param more ignored paths to bring along besides those that are recognised
     */
    public record Setup(String command, List<String> more, Duration timeout) {}

    final Store store;
    final Start start;
    final Sandbox sandbox;
    final Grants grants;
    final Setup setup;
    final Exposure exposure;
    final BooleanSupplier cancelled;
    final List<String> dependencies;
    final List<String> envFiles;
    final List<String> gitlinks;
    final String tags;
    private final String owner;
    private final Secrets secrets;
    private final List<Workspace> held = new ArrayList<>();
    private final List<Workspace> idle = new ArrayList<>();

    /** {@code owner} names the run: a workspace that holds its unrecorded work is kept for it. With none, nothing is kept. */
    public Pool(
            Store store,
            Start start,
            Sandbox sandbox,
            Grants grants,
            Setup setup,
            String owner,
            BooleanSupplier cancelled)
            throws IOException {
        this.store = store;
        this.start = start;
        this.sandbox = sandbox;
        this.grants = grants;
        this.setup = setup;
        this.owner = owner;
        this.cancelled = cancelled;
        Path root = store.checkout().root();
        this.dependencies = Stream.concat(
                        start.ignored().stream().filter(path -> !Dependencies.isEnvFile(path)), setup.more().stream())
                .filter(path -> Files.exists(root.resolve(path)))
                .distinct()
                .toList();
        this.envFiles = start.ignored().stream()
                .filter(path -> grants.envFiles() && Dependencies.isEnvFile(path) && Files.exists(root.resolve(path)))
                .toList();
        this.exposure = Exposure.of(store.host(), store.checkout(), grants)
                .plus(dependencies.stream()
                        .map(path -> root.resolve(path).resolve("bin/python"))
                        .toList());
        this.gitlinks = store.files(start.tree()).entrySet().stream()
                .filter(file -> file.getValue().mode().equals("160000"))
                .map(Map.Entry::getKey)
                .toList();
        this.tags = store.tags();
        this.secrets = new Secrets(store.host().environment());
        for (String file : envFiles) {
            Pattern.compile("(\\w+)\\s*=\\s*[\"']?([^\"'\\s]+)")
                    .matcher(Disk.text(root.resolve(file)))
                    .results()
                    .filter(row -> Secrets.named(row.group(1)))
                    .forEach(row -> secrets.add(row.group(1), row.group(2)));
        }
    }

    public Store store() {
        return store;
    }

    public Start start() {
        return start;
    }

    public Sandbox sandbox() {
        return sandbox;
    }

    public Grants grants() {
        return grants;
    }

    public Secrets secrets() {
        return secrets;
    }

    public boolean cancelled() {
        return cancelled.getAsBoolean();
    }

    /** The user's environment without their credentials, but for those they granted and those that {@code kept} names. */
    public Map<String, String> environment(Predicate<String> kept) {
        Map<String, String> environment = store.host().detached();
        environment
                .keySet()
                .removeIf(name -> (Secrets.named(name) || (name.equals("SSH_AUTH_SOCK") && !grants.services()))
                        && !kept.test(name)
                        && !grants.variables().contains(name));
        return environment;
    }

    /** A recorded command as it is run, with the keys that were taken out of it. A stranger's gets none. */
    public String restore(String command) {
        return (grants.own() ? secrets : new Secrets(Map.of())).restore(command);
    }

    /** The programs and scripts that a command is shown, wherever they are. A stranger's is shown only those on PATH. */
    public List<Path> programs(String command, Path folder) {
        return Shell.filesRun(command, store.host(), folder).stream()
                .filter(file -> grants.own() || store.host().searchPath().contains(file.getParent()))
                .toList();
    }

    /** The usual command that installs, from nothing, the Node packages that the checkout has; empty if it has none. */
    public static String usualSetup(Store store, Start start) throws IOException {
        Map<String, Change.Entry> files = store.files(start.tree());
        return Dependencies.install(
                start.ignored().stream()
                        .filter(folder -> folder.matches("(.*/)?node_modules/"))
                        .map(folder -> folder.replaceFirst("node_modules/$", "package.json"))
                        .map(manifest -> new Change(manifest, null, files.get(manifest)))
                        .toList(),
                List.of(),
                store.checkout().root());
    }

    /** Changes when anything but the tree changes that a workspace is made of. */
    public String fingerprint() throws IOException {
        StringBuilder parts = new StringBuilder(sandbox.name() + start.submodules() + setup.command() + grants);
        for (String path :
                Stream.concat(dependencies.stream(), envFiles.stream()).toList()) {
            parts.append(path).append(Dependencies.stamp(store.checkout().root().resolve(path)));
        }
        return parts.toString();
    }

    /** A workspace for one job, until it is closed. {@code worker} gets the one it had before, if that is free. */
    public synchronized Workspace lease(Use use, String worker) throws IOException {
        List<Workspace> free =
                idle.stream().filter(workspace -> workspace.use() == use).toList();
        Workspace workspace = free.isEmpty()
                ? take(use)
                : free.stream()
                        .filter(had -> had.servedLast(worker))
                        .findFirst()
                        .orElse(free.getLast());
        idle.remove(workspace);
        workspace.serve(worker);
        return workspace;
    }

    /** One that still holds unrecorded work stays out of use. */
    synchronized void giveBack(Workspace workspace) throws IOException {
        if (workspace.claimed().isEmpty()) {
            idle.add(workspace);
        }
    }

    /** The workspaces in which this run's turns were cut short. */
    public synchronized List<Workspace> claimed() throws IOException {
        List<Workspace> found = new ArrayList<>();
        for (Path slot : Disk.list(store.folder().resolve("workspaces"))) {
            if (Workspace.claimOn(slot).startsWith(owner + " ")) {
                found.add(hold(
                        Use.AGENT,
                        slot,
                        lock(slot)
                                .orElseThrow(() -> Reason.ALREADY_RUNNING.halt(
                                        "Another process is using " + slot + ". Try again."))));
            }
        }
        return found;
    }

    private Workspace hold(Use use, Path slot, Lock lock) throws IOException {
        Workspace workspace = new Workspace(this, use, slot, lock, owner);
        held.add(workspace);
        return workspace;
    }

    private Workspace take(Use use) throws IOException {
        Path folder = store.folder().resolve("workspaces");
        for (int number = 1; ; number++) {
            Path slot = folder.resolve(Words.label(use) + "-" + number);
            Optional<Lock> lock = lock(slot);
            if (lock.isPresent()) {
                if (Workspace.claimOn(slot).isEmpty()) {
                    return hold(use, slot, lock.get());
                }
                lock.get().close();
            }
        }
    }

    /** The lock is beside its workspace, so that deleting one never frees it. */
    private static Optional<Lock> lock(Path slot) throws IOException {
        return Lock.within(slot.resolveSibling(slot.getFileName() + ".lock"), Duration.ZERO);
    }

    /** The runs that were killed in mid-turn, and whose work exists only in a workspace. */
    public static List<String> claimants(Store store) throws IOException {
        List<String> runs = new ArrayList<>();
        for (Path slot : Disk.list(store.folder().resolve("workspaces"))) {
            Workspace.claimOn(slot).lines().forEach(claim -> runs.add(claim.substring(0, claim.indexOf(' '))));
        }
        return runs;
    }

    /** Deletes the workspaces that nobody uses and that hold no unrecorded work. Returns how many. */
    public static int clean(Store store) throws IOException {
        List<Crew.Work<Boolean>> deletions = Disk.list(store.folder().resolve("workspaces")).stream()
                .filter(Files::isDirectory)
                .<Crew.Work<Boolean>>map(slot -> () -> deleteIfFree(slot))
                .toList();
        return Collections.frequency(Crew.doAll(Runtime.getRuntime().availableProcessors(), deletions), true);
    }

    private static boolean deleteIfFree(Path slot) throws IOException {
        try (Lock lock = lock(slot).orElse(null)) {
            boolean free = lock != null && Workspace.claimOn(slot).isEmpty();
            if (free) {
                Disk.delete(slot);
            }
            return free;
        }
    }

    @Override
    public synchronized void close() throws IOException {
        for (Workspace workspace : held) {
            workspace.release();
        }
        held.clear();
        idle.clear();
    }
}
