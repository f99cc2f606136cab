package dev.setpoint.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Turns files into a tree, without touching the index of whoever owns them. */
public final class Snapshot {
    /** Untracked things that are never work, whether or not the project thought to ignore them. */
    private static final List<String> NEVER_WORK = List.of(
            "node_modules",
            ".venv/",
            "__pycache__/",
            ".env",
            ".env.*",
            "!.env.example",
            "!.env.sample",
            "!.env.template");

    private Snapshot() {}

    /** The checkout as it is, uncommitted work included. */
    public static Start ofCheckout(Store store) throws IOException {
        List<String> ignored = ignored(store);
        return start(store, ofFiles(store, store.checkout(), ignored, _ -> {}), ignored);
    }

    /** A commit of the repository, beside the checkout's present submodules and dependencies. */
    public static Start ofCommit(Store store, Start present, String commit) throws IOException {
        return new Start(
                commit,
                present.branch(),
                commit,
                store.git().run("rev-parse", commit + "^{tree}"),
                present.submodules(),
                present.ignored());
    }

    /** What comes before a first commit. */
    public static Start ofNothing(Store store, Start present) throws IOException {
        String empty = store.git().run("mktree");
        return new Start("", present.branch(), empty, empty, present.submodules(), present.ignored());
    }

    /** What is staged: in a pre-commit hook, exactly what is about to be committed. */
    public static Start ofIndex(Store store) throws IOException {
        Path copy = store.newIndex();
        try {
            copyIndex(
                    store.host()
                            .path("GIT_INDEX_FILE", store.checkout().gitFolder().resolve("index")),
                    copy);
            return start(store, store.git().on(store.checkout().root(), copy).run("write-tree"), ignored(store));
        } finally {
            Files.deleteIfExists(copy);
        }
    }

    private static Start start(Store store, String tree, List<String> ignored) throws IOException {
        Map<String, String> submodules = new TreeMap<>();
        addSubmodules(store, store.files(tree), "", submodules);
        List<String> at = head(store.git()).lines().toList();
        String commit = tree.equals(at.get(1))
                ? at.getFirst()
                : store.commit(
                        tree, at.getFirst(), "Uncommitted work at the start of the run\n", System.currentTimeMillis());
        return new Start(
                at.getFirst(), at.get(2).replaceFirst("^HEAD$|^refs/heads/", ""), commit, tree, submodules, ignored);
    }

    /** The commit, its tree and the branch, a line each; empty lines before the first commit. */
    private static String head(Git git) throws IOException {
        try {
            return git.run("rev-parse", "HEAD^{commit}", "HEAD^{tree}", "--symbolic-full-name", "HEAD");
        } catch (Git.Failure e) {
            if (git.ask("rev-parse", "--verify", "--quiet", "HEAD").isPresent()) {
                throw e;
            }
            return "\n\n\n";
        }
    }

    private static void addSubmodules(
            Store store, Map<String, Change.Entry> files, String prefix, Map<String, String> found) throws IOException {
        for (Map.Entry<String, Change.Entry> file : files.entrySet()) {
            if (file.getValue().mode().equals("160000")) {
                String path = prefix + file.getKey();
                Path root = store.checkout().root().resolve(path);
                if (Files.exists(root.resolve(".git"))) {
                    Checkout submodule = Checkout.ask(Git.in(root, store.host()));
                    String tree = ofFiles(store, submodule, List.of(), _ -> {});
                    found.put(path, tree);
                    addSubmodules(store, Store.files(store.of(submodule), tree), path + "/", found);
                }
            }
        }
    }

