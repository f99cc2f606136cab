package dev.setpoint.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.journal.Lock;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A project's {@code .omx/state}, as one session sees it. Git ignores the folder, so it is in no run's snapshot. */
final class StateFolder {
    private static final String SUFFIX = "-state.json";
    private static final String SESSION = "[A-Za-z0-9_-]{1,64}";
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    /** A file lock keeps other processes out; this queues the threads of this one. */
    private static final Object WRITER = new Object();

    private final Path project;
    private final Path root;
    /** Where this session looks, its own folder first. */
    private final List<Path> scopes;

    private StateFolder(Path project, Path root, List<Path> scopes) {
        this.project = project;
        this.root = root;
        this.scopes = scopes;
    }

    /** With no session named, it is the one in {@code session.json}, which also sees the files of no session. */
    static StateFolder of(Host host, String directory, String session) throws IOException {
        Path project = project(host, directory);
        Path root = project.resolve(".omx/state");
        if (!session.isEmpty()) {
            if (!session.matches(SESSION)) {
                throw Reason.USAGE.halt("session_id must match " + SESSION + ".");
            }
            return new StateFolder(
                    project, root, List.of(root.resolve("sessions").resolve(session)));
        }
        String current = Json.lenient(Disk.text(inside(root.resolve("session.json"))))
                .path("session_id")
                .asText("");
        return new StateFolder(
                project,
                root,
                current.matches(SESSION) ? List.of(root.resolve("sessions").resolve(current), root) : List.of(root));
    }

    private static Path project(Host host, String directory) throws IOException {
        Path project = Host.real(host.typed(directory.strip()));
        if (!Files.isDirectory(project)) {
            throw Reason.USAGE.halt("workingDirectory " + project + " is not a folder.");
        }
        boolean allowed = host.variable("OMX_MCP_WORKDIR_ROOTS")
                .map(roots -> Stream.of(roots.split(":"))
                        .filter(root -> !root.isBlank())
                        .anyMatch(root -> project.startsWith(Host.real(host.typed(root.strip())))))
                .orElseGet(() -> project.startsWith(Host.real(host.folder())) || sameRepository(host, project));
        if (!allowed) {
            throw Reason.USAGE.halt(
                    "workingDirectory " + project
                            + " is outside this project. OMX_MCP_WORKDIR_ROOTS, in the server's environment, lists the folders to allow instead.");
        }
        return project;
    }

    private static boolean sameRepository(Host host, Path project) {
        try {
            return Checkout.find(host)
                    .shared()
                    .equals(Checkout.find(new Host(host.detached(), project)).shared());
        } catch (Halt | IOException none) {
            return false;
        }
    }

    Path project() {
        return project;
    }

    Path file(String mode) {
        return scopes.getFirst().resolve(mode + SUFFIX);
    }

    /** Each mode that has a file. */
    Map<String, Path> visible() throws IOException {
        Map<String, Path> files = new TreeMap<>();
        for (Path scope : scopes) {
            for (Path file : Disk.list(inside(scope))) {
                String name = file.getFileName().toString();
                if (name.endsWith(SUFFIX)) {
                    files.putIfAbsent(name.substring(0, name.length() - SUFFIX.length()), file);
                }
            }
        }
        return files;
    }

    List<Path> everywhere(String mode) throws IOException {
        return Stream.concat(Stream.of(root), Disk.list(inside(root.resolve("sessions"))).stream())
                .map(scope -> scope.resolve(mode + SUFFIX))
                .toList();
    }

    ObjectNode read(Path file) throws IOException {
        String text = Disk.text(inside(file));
        if ((text.isBlank() ? Json.object() : Json.lenient(text)) instanceof ObjectNode state) {
            return state;
        }
        throw Reason.STATE.halt(file + " is not a JSON object. Mend it, or delete it with state_clear.");
    }

    /** Returns the file. */
    Path merge(String mode, ObjectNode fields) throws IOException {
        synchronized (WRITER) {
            try (var _ = lock()) {
                Disk.replace(
                        file(mode),
                        Json.indented(read(file(mode)).setAll(fields)).getBytes(UTF_8));
                return file(mode);
            }
        }
    }

    /** Returns those that were there. */
    List<Path> delete(List<Path> files) throws IOException {
        List<Path> present =
                files.stream().filter(Files::exists).map(StateFolder::inside).toList();
        if (!present.isEmpty()) {
            synchronized (WRITER) {
                try (var _ = lock()) {
                    for (Path file : present) {
                        Files.deleteIfExists(file);
                    }
                }
            }
        }
        return present;
    }

    private Lock lock() throws IOException {
        Path ignore = inside(root.resolve(".gitignore"));
        if (!Files.exists(ignore)) {
            Disk.write(ignore, "*\n");
        }
        return Lock.within(inside(root.resolve(".lock")), PATIENCE)
                .orElseThrow(() ->
                        Reason.STATE.halt("Another process is holding " + root + ". Nothing was written; try again."));
    }

    /** The project's path is a real one, so any link on the way is under {@code .omx}, and could lead anywhere. */
    private static Path inside(Path path) {
        for (Path step = path; step != null; step = step.getParent()) {
            if (Files.isSymbolicLink(step)) {
                throw Reason.STATE.halt(
                        step + " is a link, and the state tools follow none. Replace it with a real one.");
            }
        }
        return path;
    }
}
