package dev.setpoint.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Journal;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workspace.Application;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Merge;
import dev.setpoint.workspace.Snapshot;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds runs in the state folder. */
public record Archive(Host host) {

    /** The run of that name from any repository, or with no name this repository's latest. */
    public RunState find(@Nullable String name) throws IOException {
        return read(locate(name));
    }

    /** Like {@link #find}, without reading the run. */
    public RunFolder locate(@Nullable String name) throws IOException {
        if (name == null) {
            List<RunFolder> runs = of(Checkout.find(host));
            if (runs.isEmpty()) {
                throw Reason.USAGE.halt("This repository has no run yet. Start one with `setpoint run GOAL`.");
            }
            return runs.getFirst();
        }
        String id = name.replaceFirst("^setpoint/", "");
        if (!id.matches("[a-z0-9-]{1,100}") || !Files.exists(folder(id).journal())) {
            throw Reason.USAGE.halt(
                    "There is no run called \"" + name + "\". `setpoint status --all` lists this repository's runs.");
        }
        return folder(id);
    }

    /** The runs of every repository. */
    public List<RunFolder> all() throws IOException {
        return Disk.list(host.state().resolve("runs")).stream()
                .map(RunFolder::new)
                .filter(run -> Files.exists(run.journal()))
                .toList();
    }

    /** A repository's runs, the latest first. */
    public List<RunFolder> of(Checkout checkout) throws IOException {
        List<RunFolder> runs = new ArrayList<>();
        Disk.text(list(checkout))
                .lines()
                .filter(id -> !id.isEmpty())
                .map(this::folder)
                .filter(run -> Files.exists(run.journal()))
                .forEach(runs::add);
        return runs.reversed().stream().distinct().toList();
    }

    public RunState read(RunFolder run) throws IOException {
        return new Follower(run, event -> {}, call -> {}).state();
    }

    /** The trees of a run's repository. */
    public Store store(RunState run) throws IOException {
        Path root = Path.of(run.request().checkout());
        if (!Files.isDirectory(root)) {
            throw Reason.REPOSITORY.halt("The repository of run " + run.folder().id() + " is no longer at " + root
                    + ". Move it back, or use the run's branch.");
        }
        return new Store(host, Checkout.find(new Host(host.detached(), root)));
    }

    /** {@code lines} is such as "+3 -1", or "binary". */
    public record Changed(String path, String lines) {}

    /** The files that a run's work changes. */
    public List<Changed> changes(RunState run) throws IOException {
        byte[] rows = store(run)
                .diff(run.request().start().tree(), run.work(), List.of("--numstat", "--no-renames", "-z"), List.of());
        return Stream.of(new String(rows, UTF_8).split("\0"))
                .map(row -> row.split("\t", 3))
                .filter(row -> row.length == 3)
                .map(row -> new Changed(row[2], row[0].equals("-") ? "binary" : "+" + row[0] + " -" + row[1]))
                .toList();
    }

    /** Writes a run's work to the user's files. If they took an earlier result before steering the run, only the rest is applied. */
    public List<String> apply(RunState run) throws IOException {
        Store store = store(run);
        try {
            return Application.of(store, run.request().start().tree(), run.work());
        } catch (Halt conflict) {
            String now = Snapshot.ofCheckout(store).tree();
            List<Event> events = Journal.read(run.folder());
            for (int i = events.size() - 1; i >= 0; i--) {
                if (events.get(i) instanceof Event.Ended earlier
                        && !earlier.tree().equals(run.work())
                        && !earlier.branch().isEmpty()
                        && Merge.of(store, run.request().start().tree(), now, earlier.tree())
                                .equals(new Merge(now, List.of()))) {
                    return Application.of(store, earlier.tree(), run.work());
                }
            }
            throw conflict;
        }
    }

    /** A new folder, named after the goal. */
    RunFolder create(String goal) throws IOException {
        String words =
                goal.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
        String stem = words.length() <= 28 ? words : words.substring(0, 29).replaceFirst("-[^-]*$", "");
        Files.createDirectories(
                host.state().resolve("runs"),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        while (true) {
            RunFolder run = folder((stem.isEmpty() ? "run" : stem) + "-"
                    + HexFormat.of()
                            .toHexDigits((short) ThreadLocalRandom.current().nextInt()));
            if (run.path().toFile().mkdir()) {
                return run;
            }
            if (!Files.exists(run.path())) {
                throw new IOException("can't create " + run.path());
            }
        }
    }

    /** Makes {@code run} the repository's latest. */
    void enter(Checkout checkout, RunFolder run) throws IOException {
        Files.writeString(
                list(checkout),
                "\n" + run.id(),
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND,
                StandardOpenOption.DSYNC);
    }

    public RunFolder folder(String id) {
        return new RunFolder(host.state().resolve("runs").resolve(id));
    }

    private Path list(Checkout checkout) {
        return checkout.stateIn(host).resolve("runs");
    }
}
