package dev.setpoint.workspace;

import dev.setpoint.workspace.Change.Entry;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The files of a store's trees. A run's trees differ little, so only the first is listed, and the others are derived from it. */
final class Listings {
    /** The listings kept at once hold about this many paths. */
    private static final int MOST_KEPT = 100_000;

    private final Store store;
    private final Map<String, Map<String, Entry>> derived = new LinkedHashMap<>();
    private final Map<String, Map<String, Entry>> endings = new HashMap<>();
    private @Nullable Listing first;

    private record Listing(String tree, Map<String, Entry> files) {}

    Listings(Store store) {
        this.store = store;
    }

    private synchronized Listing first(String tree) throws IOException {
        if (first == null) {
            first = new Listing(tree, Store.files(store.git(), tree));
        }
        return first;
    }

    Map<String, Entry> files(String tree) throws IOException {
        Listing base = first(tree);
        synchronized (this) {
            Map<String, Entry> known = base.tree.equals(tree) ? base.files : derived.get(tree);
            if (known != null) {
                return known;
            }
        }
        Map<String, Entry> files = changed(new LinkedHashMap<>(base.files), store.changes(base.tree, tree), "");
        synchronized (this) {
            if (derived.size() >= Math.clamp(MOST_KEPT / (files.size() + 1), 1, 32)) {
                derived.remove(derived.keySet().iterator().next());
            }
            derived.put(tree, files);
        }
        return files;
    }

    Map<String, Entry> ending(String tree, String suffix) throws IOException {
        Listing base = first(tree);
        Map<String, Entry> found;
        synchronized (this) {
            found = new TreeMap<>(endings.computeIfAbsent(suffix, _ -> {
                Map<String, Entry> matching = new TreeMap<>();
                base.files.forEach((path, entry) -> {
                    if (path.endsWith(suffix)) {
                        matching.put(path, entry);
                    }
                });
                return matching;
            }));
        }
        return changed(found, store.changes(base.tree, tree), suffix);
    }

    private static Map<String, Entry> changed(Map<String, Entry> files, List<Change> changes, String suffix) {
        changes.stream()
                .filter(change -> change.path().endsWith(suffix))
                .forEach(change -> files.compute(change.path(), (path, old) -> change.after()));
        return files;
    }
}
