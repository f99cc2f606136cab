package dev.setpoint.sensor.survey;

import dev.setpoint.control.Words;
import dev.setpoint.sensor.integrity.TestFiles;
import dev.setpoint.sensor.runner.Project;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a tree's paths say, without reading a file. */
final class Layout {
    private static final Map<String, String> LANGUAGES = Stream.of(
                    "TypeScript ts tsx mts cts",
                    "JavaScript js jsx mjs cjs",
                    "Python py",
                    "Go go",
                    "Rust rs",
                    "Java java",
                    "Kotlin kt",
                    "Scala scala",
                    "C c",
                    "C++ cc cpp cxx hpp",
                    "C# cs",
                    "Ruby rb",
                    "PHP php",
                    "Swift swift",
                    "Elixir ex exs",
                    "Dart dart",
                    "Haskell hs",
                    "Lua lua",
                    "Zig zig",
                    "R R",
                    "Shell sh",
                    "Vue vue",
                    "Svelte svelte",
                    "HTML html",
                    "SQL sql",
                    "Terraform tf")
            .map(row -> List.of(row.split(" ")))
            .flatMap(row -> row.stream().skip(1).map(extension -> Map.entry(extension, row.getFirst())))
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    private static final Set<String> FOREIGN = Set.of(
            "vendor", "vendored", "third_party", "third-party", "node_modules", "generated", "__generated__", "dist");
    private static final Pattern ENTRY =
            Pattern.compile("(?:index|app|server|main|cli|manage|__main__|Main|App|Program|\\w+Application)\\.\\w+");
    private static final Pattern ASIDE = Pattern.compile(
            "(?:^|/)(?:_*(?:examples?|samples?|fixtures?|testdata|tests?|docs?|bench\\w*|resources)_*|\\.[^/]+)/");
    private static final int MOST_FOLDERS = 8;
    private static final int DEEPEST = 10;
    private static final int MOST_SAMPLED = 100;

    private final List<String> paths;
    private final Map<String, Integer> languages = new HashMap<>();
    private final Set<String> sourceFolders = new HashSet<>();
    private final Set<String> foreign = new TreeSet<>();
    private final List<String> maybeTests = new ArrayList<>();
    private final List<String> maybeEntries = new ArrayList<>();
    private final List<String> rootFiles = new ArrayList<>();
    private final List<String> manifests = new ArrayList<>();

    Layout(Set<String> all) {
        List<String> sorted = new ArrayList<>(all);
        Collections.sort(sorted);
        paths = sorted;
        String folder = "/";
        boolean own = true;
        for (String path : paths) {
            int name = path.lastIndexOf('/') + 1;
            if (name != folder.length() || !path.startsWith(folder)) {
                folder = path.substring(0, name);
                own = isOwn(folder);
            }
            if (name == 0) {
                rootFiles.add(path);
            }
            if (own) {
                count(path, path.substring(name));
            }
        }
    }

    private boolean isOwn(String folder) {
        for (int from = 0, to; (to = folder.indexOf('/', from)) >= 0; from = to + 1) {
            if (FOREIGN.contains(folder.substring(from, to))) {
                foreign.add(folder.substring(0, to + 1));
                return false;
            }
        }
        return true;
    }

    /** Runs for every path, so it only sorts out the few that are worth a pattern. */
    private void count(String path, String name) {
        int dot = name.lastIndexOf('.');
        String language = LANGUAGES.get(name.substring(dot + 1));
        if (language == null) {
            if (Manifests.NAMES.contains(name)) {
                manifests.add(path);
            }
            return;
        }
        sourceFolders.add(path.substring(0, path.length() - name.length()));
        boolean maybeTest = path.contains("test") || path.contains("Test") || path.contains("spec");
        if (!maybeTest || !language.equals("HTML")) {
            languages.merge(language, 1, Integer::sum);
        }
        if (maybeTest) {
            maybeTests.add(path);
        } else if (dot <= "__main__".length() || name.startsWith("Application", dot - "Application".length())) {
            maybeEntries.add(path);
        }
    }

    List<String> rootFiles() {
        return rootFiles;
    }

    private int size() {
        return paths.size();
    }

    /** The commonest first, less those that are a trace. */
    List<String> languages() {
        int most = languages.values().stream().mapToInt(count -> count).max().orElse(0);
        return commonest(languages)
                .filter(entry -> entry.getValue() * (entry.getKey().equals("Shell") ? 2 : 10) >= most)
                .map(Map.Entry::getKey)
                .limit(3)
                .toList();
    }

    /** Generated and vendored folders. */
    Set<String> foreign() {
        return foreign;
    }

    /** The folders that hold a project's manifest, outermost first; the root is the empty one. */
    List<String> projects() {
        return outermost(manifests)
                .filter(path -> !ASIDE.matcher(path).find())
                .map(Project::folderOf)
                .distinct()
                .toList();
    }

    /** Files that are named as programs' first ones are, outermost first. */
    Stream<String> entries() {
        return outermost(maybeEntries)
                .filter(path -> ENTRY.matcher(path)
                        .region(path.lastIndexOf('/') + 1, path.length())
                        .matches())
                .filter(path -> !ASIDE.matcher(path).find() && (!path.contains("index.") || depth(path) < 2));
    }

