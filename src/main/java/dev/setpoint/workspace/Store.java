package dev.setpoint.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Reason;
import dev.setpoint.journal.Disk;
import dev.setpoint.workspace.Change.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Trees, kept as git objects outside the user's repository. Git runs with the user's configuration, so line endings
 * and LFS behave as they do for them, but writes its objects here and uses private index files.
 */
public final class Store {
    /** Past this size a file is not source code, and is never read into memory. */
    private static final int LARGEST_TEXT = 8 * 1024 * 1024;

    private final Host host;
    private final Checkout checkout;
    private final Path folder;
    private final Git git;
    private @Nullable Git forWorkspaces;
    private @Nullable String tags;
    private final Listings listings = new Listings(this);
    private final Map<String, String> commits = new ConcurrentHashMap<>();
    private volatile boolean anonymous;
    private final Map<String, List<Change>> differences = new ConcurrentHashMap<>();
    private final Map<String, String> texts = new ConcurrentHashMap<>();

    public Store(Host host, Checkout checkout) throws IOException {
        if (host.state().startsWith(checkout.root())) {
            throw Reason.SETTINGS.halt("Setpoint's state folder " + host.state()
                    + " is inside the repository. Set SETPOINT_HOME to a folder outside it.");
        }
        this.host = host;
        this.checkout = checkout;
        this.folder = checkout.stateIn(host);
        Path alternates = objects().resolve("info/alternates");
        if (!Disk.text(alternates).equals(checkout.objects() + "\n")) {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            Files.createDirectories(objects().resolve("pack"));
            Disk.replace(alternates, (checkout.objects() + "\n").getBytes(UTF_8));
        }
        this.git = of(checkout);
    }

    public Checkout checkout() {
        return checkout;
    }

    public Host host() {
        return host;
    }

    public Path folder() {
        return folder;
    }

    Path objects() {
        return folder.resolve("objects");
    }

    Git git() {
        return git;
    }

    /**
     * Git for files that an agent has written. It runs outside the sandbox, so a filter that could run one of those files is
     * turned off. The workspace's file system has modes and links, even if the checkout's has none.
     */
    synchronized Git gitForWorkspaces() throws IOException {
        if (forWorkspaces == null) {
            List<String> settings = new ArrayList<>(List.of("core.fileMode=true", "core.symlinks=true"));
            Pattern.compile("(?m)^(filter\\..+?)\\.(?:clean|smudge|process) (?!\"?(?:\\S*/)?git[- ](?:lfs|crypt)\\b)")
                    .matcher(git.ask("config", "--get-regexp", "^filter\\.").orElse(""))
                    .results()
                    .forEach(filter -> Stream.of(".clean=", ".smudge=", ".process=", ".required=false")
                            .forEach(off -> settings.add(filter.group(1) + off)));
            forWorkspaces = git.configured(settings);
        }
        return forWorkspaces;
    }

    /** The repository's tags, a line each, as they were when first asked for. */
    synchronized String tags() throws IOException {
        if (tags == null) {
            tags = git.ask("show-ref", "--tags").orElse("");
        }
        return tags;
    }

    /** Git for the checkout or one of its submodules, writing to this store. */
    Git of(Checkout repository) {
        Git aimed = Git.in(repository.root(), host)
                .with("GIT_DIR", repository.gitFolder())
                .with("GIT_OBJECT_DIRECTORY", objects());
        return repository.equals(checkout)
                ? aimed
                : aimed.with(
                        "GIT_ALTERNATE_OBJECT_DIRECTORIES",
                        '"' + repository.objects().toString() + '"');
    }

    /** Every file of a tree, by path. */
    public Map<String, Entry> files(String tree) throws IOException {
        return listings.files(tree);
    }

    /** The files whose paths end so, in order. Unlike a search of {@link #files}, it takes no longer in a large tree. */
    public Map<String, Entry> ending(String tree, String suffix) throws IOException {
        return listings.ending(tree, suffix);
    }

    /** The size of every file of a tree, in bytes. */
    public Map<String, Long> sizes(String tree) throws IOException {
        Map<String, Long> sizes = new HashMap<>();
        for (String row : git.fields("ls-tree", "-r", "-z", "--long", "--full-tree", tree)) {
            int tab = row.indexOf('\t');
            String size = row.substring(row.lastIndexOf(' ', tab) + 1, tab);
            sizes.put(row.substring(tab + 1), size.equals("-") ? 0 : Long.parseLong(size));
        }
        return sizes;
    }

    static Map<String, Entry> files(Git git, String tree) throws IOException {
        Map<String, Entry> files = new LinkedHashMap<>();
        for (String row : git.fields("ls-tree", "-r", "-z", "--full-tree", tree)) {
            int tab = row.indexOf('\t');
            files.put(
                    row.substring(tab + 1),
                    new Entry(row.substring(0, 6).intern(), row.substring(row.lastIndexOf(' ', tab) + 1, tab)));
        }
        return files;
    }

    /** A file's text; empty if the tree has no such file. */
    public String text(String tree, String path) throws IOException {
        Entry entry = files(tree).get(path);
        return entry == null ? "" : text(entry);
    }

    /** An entry's text. What is too large, or no file, reads as a line that names its hash. */
    public String text(Entry entry) throws IOException {
        load(List.of(entry));
        return texts.getOrDefault(entry.hash(), "(" + entry.hash() + ")");
    }

