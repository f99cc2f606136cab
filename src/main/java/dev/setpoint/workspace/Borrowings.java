package dev.setpoint.workspace;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the user's uncommitted work where a run has moved or copied it, which a merge takes for the run's own. */
record Borrowings(Footing footing, String work) {
    /** Two authors easily write a shorter line alike, so that one counts only if it left the user's file. */
    private static final int DISTINCTIVE = 20;

    private static final Pattern WORDED = Pattern.compile("[\\p{L}\\p{N}]{2}");
    private static final Pattern BOILERPLATE = Pattern.compile(
            "#!.*|version https://git-lfs\\S+|(import|package|using|use|#include) .*|from \\S+ import .*|(const|let|var) [^=]+= require\\([^()]*\\);?");

    /** The uncommitted files that {@code rebuilt} would give away, whole or in part. */
    List<String> in(String rebuilt) throws IOException {
        Store store = footing.store();
        Start start = footing.start();
        List<Change> published = store.changes(footing.tree(), rebuilt);
        List<Change> uncommitted = store.changes(
                start.head().isEmpty() ? Snapshot.ofNothing(store, start).tree() : start.head(), start.tree());
        store.load(Stream.concat(published.stream(), uncommitted.stream())
                .flatMap(change -> Stream.of(change.before(), change.after()))
                .filter(Objects::nonNull)
                .toList());
        Set<String> lines = new HashSet<>();
        Set<Change.Entry> files = new HashSet<>();
        for (Change change : published) {
            lines.addAll(added(change));
            files.add(change.after());
        }
        files.removeAll(new HashSet<>(store.files(footing.tree()).values()));

        Set<String> sources = new TreeSet<>();
        Map<String, String> suspects = new HashMap<>();
        for (Change change : uncommitted) {
            Change.Entry file = change.after();
            if (file != null && files.contains(file) && !store.text(file).isBlank()) {
                sources.add(change.path());
            }
            Set<String> kept = lines(store.files(work).get(change.path()));
            added(change).stream()
                    .filter(line -> lines.contains(line) && WORDED.matcher(line).find())
                    .filter(line -> !kept.contains(line)
                            || (line.length() >= DISTINCTIVE
                                    && !BOILERPLATE.matcher(line).matches()))
                    .forEach(line -> suspects.put(line, change.path()));
        }
        suspects.keySet().removeAll(committed(suspects.keySet()));
        sources.addAll(suspects.values());
        return List.copyOf(sources);
    }

    /** Those of {@code lines} that the commit has somewhere already, among others. */
    private Set<String> committed(Set<String> lines) throws IOException {
        try {
            return lines.isEmpty()
                    ? Set.of()
                    : stripped(footing.store()
                            .git()
                            .feed(
                                    String.join("\n", lines),
                                    "grep",
                                    "-hIF",
                                    "--no-line-number",
                                    "--no-column",
                                    "--no-color",
                                    "-f",
                                    "-",
                                    footing.tree()));
        } catch (Git.Failure none) {
            if (none.fatal) {
                throw none;
            }
            return Set.of();
        }
    }

    private Set<String> added(Change change) throws IOException {
        Set<String> lines = lines(change.after());
        lines.removeAll(lines(change.before()));
        return lines;
    }

    private Set<String> lines(Change.@Nullable Entry file) throws IOException {
        return stripped(file == null ? "" : footing.store().text(file));
    }

    private static Set<String> stripped(String text) {
        return text.lines().map(String::strip).collect(Collectors.toCollection(HashSet::new));
    }
}
