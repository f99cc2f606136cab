package dev.setpoint.workspace;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.journal.Disk;
import dev.setpoint.workspace.Change.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a run's changes to the user's files, all or none. Nothing else in Setpoint writes them. */
public final class Application {
    private final Store store;
    private final Git git;
    private final Path root;
    private final String now;
    private final Map<String, Entry> present;

    private Application(Store store, Git git) throws IOException {
        this.store = store;
        this.git = git;
        this.root = store.checkout().root();
        this.now = git.run("write-tree");
        this.present = store.files(now);
    }

    /** Applies what changed from {@code from} to {@code to}, merged with the user's later edits. Returns the paths written. */
    public static List<String> of(Store store, String from, String to) throws IOException {
        List<String> written = new ArrayList<>();
        Snapshot.ofFiles(
                store,
                store.checkout(),
                List.of(),
                git -> written.addAll(new Application(store, git).apply(store.changes(from, to))));
        return written;
    }

    private List<String> apply(List<Change> wanted) throws IOException {
        List<Change> changes = new ArrayList<>();
        for (Change change : wanted) {
            if (change.path().indexOf('\uFFFD') >= 0) {
                throw refusal("the name of " + change.path() + " is not UTF-8. Merge the run's branch instead.");
            }
            Entry theirs = present.get(change.path());
            Entry result = Objects.equals(theirs, change.before()) || Objects.equals(theirs, change.after())
                    ? change.after()
                    : merge(change, theirs);
            if (!Objects.equals(theirs, result)) {
                changes.add(new Change(change.path(), theirs, result));
            }
        }
        Set<String> replaced = changes.stream()
                .filter(change -> change.before() != null)
                .map(Change::path)
                .collect(toSet());
        Map<Path, Set<PosixFilePermission>> permissions = new HashMap<>();
        for (Change change : changes) {
            requireRoom(change, replaced);
            if (change.before() != null
                    && change.after() != null
                    && change.before().regular()
                    && change.before().mode().equals(change.after().mode())
                    && Files.exists(root.resolve(change.path()))) {
                permissions.put(
                        root.resolve(change.path()), Files.getPosixFilePermissions(root.resolve(change.path())));
            }
        }
        write(store.edit(now, changes), changes);
        // Git writes files anew, and knows of no permission but "executable".
        for (Map.Entry<Path, Set<PosixFilePermission>> file : permissions.entrySet()) {
            Files.setPosixFilePermissions(file.getKey(), file.getValue());
        }
        return changes.stream().map(Change::path).toList();
    }

    /** One file that both the run and the user have changed. */
    private Entry merge(Change run, @Nullable Entry theirs) throws IOException {
        Entry before = run.before();
        Entry after = run.after();
        Optional<Entry> merged = before == null || after == null || theirs == null
                ? Optional.empty()
                : Merge.ofFile(store, before, theirs, after)
                        .filter(Merge.File::clean)
                        .map(Merge.File::entry);
        return merged.orElseThrow(() -> refusal("your edits since the run began conflict with its changes to "
                + run.path() + ". Commit yours, then merge the run's branch."));
    }

    /** Git would delete whatever stands in a new file's way, and give up half-way in a folder that it can't write. */
    private void requireRoom(Change change, Set<String> replaced) throws IOException {
        Path target = root.resolve(change.path());
        Path there = root;
        for (Path name : root.relativize(target)) {
            if (!Files.isDirectory(there, LinkOption.NOFOLLOW_LINKS)
                    || !Files.exists(there.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
                break;
            }
            there = there.resolve(name);
        }
        boolean folder = Files.isDirectory(there, LinkOption.NOFOLLOW_LINKS);
        if (change.after() != null && (!folder || there.equals(target))) {
            try (Stream<Path> occupants = Files.walk(there)) {
                Optional<String> theirs = occupants
                        .filter(path -> !Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))
                        .map(path -> root.relativize(path).toString())
                        .filter(path -> !replaced.contains(path))
                        .findFirst();
                if (theirs.isPresent()) {
                    throw refusal("it would overwrite " + theirs.get() + ". Move that away, then apply again.");
                }
            }
        }
        if (!Files.isWritable(folder ? there : requireNonNull(there.getParent()))) {
            throw refusal("the folder of " + change.path() + " is not writable. Make it so, then apply again.");
        }
    }

    private void write(String tree, List<Change> changes) throws IOException {
        try {
            git.run("read-tree", "--dry-run", "-m", "-u", now, tree);
        } catch (Git.Failure e) {
            throw refusal(String.valueOf(e.getMessage()));
        }
        try {
            git.run("read-tree", "-m", "-u", now, tree);
        } catch (IOException e) {
            // The dry run showed that each of these paths held just what the index still says.
            for (Change change : changes) {
                if (change.before() == null
                        && !Files.isDirectory(root.resolve(change.path()), LinkOption.NOFOLLOW_LINKS)) {
                    Disk.delete(root.resolve(change.path()));
                }
            }
            git.feed(
                    changes.stream()
                            .filter(change -> change.before() != null)
                            .map(change -> change.path() + "\0")
                            .collect(joining()),
                    "checkout-index",
                    "--force",
                    "-z",
                    "--stdin");
            throw refusal(String.valueOf(e.getMessage()));
        }
    }

    private static Halt refusal(String why) {
        return Reason.APPLY_CONFLICT.halt("Nothing was applied: " + why);
    }
}
