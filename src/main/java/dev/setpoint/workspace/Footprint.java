package dev.setpoint.workspace;

import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * What has been done to a checked-out tree since a moment. It goes by change times, which no program can set back.
 *
 * @param paths the tree's files
 */
record Footprint(Path root, Set<String> paths, FileTime since) {
    /** What is in the tree's folders besides its files. */
    enum Litter {
        NONE,
        SOME,
        /** A folder is gone, is a link now, or can't be read. */
        UNKNOWN
    }

    static FileTime changeTime(Path file) throws IOException {
        return (FileTime) Files.getAttribute(file, "unix:ctime", LinkOption.NOFOLLOW_LINKS);
    }

    /** The files that were written. Those that are missing are not among them. */
    List<String> touched() throws IOException {
        List<String> touched = new ArrayList<>();
        for (String path : paths) {
            try {
                if (changeTime(root.resolve(path)).compareTo(since) > 0) {
                    touched.add(path);
                }
            } catch (FileSystemException gone) {
                // Git lists it.
            }
        }
        return touched;
    }

    /** Looks into the folders that have changed. It removes new ones that are empty, as every mount point is. */
    Litter sweep() throws IOException {
        Set<String> folders = folders();
        Litter found = Litter.NONE;
        try {
            for (String name : folders) {
                Path folder = root.resolve(name);
                if (!isFolder(folder)) {
                    return Litter.UNKNOWN;
                }
                for (Path entry : changeTime(folder).compareTo(since) < 0 ? List.<Path>of() : Disk.list(folder)) {
                    String path = root.relativize(entry).toString();
                    // A name that is not UTF-8 may read like another.
                    boolean known = (paths.contains(path) || folders.contains(path))
                            && root.resolve(path).equals(entry);
                    if (!known && !(isFolder(entry) && entry.toFile().delete())) {
                        found = Litter.SOME;
                    }
                }
            }
        } catch (FileSystemException unreadable) {
            return Litter.UNKNOWN;
        }
        return found;
    }

    /** Each comes before those inside it, so none is reached through a link. */
    private Set<String> folders() {
        Set<String> folders = new TreeSet<>(Set.of(""));
        for (String path : paths) {
            int end = path.lastIndexOf('/');
            while (end > 0 && folders.add(path.substring(0, end))) {
                end = path.lastIndexOf('/', end - 1);
            }
        }
        return folders;
    }

    private static boolean isFolder(Path path) {
        return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
    }
}
