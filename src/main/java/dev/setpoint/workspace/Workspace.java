package dev.setpoint.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Lock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A private copy of the project, in which one agent or check at a time runs confined. */
public final class Workspace implements AutoCloseable {
    private final Pool pool;
    private final Pool.Use use;
    private final Path slot;
    private final Lock lock;
    private final String owner;
    private final Git git;
    private final Packages packages;
    private String worker = "";
    private boolean used;
    private DecoyRepository decoy;
    private String shown = "";
    private FileTime checkedOut = FileTime.fromMillis(0);
    /** Whether {@link #rewritten} found nothing, and no job has run since. */
    private boolean intact;

    Workspace(Pool pool, Pool.Use use, Path slot, Lock lock, String owner) throws IOException {
        this.pool = pool;
        this.use = use;
        this.slot = slot;
        this.lock = lock;
        this.owner = owner;
        this.git = pool.store.gitForWorkspaces().on(slot.resolve("files"), slot.resolve("index"));
        this.packages = new Packages(pool, this, slot.resolve("installed"));
        this.decoy = DecoyRepository.ofStart(pool);
        Files.createDirectories(slot.resolve("files"));
        Files.createDirectories(slot.resolve("cache"));
        for (Path file : Disk.list(slot)) {
            if (file.toString().endsWith(".lock")) {
                Files.delete(file);
            }
        }
    }

    /** The files, as Setpoint sees them. */
    public Path files() {
        return slot.resolve("files");
    }

    /** The files, as a job sees them. */
    public Path root() {
        return pool.sandbox.impersonates() ? pool.store.checkout().root() : files();
    }

    /** A folder that jobs may write, at the same path inside and out. Every {@link #reset} empties it. */
    public Path scratch() {
        return slot.resolve("scratch");
    }

    /** Like {@link #scratch}, but it lasts as long as the workspace: for build caches that check their own inputs. */
    public Path cache() {
        return slot.resolve("cache");
    }

    public Pool pool() {
        return pool;
    }

    /** What a job may read about the run, named to it by {@code SETPOINT_NOTES}. Its {@code bin} is on the PATH. Every {@link #reset} empties it. */
    public Path notes() {
        return slot.resolve("notes");
    }

    Pool.Use use() {
        return use;
    }

    boolean servedLast(String someone) {
        return worker.equals(someone);
    }

    /** What one worker left in ignored files is its scratchpad, which no other gets. */
    void serve(String next) {
        used &= servedLast(next);
        worker = next;
    }

    /**
     * Makes the files exactly what {@code view} shows, with their packages installed.
     *
     * @param keepIgnored whether build outputs from this worker's earlier jobs may stay
     * @return the end of the setup command's output, if that failed
     */
    public Optional<String> reset(View view, boolean keepIgnored) throws IOException {
        String tree = view.shown(pool.store);
        decoy = DecoyRepository.of(pool, view);
        intact &= packages.copies().isEmpty();
        packages.plan(tree);
        forgetFilesIfAttributesChange(tree);
        try {
            checkOut(tree, keepIgnored && used);
        } catch (Git.Failure _) {
            Disk.makeOrdinary(files());
            checkOut(tree, false);
        }
        used = true;
        return packages.install(() -> checkOut(tree, false));
    }

    /** Git rewrites only the files whose content changed, but new attributes can change how any file is written. */
    private void forgetFilesIfAttributesChange(String tree) throws IOException {
        String attributes = pool.store.ending(tree, ".gitattributes").toString();
        if (!Disk.text(slot.resolve("attributes")).equals(attributes)) {
            intact = false;
            Files.deleteIfExists(slot.resolve("index"));
            Disk.write(slot.resolve("attributes"), attributes);
        }
    }

    private void checkOut(String tree, boolean keepIgnored) throws IOException {
        Disk.delete(scratch());
        Disk.delete(notes());
        Files.createDirectories(scratch().resolve("tmp"));
        Disk.delete(files().resolve(".git"));
        for (Path submodule : gitlinks()) {
            Disk.delete(submodule);
        }
        writeFiles(tree, keepIgnored);
        for (Map.Entry<String, String> submodule : new TreeMap<>(pool.start.submodules()).entrySet()) {
            if (inside(submodule.getKey())) {
                Checkout source = Checkout.ask(
                        Git.in(pool.store.checkout().root().resolve(submodule.getKey()), pool.store.host()));
                Path folder = Files.createDirectories(files().resolve(submodule.getKey()));
                pool.store.withIndex(
                        pool.store.of(source),
                        folder,
                        scratch -> scratch.run("read-tree", "--reset", "-u", submodule.getValue()));
            }
        }
        for (String file : pool.envFiles) {
            if (inside(file)
                    && Files.isDirectory(requireNonNull(files().resolve(file).getParent()))) {
                Files.copy(
                        pool.store.checkout().root().resolve(file),
                        files().resolve(file),
                        StandardCopyOption.REPLACE_EXISTING);
            }
        }
        decoy.write(files().resolve(".git"), slot.resolve("index"), userObjects());
        shown = tree;
        checkedOut = Footprint.changeTime(files().resolve(".git"));
    }

