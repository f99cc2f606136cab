package dev.setpoint.workspace;

import dev.setpoint.control.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One run's refs in the git remote through which trees travel to and from workers. Like a {@link Remote}, it is reached by
 * its URL and through the private store, so that nothing in the user's repository changes.
 */
public final class Depot {
    private static final String START = "start";

    private final Store store;
    private final String url;
    private final String run;
    private final Batch<String> pushes = new Batch<>(this::push);
    private final Batch<Wanted> fetches = new Batch<>(this::fetch);

    private record Wanted(Parcel parcel, Parcel held) {}

    /** A commit in the depot, and its ref there. Its message can carry data. */
    public record Parcel(String name, String commit) {
        public Parcel {
            if (!name.matches("[a-z0-9][a-z0-9/-]*")) {
                throw new IllegalArgumentException("not a parcel's name: " + name);
            }
            requireHash(commit);
        }
    }

    public Depot(Store store, String url, String run) {
        if (!run.matches("[a-z0-9][a-z0-9-]*")) {
            throw new IllegalArgumentException("not a run's name: " + run);
        }
        this.store = store;
        this.url = url;
        this.run = run;
    }

    public Store store() {
        return store;
    }

    public String url() {
        return url;
    }

    public String run() {
        return run;
    }

    /** What another machine says is a hash could otherwise be one of git's options. */
    public static String requireHash(String hash) {
        if (!hash.matches("[0-9a-f]{40}|[0-9a-f]{64}")) {
            throw new IllegalArgumentException("not a git hash: " + hash);
        }
        return hash;
    }

    /** A URL as the user typed it, in the form that is recorded. */
    public static String address(String typed, Host host) {
        if (typed.chars().anyMatch(Character::isISOControl)) {
            throw Reason.USAGE.halt("--store must be a git URL or a folder, on one line.");
        }
        if (typed.matches("(?s)\\w+://[^/@]*:[^/@]*@.*")
                || !new Secrets(host.environment()).redact(typed).equals(typed)) {
            throw Reason.USAGE.halt(
                    "--store holds a password or token, which would be recorded. Give it to a git credential helper, or use SSH.");
        }
        return typed.matches("(?s)[^/]+:.*") ? typed : host.typed(typed).toString();
    }

    /** Its folder, if it is on this machine. */
    public static Optional<Path> folder(String url) {
        return Optional.of(url.replaceFirst("^file://", ""))
                .filter(path -> path.startsWith("/"))
                .map(Path::of);
    }

    /** Halts, with the fix, unless git can read it. */
    public static void requireReadable(String url, Host host) throws IOException {
        reach(Git.in(host.folder(), host), host, url, "be read", "ls-remote", "--", url, "HEAD");
    }

    /** A worker's stand-in for a checkout that is on another machine. It has objects and no files. */
    public static Store mirror(Host host, Path folder, Parcel start) throws IOException {
        Path git = Files.createDirectories(folder).resolve(".git");
        if (!Files.exists(git.resolve("objects"))) {
            Git.in(folder, host)
                    .run(
                            "init",
                            "--quiet",
                            "--template=",
                            "--object-format=" + (start.commit.length() == 64 ? "sha256" : "sha1"));
        }
        return new Store(host, new Checkout(folder, git, git, ""));
    }

    /** Sends the run's start with its history, and the tag that {@code git describe} would name. */
    public Parcel sendStart(Start start, long atMillis) throws IOException {
        // A remote refuses a history that is cut short.
        boolean shallow = Files.exists(store.checkout().shared().resolve("shallow"));
        String commit = shallow ? store.commit(start.tree(), "", "Where this work starts\n", atMillis) : start.commit();
        List<String> refs = new ArrayList<>(List.of("+" + commit + ":" + ref(START)));
        String tag = store.git().run("describe", "--tags", "--always", "--abbrev=0", commit);
        if (!tag.equals(commit)) {
            refs.add("+refs/tags/" + tag + ":" + ref("tags/" + tag));
        }
        push(refs);
        return new Parcel(START, commit);
    }