    /** Snapshots a repository's files, then lets {@code after} work with the index that describes them. */
    static String ofFiles(Store store, Checkout repository, List<String> leftOut, Then after) throws IOException {
        Path index = store.newIndex();
        try {
            // Starting from the real index spares git reading every file.
            copyIndex(repository.gitFolder().resolve("index"), index);
            Git git = store.of(repository).on(repository.root(), index);
            lookAtEverything(git, repository.root());
            String tree = record(
                    git, untracked(git, leftOut.stream().map(Snapshot::pattern).toList()));
            after.with(git);
            return tree;
        } finally {
            Files.deleteIfExists(index);
        }
    }

    interface Then {
        void with(Git git) throws IOException;
    }

    /** New files, in {@link Git#RAW} names. A repository nested among them is listed as its folder, with a closing slash. */
    static List<String> untracked(Git git, List<String> excluded) throws IOException {
        return git.rawFields(Stream.concat(
                        Stream.of("ls-files", "-z", "--others", "--exclude-standard"),
                        Stream.concat(NEVER_WORK.stream(), excluded.stream()).map(pattern -> "--exclude=" + pattern))
                .toArray(String[]::new));
    }

    static String record(Git git, List<String> untracked) throws IOException {
        git.run("add", "--update");
        updateIndex(git, untracked.stream().filter(path -> !path.endsWith("/")), "--add", "--remove", "--replace");
        return git.run("write-tree");
    }

    /** Files that the user has told git not to look at are still files of theirs, unless they are a .env. */
    private static void lookAtEverything(Git git, Path root) throws IOException {
        List<String> overlooked = git.rawFields("ls-files", "-z", "-v").stream()
                .filter(row -> "hsS".indexOf(row.charAt(0)) >= 0)
                .map(row -> row.substring(2))
                .filter(path -> !Dependencies.isEnvFile(path)
                        && Files.exists(
                                root.resolve(new String(path.getBytes(Git.RAW), UTF_8)), LinkOption.NOFOLLOW_LINKS))
                .toList();
        updateIndex(git, overlooked.stream(), "--no-assume-unchanged");
        updateIndex(git, overlooked.stream(), "--no-skip-worktree");
    }

    private static void updateIndex(Git git, Stream<String> paths, String... options) throws IOException {
        String input = paths.map(path -> path + "\0").collect(joining());
        if (!input.isEmpty()) {
            git.bytes(
                    input.getBytes(Git.RAW),
                    Stream.of(List.of("update-index"), List.of(options), List.of("-z", "--stdin"))
                            .flatMap(List::stream)
                            .toArray(String[]::new));
        }
    }

    /** An ignore pattern for exactly this path. */
    static String pattern(String path) {
        return "/" + path.replaceAll("[\\\\*?\\[ ]", "\\\\$0");
    }

    /** Dependency folders and {@code .env} files: the ignored things that a workspace may need. */
    private static List<String> ignored(Store store) throws IOException {
        return ignored(
                store.git().with("GIT_WORK_TREE", store.checkout().root()),
                store.checkout().root());
    }

    static List<String> ignored(Git git, Path root) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "ls-files",
                "-z",
                "--others",
                "--ignored",
                "--directory",
                "--exclude-standard",
                "--exclude=venv/",
                "--exclude=env/"));
        NEVER_WORK.forEach(pattern -> command.add("--exclude=" + pattern));
        List<String> found = new ArrayList<>();
        for (String path : git.fields(command.toArray(String[]::new))) {
            boolean inside = !found.isEmpty() && found.getLast().endsWith("/") && path.startsWith(found.getLast());
            if (!inside && Dependencies.holdsThem(root.resolve(path))) {
                found.add(path.endsWith("/") || !Files.isDirectory(root.resolve(path)) ? path : path + "/");
            } else if (!inside && Dependencies.isEnvFile(path)) {
                found.add(path);
            }
        }
        return found;
    }

    private static void copyIndex(Path index, Path copy) throws IOException {
        if (Files.exists(index)) {
            // Git compares the index's own time with its files' to notice edits made within the same second.
            Files.copy(index, copy, StandardCopyOption.COPY_ATTRIBUTES);
        }
    }
}