    /** Git goes over every file to reset or clean, which it is spared where the last job is known to have left them alone. */
    private void writeFiles(String tree, boolean keepIgnored) throws IOException {
        Footprint.Litter litter = intact && pool.gitlinks.isEmpty() && pool.envFiles.isEmpty()
                ? footprint().sweep()
                : Footprint.Litter.UNKNOWN;
        intact = false;
        if (litter == Footprint.Litter.UNKNOWN) {
            git.run("read-tree", "--reset", "-u", tree);
        }
        if (litter != Footprint.Litter.NONE) {
            Stream<String> kept = packages.copies().stream().map(path -> "--exclude=" + Snapshot.pattern(path));
            git.run(Stream.concat(Stream.of("clean", keepIgnored ? "-ffdq" : "-ffdxq"), kept)
                    .toArray(String[]::new));
        }
        if (litter != Footprint.Litter.UNKNOWN && !tree.equals(shown)) {
            git.run("read-tree", "-m", "-u", shown, tree);
        }
    }

    /** The files as a tree. Whatever an agent did with git in the workspace plays no part. */
    public String snapshot() throws IOException {
        // Git would record a nested repository as a pointer, losing its files, and would run what its configuration
        // names.
        for (Path submodule : gitlinks()) {
            Disk.delete(submodule);
            Files.createDirectories(submodule);
        }
        try {
            return record();
        } catch (Git.Failure _) {
            Disk.makeOrdinary(files());
            return record();
        }
    }

    private String record() throws IOException {
        // A variant such as .env.test is work unless it is one of the user's own.
        List<String> untracked = Snapshot.untracked(
                git,
                Stream.concat(
                                Stream.of("!.env.*"),
                                Stream.concat(pool.dependencies.stream(), pool.start.ignored().stream())
                                        .map(Snapshot::pattern))
                        .toList());
        List<Path> nested = untracked.stream()
                .filter(path -> path.endsWith("/"))
                .map(path -> files().resolve(new String(path.getBytes(Git.RAW), UTF_8))
                        .resolve(".git"))
                .filter(Files::exists)
                .toList();
        for (Path repository : nested) {
            Disk.delete(repository);
        }
        return nested.isEmpty() ? Snapshot.record(git, untracked) : record();
    }

    /** The tracked files that a job has written since the last {@link #reset}, even if it put their contents back. */
    public List<String> rewritten() throws IOException {
        // Git sees other contents, and what is missing. It keeps times only to the second.
        List<Crew.Work<List<String>>> searches =
                List.of(() -> git.fields("ls-files", "-z", "--modified"), footprint()::touched);
        List<String> rewritten = Crew.doAll(2, searches).stream()
                .flatMap(List::stream)
                .distinct()
                .sorted()
                .toList();
        intact = rewritten.isEmpty();
        return rewritten;
    }

    private Footprint footprint() throws IOException {
        return new Footprint(files(), pool.store.files(shown).keySet(), checkedOut);
    }

    public Job.Exit run(Job job, boolean readOnly) throws IOException {
        Disk.write(slot.resolve("input"), job.input());
        return run(job, readOnly, slot.resolve("input"));
    }

    /** Runs a job whose standard input is {@code feed}, and stays open. */
    public Job.Exit converse(Job job, boolean readOnly, Feed feed) throws IOException {
        try (var _ = feed.open(pool.store.host(), slot.resolve("feed"))) {
            return run(job, readOnly, slot.resolve("feed"));
        }
    }