    /** For a mirror, whose refs then tell the depot what it need not send again. */
    public void fetchStart() throws IOException {
        fetch(List.of(), List.of("+" + ref(START) + ":refs/runs/" + run, "+" + ref("tags/*") + ":refs/tags/*"));
    }

    /** Sends {@code trees} and a message, as commits on top of {@code after}, under a name that starts with {@code kind}. */
    public Parcel send(String kind, Parcel after, List<String> trees, String message) throws IOException {
        String commit = after.commit;
        for (int i = 0; i < trees.size(); i++) {
            commit = store.commit(
                    trees.get(i), commit, i == trees.size() - 1 ? message : "", System.currentTimeMillis());
        }
        Parcel parcel = new Parcel(kind + "/" + commit, commit);
        pushes.add(commit + ":" + ref(parcel.name));
        return parcel;
    }

    /** {@code held} is a parcel that this side has, and that the other was built on. */
    public void fetch(Parcel parcel, Parcel held) throws IOException {
        fetches.add(new Wanted(parcel, held));
    }

    private void fetch(List<Wanted> all) throws IOException {
        fetch(
                all.stream().map(one -> "--negotiation-tip=" + one.held.commit).toList(),
                all.stream().map(one -> ref(one.parcel.name)).toList());
    }

    /** Of a parcel that has been fetched. */
    public String message(Parcel parcel) throws IOException {
        return store.git().run("cat-file", "commit", parcel.commit).split("\n\n", 2)[1];
    }

    /** Any parcel that was sent as that kind. */
    public Optional<Parcel> find(String kind) throws IOException {
        return refs(kind + "/*").stream().findFirst().map(ref -> {
            String name = ref.substring(ref("").length());
            return new Parcel(name, name.substring(kind.length() + 1));
        });
    }

    /** Deletes the run's refs, and returns how many there were. A store whose folder has been deleted has none. */
    public int clear() throws IOException {
        List<String> refs = folder(url).filter(Files::notExists).isPresent() ? List.of() : refs("*");
        for (int from = 0; from < refs.size(); from += 500) {
            push(refs.stream().skip(from).limit(500).map(ref -> ":" + ref).toList());
        }
        return refs.size();
    }

    private List<String> refs(String pattern) throws IOException {
        return reach(store.git(), store.host(), url, "be read", "ls-remote", "--refs", "--", url, ref(pattern))
                .lines()
                .map(line -> line.substring(line.indexOf('\t') + 1))
                .filter(ref -> ref.startsWith(ref("")))
                .toList();
    }

    private String ref(String name) {
        return "refs/setpoint/" + run + "/" + name;
    }

    private void push(List<String> refs) throws IOException {
        List<String> line = new ArrayList<>(
                List.of("push", "--quiet", "--no-follow-tags", "--no-signed", "--recurse-submodules=no", "--", url));
        line.addAll(refs);
        reach(store.git(), store.host(), url, "be pushed to", line.toArray(String[]::new));
    }

    private void fetch(List<String> options, List<String> refs) throws IOException {
        List<String> line = new ArrayList<>(List.of(
                "fetch",
                "--quiet",
                "--no-tags",
                "--no-prune",
                "--no-write-fetch-head",
                "--no-write-commit-graph",
                "--no-recurse-submodules",
                "--no-auto-maintenance"));
        line.addAll(options);
        line.addAll(List.of("--", url));
        line.addAll(refs);
        // The store borrows only from the repository whose refs git has already, so it need not list those again.
        reach(
                store.git().configured(List.of("core.alternateRefsCommand=true")),
                store.host(),
                url,
                "be read",
                line.toArray(String[]::new));
    }

    private static String reach(Git git, Host host, String url, String what, String... arguments) throws IOException {
        try {
            return git.run(arguments);
        } catch (Git.Failure e) {
            throw Reason.STORE.halt(
                    "The store " + url + " can't " + what + ". " + Remote.complaint(e, host)
                            + "\nThe run and every worker must name the same git repository with --store, and may all push to it.");
        }
    }
}
