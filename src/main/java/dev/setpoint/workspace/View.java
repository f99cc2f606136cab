package dev.setpoint.workspace;

import dev.setpoint.plan.Glob;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A tree as one role gets to see it.
 *
 * @param head the tree of its HEAD; empty for the run's start
 * @param hidden globs of the files that are absent from its workspace, and from every commit there
 * @param spared paths that are shown although {@code hidden} matches them
 */
public record View(String tree, String head, List<String> hidden, List<String> spared) {
    public static View of(String tree) {
        return new View(tree, "", List.of(), List.of());
    }

    /** The same policy on another tree. */
    public View on(String other) {
        return new View(other, head, hidden, spared);
    }

    /** The tree without the hidden files. */
    public String shown(Store store) throws IOException {
        return hidden.isEmpty()
                ? tree
                : store.edit(
                        tree,
                        store.files(tree).entrySet().stream()
                                .filter(hides(Map.Entry::getKey))
                                .map(file -> new Change(file.getKey(), file.getValue(), null))
                                .toList());
    }

    /** The whole tree once a role has left its files as {@code snapshot}. What it could not see, it can't change. */
    public String after(Store store, String snapshot) throws IOException {
        return hidden.isEmpty()
                ? snapshot
                : store.edit(
                        tree,
                        store.changes(tree, snapshot).stream()
                                .filter(hides(Change::path).negate())
                                .toList());
    }

    private <T> Predicate<T> hides(Function<T, String> path) {
        Predicate<String> matches = Glob.anyOf(hidden).and(file -> !spared.contains(file));
        return item -> matches.test(path.apply(item));
    }
}
