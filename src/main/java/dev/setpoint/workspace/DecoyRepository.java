package dev.setpoint.workspace;

import static java.util.stream.Collectors.joining;

import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * The git repository that a job finds in its workspace: the real history and tags, but no remotes, hooks, stash or
 * branches of the user's. It is written anew for every job, and Setpoint never reads it.
 *
 * @param only for a role that may not see some files, the one tree besides HEAD's that exists at all; else empty
 */
record DecoyRepository(Pool pool, String commit, String only) {
    static DecoyRepository ofStart(Pool pool) {
        return new DecoyRepository(pool, pool.start.commit(), "");
    }

    static DecoyRepository of(Pool pool, View view) throws IOException {
        Store store = pool.store;
        String head = view.head().isEmpty() ? pool.start.tree() : view.head();
        if (!view.hidden().isEmpty()) {
            return new DecoyRepository(pool, store.head(view.on(head).shown(store), ""), view.shown(store));
        }
        return head.equals(pool.start.tree())
                ? ofStart(pool)
                : new DecoyRepository(pool, store.head(head, pool.start.commit()), "");
    }

    /** Whether it has its own objects and no history, and borrows nothing. */
    boolean sealed() {
        return !only.isEmpty();
    }

    void write(Path folder, Path index, Path userObjects) throws IOException {
        boolean sha256 = commit.length() == 64;
        Disk.write(folder.resolve("HEAD"), "ref: refs/heads/work\n");
        Disk.write(folder.resolve("refs/heads/work"), commit + "\n");
        Disk.write(
                folder.resolve("info/exclude"),
                pool.dependencies.stream()
                        .map(path -> Snapshot.pattern(path) + "\n")
                        .collect(joining()));
        Disk.write(
                folder.resolve("config"),
                "[core]\nrepositoryformatversion = " + (sha256 ? "1\n[extensions]\nobjectformat = sha256" : "0")
                        + "\n[user]\nname = Setpoint\nemail = setpoint@localhost\n[commit]\ngpgsign = false\n[gc]\nauto = 0\n");
        Files.copy(index, folder.resolve("index"), StandardCopyOption.COPY_ATTRIBUTES);
        if (sealed()) {
            Path packs = Files.createDirectories(folder.resolve("objects/pack"));
            pool.store
                    .git()
                    .feed(
                            commit + "\n" + only + "\n",
                            "pack-objects",
                            "--revs",
                            "--quiet",
                            "--window=0",
                            packs.resolve("pack").toString());
            return;
        }
        Disk.write(folder.resolve("packed-refs"), pool.tags.isEmpty() ? "" : pool.tags + "\n");
        Disk.write(folder.resolve("objects/info/alternates"), userObjects + "\n" + pool.store.objects() + "\n");
        Path shallow = pool.store.checkout().shared().resolve("shallow");
        if (Files.exists(shallow)) {
            Files.copy(shallow, folder.resolve("shallow"));
        }
    }
}
