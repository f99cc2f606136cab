package dev.setpoint.workspace;

import dev.setpoint.journal.Disk;
import dev.setpoint.workspace.Change.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Two trees, merged against the one that both came from. No merge driver of the repository's is run.
 *
 * @param tree holds conflict markers where text clashed, and our side where anything else did
 * @param conflicts the paths that clashed
 */
public record Merge(String tree, List<String> conflicts) {
    record File(Entry entry, boolean clean) {}

    public static Merge of(Store store, String base, String ours, String theirs) throws IOException {
        if (base.equals(ours) || base.equals(theirs)) {
            return new Merge(base.equals(ours) ? theirs : ours, List.of());
        }
        Map<String, Change> mine = new HashMap<>();
        Set<String> myFolders = new HashSet<>();
        for (Change change : store.changes(base, ours)) {
            mine.put(change.path(), change);
            if (change.after() != null) {
                myFolders.addAll(folders(change.path()));
            }
        }
        List<Change> taken = new ArrayList<>();
        List<String> conflicts = new ArrayList<>();
        for (Change change : store.changes(base, theirs)) {
            Change other = mine.get(change.path());
            Entry after = change.after();
            boolean fileMeetsFolder = after != null
                    && (myFolders.contains(change.path())
                            || folders(change.path()).stream()
                                    .map(mine::get)
                                    .anyMatch(above -> above != null && above.after() != null));
            if (fileMeetsFolder) {
                conflicts.add(change.path());
            } else if (other == null) {
                taken.add(change);
            } else if (!Objects.equals(other.after(), after)) {
                Entry kept = other.after();
                Optional<File> merged = kept == null || after == null
                        ? Optional.empty()
                        : ofFile(
                                store,
                                change.before() == null ? store.write(kept.mode(), "") : change.before(),
                                kept,
                                after);
                merged.ifPresent(file -> taken.add(new Change(change.path(), kept, file.entry())));
                if (merged.filter(File::clean).isEmpty()) {
                    conflicts.add(change.path());
                }
            }
        }
        return new Merge(store.edit(ours, taken), conflicts);
    }

    /** Whether a text still holds the markers that a merge put in it. */
    public static boolean marked(String text) {
        return text.lines().anyMatch(line -> line.matches("<{7} merged already|>{7} this unit"));
    }

    /** Two versions of one file; nothing if either is no regular file. */
    static Optional<File> ofFile(Store store, Entry base, Entry ours, Entry theirs) throws IOException {
        if (!base.regular() || !ours.regular() || !theirs.regular()) {
            return Optional.empty();
        }
        Git git = store.git();
        Path sides = Files.createDirectory(store.newIndex());
        try {
            List<String> files = new ArrayList<>();
            for (Entry side : List.of(ours, base, theirs)) {
                files.add(Files.write(
                                sides.resolve("side-" + files.size()),
                                git.bytes(new byte[0], "cat-file", "blob", side.hash()))
                        .toString());
            }
            boolean clean = git.ask(
                            "merge-file",
                            "-L",
                            "merged already",
                            "-L",
                            "before both",
                            "-L",
                            "this unit",
                            files.getFirst(),
                            files.get(1),
                            files.get(2))
                    .isPresent();
            String mode = ours.mode().equals(base.mode()) ? theirs.mode() : ours.mode();
            return Optional.of(
                    new File(new Entry(mode, git.run("hash-object", "-w", "--no-filters", files.getFirst())), clean));
        } finally {
            Disk.delete(sides);
        }
    }

    private static List<String> folders(String path) {
        return IntStream.range(0, path.length())
                .filter(i -> path.charAt(i) == '/')
                .mapToObj(i -> path.substring(0, i))
                .toList();
    }
}
