package dev.setpoint.sensor.integrity;

import dev.setpoint.workspace.Change;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A library that now comes from somewhere other than its own releases, or whose vendored copy was edited. The original
 * tests run with the new tree's dependencies, so they can't notice.
 *
 * @param forTests whether the project had it at the start, and no product code imported it
 */
public record Substitution(String file, String library, boolean forTests) {
    private static final Pattern TOML =
            Pattern.compile("(?m)^(?:\\[[^]\\n]*\\.|\\s*)\"?([\\w-]+)\"?(?:\\s*=\\s*\\{[^}]*?|\\.|]\\R(?:\\w.*\\R)*?)"
                    + "\\b(?:path|git|url|package)\\s*=\\s*[\"'][^\"']*");
    /** By manifest, the declarations that name a source. The first group is the library. */
    private static final Map<String, Pattern> REDIRECTS = Map.of(
            "package.json",
            Pattern.compile(
                    "\"(?:\\*\\*/)?(?!url\")([@\\w/.-]+)\"\\s*:\\s*\"(?:file|link|portal|patch|npm|git[\\w+]*):[^\"]*"),
            "go.mod",
            Pattern.compile("(?m)^(?:replace)?\\s*([\\w./~-]+)(?: v\\S+)?\\s*=>\\s*(?!\\1 )\\S+"),
            "Cargo.toml",
            TOML,
            "pyproject.toml",
            TOML);

    private static final Pattern VENDORED =
            Pattern.compile("(?:^|/)(?:vendor|node_modules)/([\\w-]+\\.[\\w.-]+/.+(?=/)|@[^/]+/[^/]+|[^/]+)/");
    private static final Pattern MANIFEST = Pattern.compile(
            "(.*/)?(package(-lock)?\\.json|go\\.mod|(Cargo|pyproject)\\.toml|.*\\.lock|pnpm-lock\\.yaml)");

    static List<Substitution> in(Store store, String start, List<Change> changes, Predicate<String> tests)
            throws IOException {
        // Vendored files that change along with a manifest are an upgrade.
        boolean upgrading = changes.stream()
                .anyMatch(change -> MANIFEST.matcher(change.path()).matches());
        Map<String, String> files = new HashMap<>();
        for (Change change : changes) {
            Matcher vendored = VENDORED.matcher(change.path());
            if (!vendored.find()) {
                redirected(store, change).forEach(library -> files.put(library, change.path()));
            } else if (change.before() != null && change.after() != null) {
                files.putIfAbsent(vendored.group(1), change.path());
            }
        }
        List<Substitution> found = new ArrayList<>();
        for (String library : new TreeSet<>(files.keySet())) {
            String file = files.getOrDefault(library, "");
            boolean upgraded = upgrading && VENDORED.matcher(file).find();
            found.add(new Substitution(file, library, !upgraded && servesTests(store, start, library, tests)));
        }
        return found;
    }

    private static List<String> redirected(Store store, Change change) throws IOException {
        Pattern redirect = REDIRECTS.get(change.path().substring(change.path().lastIndexOf('/') + 1));
        Change.Entry before = change.before();
        Change.Entry after = change.after();
        if (redirect == null || after == null) {
            return List.of();
        }
        String old = before == null ? "" : store.text(before).replaceAll("\\s", "");
        return redirect.matcher(store.text(after))
                .results()
                .filter(found -> !old.contains(found.group().replaceAll("\\s", "")))
                .map(found -> found.group(1))
                .filter(library -> !Set.of("lib", "bin", "project").contains(library))
                .toList();
    }

    private static boolean servesTests(Store store, String start, String library, Predicate<String> tests)
            throws IOException {
        Map<String, Change.Entry> files = new HashMap<>(store.files(start));
        files.keySet()
                .removeIf(path -> VENDORED.matcher(path).find()
                        || !(TestFiles.isCode(path) || MANIFEST.matcher(path).matches()));
        store.load(files.values());
        String name = "(?:" + Pattern.quote(library) + "|" + Pattern.quote(library.replace('-', '_')) + ")";
        Pattern used = Pattern.compile("[\"']%1$s[\"'/]|\\b(?:import|from|use) %1$s\\b|\\b%1$s::".formatted(name));
        Pattern declared = Pattern.compile("(?<![\\w-])" + name + "(?![\\w-])");
        boolean known = false;
        for (Map.Entry<String, Change.Entry> file : files.entrySet()) {
            boolean manifest = MANIFEST.matcher(file.getKey()).matches();
            // Rust's inline tests come last.
            String text = store.text(file.getValue()).split("#\\[cfg\\(test\\)]", 2)[0];
            if ((manifest ? declared : used).matcher(text).find()) {
                if (!manifest && !tests.test(file.getKey())) {
                    return false;
                }
                known = true;
            }
        }
        return known;
    }
}
