package dev.setpoint.workspace;

import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The Linux sandbox. Its own process namespace means that nothing inside survives it. */
record Bubblewrap(Path program, boolean overlays) implements Sandbox {
    private static final List<String> BASE = List.of(
            "--ro-bind",
            "/",
            "/",
            "--dev",
            "/dev",
            "--proc",
            "/proc",
            "--unshare-pid",
            "--unshare-ipc",
            "--die-with-parent",
            "--cap-drop",
            "ALL");

    /**
     * Gives the command a session of its own. With {@code --new-session} the sandbox's first process would leave the group that
     * {@link Child} kills, a moment before it asks to die with its parent, and a kill in between would miss it.
     */
    private static final Path SETSID = Path.of("/usr/bin/setsid");

    static Bubblewrap find(Host host) throws IOException {
        Path program = host.which("bwrap")
                .orElseThrow(
                        () -> unavailable(
                                "bubblewrap is not installed. Install it (`apt install bubblewrap`, `dnf install bubblewrap`)"));
        Output output = new Output();
        if (works(host, program, List.of("--overlay-src", "/etc", "--tmp-overlay", "/etc"), new Output())) {
            return new Bubblewrap(program, true);
        }
        if (works(host, program, List.of(), output)) {
            return new Bubblewrap(program, false);
        }
        throw unavailable("bubblewrap can't start here (" + Words.line(output.text(), 200)
                + "). Allow it unprivileged user namespaces, as docs/safety.md shows");
    }

    private static boolean works(Host host, Path program, List<String> options, Output output) throws IOException {
        Process process = new ProcessBuilder(
                        Stream.of(List.of(program.toString()), BASE, options, List.of("/bin/sh", "-c", ":"))
                                .flatMap(List::stream)
                                .toList())
                .directory(host.folder().toFile())
                .redirectErrorStream(true)
                .start();
        return Child.await(process, output.drain(process.getInputStream())) == 0;
    }

    private static Halt unavailable(String cause) {
        return Reason.NO_SANDBOX.halt("There is no sandbox: " + cause
                + ", or pass --no-sandbox to let the agent and checks run with all your permissions.");
    }

    @Override
    public String name() {
        return overlays ? "bubblewrap" : "bubblewrap without overlays";
    }

    @Override
    public boolean impersonates() {
        return true;
    }

    @Override
    public List<String> confine(Cell cell, List<String> command) throws IOException {
        // Sorted by destination, a folder is mounted before what goes inside it. A later entry for a path replaces an
        // earlier one.
        Map<Path, List<String>> mounts = new TreeMap<>();
        Exposure exposure = cell.exposure();
        exposure.hidden().forEach(path -> mounts.put(path, List.of("--tmpfs")));
        for (Path path : exposure.readable()) {

            if (!shownThroughParent(exposure, path)) {
                mounts.put(path, List.of("--ro-bind", path.toString()));
            }
        }
        for (Path cache : exposure.caches()) {
            // A tool that can't write its cache fails; one that finds none downloads again.
            if (overlays || !cache.toString().matches(".*/\\.(cache|npm|gradle)/.*")) {
                mounts.put(cache, lend(cache));
            }
        }
        for (Path link : exposure.links()) {
            if (exposure.hides(link)
                    && !shownThroughParent(exposure, link)
                    && exposure.caches().stream().noneMatch(link::startsWith)) {
                mounts.put(link, List.of("--symlink", Host.real(link).toString()));
            }
        }
        for (Path socket : sockets()) {
            if (cell.services() == exposure.hides(socket)) {
                mounts.put(
                        socket,
                        cell.services() ? List.of("--bind-try", socket.toString()) : List.of("--ro-bind", "/dev/null"));
            }
        }
        mounts.keySet().removeIf(path -> path.startsWith(cell.root()));
        mounts.put(
                cell.root(),
                List.of(cell.readOnly() ? "--ro-bind" : "--bind", cell.files().toString()));
        cell.own().forEach(path -> mounts.put(path, List.of("--bind", path.toString())));
        cell.lent()
                .forEach((seen, source) -> mounts.put(
                        seen, seen.startsWith(cell.root()) ? lend(source) : List.of("--ro-bind", source.toString())));

        List<String> line = new ArrayList<>(List.of(program.toString()));
        line.addAll(BASE);
        mounts.forEach((destination, how) -> {
            line.addAll(how);
            line.add(destination.toString());
        });
        line.addAll(List.of("--chdir", cell.folder().toString()));
        line.addAll(Files.isExecutable(SETSID) ? List.of("--", SETSID.toString()) : List.of("--new-session", "--"));
        line.addAll(command);
        return line;
    }

    private static boolean shownThroughParent(Exposure exposure, Path path) {
        for (Path above = path.getParent();
                above != null && !exposure.hidden().contains(above);
                above = above.getParent()) {
            if (exposure.readable().contains(above)) {
                return true;
            }
        }
        return false;
    }

    private List<String> lend(Path source) {
        return overlays && Files.isDirectory(source)
                ? List.of("--overlay-src", Host.real(source).toString(), "--tmp-overlay")
                : List.of("--ro-bind", source.toString());
    }

    /** A read-only mount doesn't stop a process from connecting to a socket on it. */
    private static List<Path> sockets() throws IOException {
        return Disk.text(Path.of("/proc/net/unix"))
                .lines()
                .filter(row -> row.contains(" /"))
                .map(row -> row.substring(row.indexOf(" /") + 1))
                .distinct()
                .map(Path::of)
                .filter(path -> Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path))
                .map(Host::real)
                .filter(path -> !path.startsWith("/dev"))
                .toList();
    }
}