    /** The main folders with their counts of files. One that holds much of the tree is shown by its parts. */
    List<String> folders() {
        Map<String, Integer> shown = new HashMap<>();
        below("").forEach((folder, files) -> show(folder, files, true, shown));
        Map<String, List<String>> byParent = new LinkedHashMap<>();
        commonest(shown).limit(MOST_FOLDERS).forEach(entry -> {
            String folder = entry.getKey();
            int name = folder.lastIndexOf('/', folder.length() - 2) + 1;
            byParent.computeIfAbsent(name == 0 ? folder : folder.substring(0, name), none -> new ArrayList<>())
                    .add(folder.substring(name == 0 ? folder.length() : name) + " (" + entry.getValue() + ")");
        });
        List<String> folders = new ArrayList<>();
        byParent.forEach((parent, parts) ->
                folders.add(parent + (parts.size() == 1 ? parts.getFirst() : "{" + String.join(", ", parts) + "}")));
        folders.add(Words.count(rootFiles.size(), "file") + " at the root");
        return folders;
    }

    /** Of many siblings, none may branch again: that would crowd out the rest. */
    private void show(String folder, int files, boolean mayBranch, Map<String, Integer> shown) {
        if (folder.startsWith(".")) {
            return;
        }
        Map<String, Integer> parts = depth(folder) > DEEPEST
                        || foreign.contains(folder)
                        || ASIDE.matcher(folder).find()
                ? Map.of()
                : below(folder);
        // The parts may be mostly translations or pictures, beside a few files that are the code.
        int own = files - parts.values().stream().mapToInt(count -> count).sum();
        boolean mostlyParts = own * 4 <= files && (own == 0 || !sourceFolders.contains(folder));
        if (mostlyParts && (parts.size() == 1 || (mayBranch && files * 4 > size()))) {
            parts.forEach((part, count) -> show(part, count, mayBranch && parts.size() <= 3, shown));
        } else {
            shown.put(folder, files);
        }
    }

    /** The folders directly in {@code parent}, each with its count of files. */
    private Map<String, Integer> below(String parent) {
        Map<String, Integer> counts = new HashMap<>();
        for (int at = position(parent); at < size() && paths.get(at).startsWith(parent); ) {
            String path = paths.get(at);
            int slash = path.indexOf('/', parent.length());
            // '0' follows '/', so this is the first path past the folder.
            int next = slash < 0 ? at + 1 : position(path.substring(0, slash) + '0');
            if (slash >= 0) {
                counts.put(path.substring(0, slash + 1), next - at);
            }
            at = next;
        }
        return counts;
    }

    private int position(String path) {
        int at = Collections.binarySearch(paths, path);
        return at < 0 ? -at - 1 : at;
    }

    /** Where tests are and how they are named, judged from an even sample; empty if there are none. */
    Optional<String> tests() {
        int step = maybeTests.size() / MOST_SAMPLED + 1;
        List<String> sample = IntStream.range(0, (maybeTests.size() + step - 1) / step)
                .mapToObj(i -> maybeTests.get(i * step))
                .filter(TestFiles::holds)
                .toList();
        List<String> named = sample.stream().filter(TestFiles::named).toList();
        Map<String, List<String>> byNaming = (named.isEmpty() ? sample : named)
                .stream().collect(Collectors.groupingBy(Layout::naming, TreeMap::new, Collectors.toList()));
        return byNaming.entrySet().stream()
                .max(Comparator.comparingInt(entry -> entry.getValue().size()))
                .map(usual -> {
                    Map<String, Integer> places = new HashMap<>();
                    usual.getValue().forEach(path -> places.merge(place(path), 1, Integer::sum));
                    String place = commonest(places).findFirst().orElseThrow().getKey();
                    return place + ", named " + usual.getKey() + ", such as "
                            + outermost(usual.getValue())
                                    .filter(path -> place(path).equals(place))
                                    .findFirst()
                                    .orElseThrow();
                });
    }

    private static String naming(String path) {
        return path.substring(path.lastIndexOf('/') + 1)
                .replaceFirst("^(tests?[_-]|test(?=s?\\.py$))?.*?([._-](?:test|spec)|Tests?|IT)?(\\.\\w+)$", "$1*$2$3");
    }

    private static String place(String path) {
        Matcher folder = Pattern.compile("(?:^|/)(?:tests?|specs?|e2e|__tests__)/(?:java/|kotlin/)?")
                .matcher(path);
        return folder.find() ? "in " + path.substring(0, folder.end()) : "beside the code";
    }

    private static Stream<String> outermost(List<String> paths) {
        return paths.stream()
                .collect(Collectors.groupingBy(Layout::depth, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(List::stream);
    }

    private static int depth(String path) {
        int depth = 0;
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            depth++;
        }
        return depth;
    }

    private static Stream<Map.Entry<String, Integer>> commonest(Map<String, Integer> counts) {
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()));
    }
}
