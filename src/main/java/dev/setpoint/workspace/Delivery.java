package dev.setpoint.workspace;

import static java.util.Objects.requireNonNull;

import dev.setpoint.control.Reason;
import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The only two ways in which work reaches the user's repository: as a branch, and as changes to their files. */
public final class Delivery {
    private Delivery() {}

    public record Branch(String name, String commit) {
        public static final Branch NONE = new Branch("", "");
    }

    /**
     * Makes {@code tree} a commit on the run's branch. A branch that the user has moved or checked out is theirs, and
     * the commit gets the next free name.
     */
    public static Branch branch(
            Store store, Start start, String run, String tree, String message, long atMillis, Branch earlier)
            throws IOException {
        String commit = store.commit(tree, start.commit(), message, atMillis);
        // Everything is packed straight into the user's repository, so the branch doesn't depend on this store.
        store.git()
                .feed(
                        commit + "\n" + (start.head().isEmpty() ? "" : "^" + start.head() + "\n"),
                        "pack-objects",
                        "--revs",
                        "--local",
                        "--quiet",
                        store.objects().resolve("out-" + run).toString());
        Path packs = Files.createDirectories(store.checkout().objects().resolve("pack"));
        for (String suffix : List.of(".pack", ".rev", ".idx")) {
            for (Path file : Disk.list(store.objects())) {
                String name = file.getFileName().toString();
                if (name.startsWith("out-" + run + "-") && name.endsWith(suffix)) {
                    Path draft = Files.move(file, packs.resolve("tmp_" + name), StandardCopyOption.REPLACE_EXISTING);
                    Files.move(
                            draft,
                            packs.resolve("pack" + name.substring(name.lastIndexOf('-'))),
                            StandardCopyOption.ATOMIC_MOVE);
                }
            }
        }
        Git user = Git.in(store.checkout().root(), store.host())
                .with("GIT_DIR", store.checkout().gitFolder());
        for (int n = 1; ; n++) {
            // A branch named just "setpoint" rules out every name below it.
            String name = (n <= 9 ? "setpoint/" : "setpoint-") + run + (n % 9 == 1 ? "" : "-" + n);
            String ref = "refs/heads/" + name;
            String now = user.run("for-each-ref", "--format=%(objectname) %(worktreepath)", ref);
            if (now.startsWith(commit)) {
                return new Branch(name, commit);
            }
            if (now.isEmpty() || (name.equals(earlier.name()) && now.equals(earlier.commit() + " "))) {
                try {
                    user.run("update-ref", ref, commit, now.strip());
                    return new Branch(name, commit);
                } catch (Git.Failure e) {
                    if (n > 9) {
                        throw e;
                    }
                }
            }
        }
    }

    /**
     * Brings the changes from {@code from} to {@code to} into the user's files, all or none, merging with what they have
     * edited since. Returns the paths written.
     */
    public static List<String> apply(Store store, String from, String to) throws IOException {

        List<String> written = new ArrayList<>();
        Snapshot.ofFiles(store, store.checkout(), List.of(), git -> {
            String now = git.run("write-tree");
            Map<String, Change.Entry> present = store.files(now);
            List<Change> wanted = store.changes(from, to).stream()
                    .filter(change -> !Objects.equals(present.get(change.path()), change.after()))
                    .toList();
            Map<Boolean, List<Change>> untouched = wanted.stream()
                    .collect(Collectors.partitioningBy(
                            change -> Objects.equals(present.get(change.path()), change.before())));
            String merged = store.edit(now, untouched.getOrDefault(true, List.of()));
            for (Change both : untouched.getOrDefault(false, List.of())) {
                merged = store.edit(merged, List.of(merge(store, both, present.get(both.path()))));
            }
            for (Change change : store.changes(now, merged)) {
                refuseToOverwrite(store, present, change);
                written.add(change.path());
            }
            try {
                git.run("read-tree", "-m", "-u", now, merged);
            } catch (Git.Failure e) {
                undo(store, git, now, merged);
                throw Reason.APPLY_CONFLICT.halt("Nothing was applied. " + e.getMessage());
            }
        });
        return written;
    }

    /** One file that both the run and the user have changed. */
    private static Change merge(Store store, Change run, Change.@Nullable Entry theirs) throws IOException {
        Change.Entry before = run.before();
        Change.Entry after = run.after();
        Optional<Change.Entry> merged = before == null || after == null || theirs == null
                ? Optional.empty()
                : store.merge(before, theirs, after);
        return new Change(
                run.path(),
                theirs,
                merged.orElseThrow(() -> Reason.APPLY_CONFLICT.halt(
                        "Nothing was applied: your edits since the run began conflict with its changes to " + run.path()
                                + ". Commit yours, then merge the run's branch.")));
    }

    /** Git overwrites ignored files without a word, and gives up half-way in a folder that it can't write. */
    private static void refuseToOverwrite(Store store, Map<String, Change.Entry> present, Change change) {
        Path root = store.checkout().root();
        Path there = root.resolve(change.path());
        while (!Files.exists(there, LinkOption.NOFOLLOW_LINKS)) {
            there = requireNonNull(there.getParent());
        }
        String name = root.relativize(there).toString();
        boolean folder = Files.isDirectory(there, LinkOption.NOFOLLOW_LINKS);
        boolean known = present.containsKey(name)
                || (folder
                        && (!name.equals(change.path())
                                || present.keySet().stream().anyMatch(path -> path.startsWith(name + "/"))));
        if (!known) {
            throw Reason.APPLY_CONFLICT.halt("Nothing was applied: it would overwrite " + name
                    + ", which git ignores. Move that away, then apply again.");
        }
        if (!Files.isWritable(folder ? there : requireNonNull(there.getParent()))) {
            throw Reason.APPLY_CONFLICT.halt("Nothing was applied: the folder of " + change.path()
                    + " is not writable. Make it so, then apply again.");
        }
    }

    /** Puts back the paths that a failed write had already reached, and no others. */
    private static void undo(Store store, Git git, String now, String merged) throws IOException {
        for (Change change : store.changes(now, merged)) {
            if (change.before() == null) {
                Files.deleteIfExists(store.checkout().root().resolve(change.path()));
            } else {
                git.ask("checkout-index", "--force", "--", change.path());
            }
        }
    }
}
