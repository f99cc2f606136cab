package dev.setpoint.workspace;

import dev.setpoint.control.Reason;
import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** Hands work over to the user's repository as a branch, which adds objects and one ref and nothing else. */
public final class Delivery {
    private Delivery() {}

    public record Branch(String name, String commit) {
        public static final Branch NONE = new Branch("", "");
    }

    public record Commit(String tree, String message) {}

    /** Better said before a turn is paid for than after. */
    public static void requireWritable(Checkout checkout) {
        for (Path folder :
                List.of(checkout.objects().resolve("pack"), checkout.shared().resolve("refs"))) {
            if (Files.exists(folder) && !Files.isWritable(folder)) {
                throw Reason.REPOSITORY.halt("The result can't become a branch, because " + folder
                        + " is not writable. Mend its owner or permissions.");
            }
        }
    }

    /**
     * Puts {@code commits} on the run's branch. A branch that the user has moved or checked out is theirs, and
     * the work gets the next free name.
     */
    public static Branch branch(
            Store store, Start start, String run, List<Commit> commits, long atMillis, Branch earlier)
            throws IOException {
        String commit = start.commit();
        for (Commit next : commits) {
            commit = store.commit(next.tree(), commit, next.message(), atMillis);
        }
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
}