    /** Whether {@code text} is the line that stands for what is too large to read, or no file. */
    public static boolean unread(String text) {
        return text.startsWith("(") && text.matches("\\(\\p{XDigit}{40,64}\\)");
    }

    /** Reads many entries with two git processes instead of two each. */
    public void load(Collection<Entry> entries) throws IOException {
        String wanted = entries.stream()
                .filter(entry -> !entry.mode().equals("160000"))
                .map(Entry::hash)
                .filter(hash -> !texts.containsKey(hash))
                .distinct()
                .map(hash -> hash + "\n")
                .collect(joining());
        if (wanted.isEmpty()) {
            return;
        }
        List<String[]> small = git.feed(wanted, "cat-file", "--batch-check=%(objectname) %(objectsize)")
                .lines()
                .map(row -> row.split(" ", 2))
                .filter(row -> !row[1].equals("missing") && Long.parseLong(row[1]) <= LARGEST_TEXT)
                .toList();
        byte[] all = git.bytes(
                small.stream().map(row -> row[0] + "\n").collect(joining()).getBytes(UTF_8), "cat-file", "--batch=");
        int at = 0;
        for (String[] row : small) {
            int size = Integer.parseInt(row[1]);
            texts.put(row[0], new String(all, at + 1, size, UTF_8));
            at += size + 2;
        }
    }

    public List<Change> changes(String from, String to) throws IOException {
        List<Change> known = differences.get(from + to);
        if (known != null) {
            return known;
        }
        List<String> fields = from.equals(to)
                ? List.of()
                : git.fields("diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", from, to);
        List<Change> changes = new ArrayList<>();
        for (int i = 0; i < fields.size(); i += 2) {
            String[] row = fields.get(i).substring(1).split(" ", -1);
            changes.add(new Change(fields.get(i + 1), entry(row[0], row[2]), entry(row[1], row[3])));
        }
        differences.put(from + to, List.copyOf(changes));
        return changes;
    }

    private static @Nullable Entry entry(String mode, String hash) {
        return mode.equals("000000") ? null : new Entry(mode, hash);
    }

    /** The difference as git prints it: {@code --patch}, {@code --stat} and so on, limited to {@code paths} if any. */
    public byte[] diff(String from, String to, List<String> options, List<String> paths) throws IOException {
        return git.bytes(
                new byte[0],
                Stream.of(
                                List.of("diff-tree", "-r", "-M", "--no-ext-diff", "--no-textconv"),
                                options,
                                List.of(from, to, "--"),
                                paths)
                        .flatMap(List::stream)
                        .toArray(String[]::new));
    }

    public Entry write(String mode, String text) throws IOException {
        return new Entry(mode, git.feed(text, "hash-object", "-w", "--no-filters", "--stdin"));
    }

    /** {@code tree} with each change's path set to its {@code after} side. */
    public String edit(String tree, List<Change> changes) throws IOException {
        if (changes.isEmpty()) {
            return tree;
        }
        String rows = changes.stream()
                .map(change -> {
                    Entry entry = change.after();
                    return (entry == null ? "0 " + "0".repeat(tree.length()) : entry.mode() + " " + entry.hash()) + "\t"
                            + change.path() + "\0";
                })
                .collect(joining());
        return withIndex(git, checkout.root(), scratch -> {
            scratch.run("read-tree", tree);
            scratch.feed(rows, "update-index", "-z", "--replace", "--index-info");
            return scratch.run("write-tree");
        });
    }

    /** An unsigned commit, by the user if git knows them. The same arguments give the same hash. */
    String commit(String tree, String parent, String message, long atMillis) throws IOException {
        String date = "@" + atMillis / 1000 + " +0000";
        Git dated = git.with("GIT_AUTHOR_DATE", date).with("GIT_COMMITTER_DATE", date);
        String[] command = Stream.concat(
                        Stream.of("-c", "user.useConfigOnly=true", "commit-tree", "--no-gpg-sign", tree),
                        parent.isEmpty() ? Stream.empty() : Stream.of("-p", parent))
                .toArray(String[]::new);
        if (!anonymous) {
            try {
                return dated.feed(message, command);
            } catch (Git.Failure noIdentity) {
                anonymous = true;
            }
        }
        for (String role : List.of("GIT_AUTHOR_", "GIT_COMMITTER_")) {
            dated = dated.with(role + "NAME", "Setpoint").with(role + "EMAIL", "setpoint@localhost");
        }
        return dated.feed(message, command);
    }

    /** The commit that a workspace shows as HEAD, so that {@code git diff HEAD} there is one unit's work. */
    String head(String tree, String parent) throws IOException {
        String commit = commits.get(tree + parent);
        if (commit == null) {
            commit = commit(tree, parent, "Where this work starts\n", System.currentTimeMillis());
            commits.put(tree + parent, commit);
        }
        return commit;
    }

    interface IndexWork<T> {
        T on(Git git) throws IOException;
    }

    <T> T withIndex(Git repository, Path files, IndexWork<T> work) throws IOException {
        Path index = newIndex();
        try {
            return work.on(repository.on(files, index));
        } finally {
            Files.deleteIfExists(index);
        }
    }

    Path newIndex() {
        return folder.resolve(
                "index-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    }
}