    private Job.Exit run(Job job, boolean readOnly, Path input) throws IOException {
        intact = false;
        Checkout checkout = pool.store.checkout();
        Map<Path, Path> lent = new HashMap<>(packages.lent());
        if (!decoy.sealed()) {
            lent.put(userObjects(), checkout.objects());
            lent.put(pool.store.objects(), pool.store.objects());
        }
        boolean noted = Files.isDirectory(notes());
        if (noted) {
            lent.put(notes(), notes());
        }
        // An agent's own script may be one that git ignores. For a check, such a file would be the user's build output.
        for (Path script : use == Pool.Use.AGENT ? job.readable() : List.<Path>of()) {
            if (script.startsWith(checkout.root())
                    && lent.keySet().stream().noneMatch(script::startsWith)
                    && pool.store.git().ignores(script.toString())) {
                lent.put(script, script);
            }
        }
        for (Map.Entry<Path, Path> loan : lent.entrySet()) {
            // Nothing can be mounted in a read-only workspace without a place for it.
            if (readOnly && loan.getKey().startsWith(root()) && Files.isDirectory(loan.getValue())) {
                Files.createDirectories(files().resolve(root().relativize(loan.getKey())));
            }
        }
        List<Path> readable = new ArrayList<>(job.readable());
        Disk.text(checkout.objects().resolve("info/alternates"))
                .lines()
                .filter(line -> !decoy.sealed())
                .map(checkout.objects()::resolve)
                .forEach(readable::add);
        Path folder = root().resolve(job.folder());
        Cell cell = new Cell(
                files(),
                root(),
                folder,
                readOnly,
                List.of(scratch(), cache()),
                lent,
                pool.exposure.plus(readable),
                pool.grants.services());

        Map<String, String> environment = new HashMap<>(job.environment());
        environment.replaceAll((name, value) -> translate(value));
        environment.put("PWD", folder.toString());
        environment.compute("SETPOINT_NOTES", (name, outer) -> noted ? notes().toString() : null);
        if (Files.isDirectory(notes().resolve("bin"))) {
            environment.merge("PATH", notes().resolve("bin").toString(), (rest, first) -> first + ":" + rest);
        }
        environment.put(
                "TMPDIR",
                pool.sandbox.impersonates() ? "/tmp" : scratch().resolve("tmp").toString());
        environment.put("GIT_CEILING_DIRECTORIES", String.valueOf(root().getParent()));
        Job placed = new Job(
                job.command(),
                job.folder(),
                environment,
                "",
                job.output(),
                job.errors(),
                readable,
                job.timeout(),
                () -> pool.cancelled() || job.abandon().getAsBoolean());
        Path from = Files.isDirectory(files().resolve(job.folder())) ? files().resolve(job.folder()) : files();
        return Child.run(pool.store.host(), pool.sandbox.confine(cell, job.command()), from, input, placed);
    }

    /** {@code text} with the checkout's path replaced by the workspace's, so that nothing reaches the user's files by habit. */
    public String translate(String text) {
        if (pool.sandbox.impersonates()) {
            return text;
        }
        Host host = pool.store.host();
        Path real = pool.store.checkout().root();
        Path asTyped = host.path("PWD", real);
        while (asTyped != null && !Host.real(asTyped).equals(real)) {
            asTyped = asTyped.getParent();
        }
        String either = Pattern.quote(real.toString()) + "|"
                + Pattern.quote(requireNonNullElse(asTyped, real).toString());
        return text.replaceAll("(?:" + either + ")(?![^/:\\s'\"])", Matcher.quoteReplacement(files().toString()));
    }

    /** Marks the files as holding a step's work that is not yet recorded. No other run takes or deletes them meanwhile. */
    public void claim(String step) throws IOException {
        if (!owner.isEmpty()) {
            Disk.replace(slot.resolve("claim"), (owner + " " + step).getBytes(UTF_8));
        }
    }

    /** The step whose unrecorded work the files hold; empty if there is none. */
    public String claimed() throws IOException {
        String claim = claimOn(slot);
        return claim.substring(claim.indexOf(' ') + 1);
    }

    /** Drops the claim, and any login that the turn was lent. */
    public void settle() throws IOException {
        Disk.delete(scratch());
        Files.deleteIfExists(slot.resolve("claim"));
    }

    static String claimOn(Path slot) throws IOException {
        return Disk.text(slot.resolve("claim"));
    }

    /** Whether writing to {@code path} stays in the workspace, whatever links the tree holds. */
    public boolean inside(String path) {
        return Host.real(files().resolve(path)).equals(files().resolve(path));
    }

    List<String> packageFolders() throws IOException {
        return Snapshot.ignored(git, files()).stream()
                .filter(path -> !Dependencies.isEnvFile(path))
                .toList();
    }

    private List<Path> gitlinks() {
        return pool.gitlinks.stream().filter(this::inside).map(files()::resolve).toList();
    }

    /** Where a job finds the user's git objects. Their real place is covered where the workspace stands in for the checkout. */
    private Path userObjects() {
        return pool.sandbox.impersonates()
                ? slot.resolve("history")
                : pool.store.checkout().objects();
    }

    /** Gives it back to the pool. */
    @Override
    public void close() throws IOException {
        pool.giveBack(this);
    }

    void release() throws IOException {
        lock.close();
    }
}
