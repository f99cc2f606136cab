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
 */
final class DecoyRepository {
    private DecoyRepository() {}

    static void write(Pool pool, Path folder, Path index, Path userObjects) throws IOException {
        String commit = pool.start.commit();
        boolean sha256 = commit.length() == 64;
        Disk.write(folder.resolve("HEAD"), "ref: refs/heads/work\n");
        Disk.write(folder.resolve("refs/heads/work"), commit + "\n");
        Disk.write(folder.resolve("packed-refs"), pool.tags.isEmpty() ? "" : pool.tags + "\n");
        Disk.write(folder.resolve("objects/info/alternates"), userObjects + "\n" + pool.store.objects() + "\n");
        Disk.write(
                folder.resolve("info/exclude"),
                pool.dependencies.stream()
                        .map(path -> Snapshot.pattern(path) + "\n")
                        .collect(joining()));
        Disk.write(
                folder.resolve("config"),
                "[core]\nrepositoryformatversion = " + (sha256 ? "1\n[extensions]\nobjectformat = sha256" : "0")
                        + "\n[user]\nname = Setpoint\nemail = setpoint@localhost\n[commit]\ngpgsign = false\n[gc]\nauto = 0\n");
        Path shallow = pool.store.checkout().shared().resolve("shallow");
        if (Files.exists(shallow)) {
            Files.copy(shallow, folder.resolve("shallow"));
        }
        Files.copy(index, folder.resolve("index"), StandardCopyOption.COPY_ATTRIBUTES);
    }
}
