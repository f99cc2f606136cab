package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.control.Halt;
import dev.setpoint.journal.Disk;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/**
 * The programs that tests may run. Their PATH is put together here, so that Setpoint can never find an agent client, or
 * a login, that the machine happens to have.
 */
final class Tools {
    static final Path PROJECT = Path.of("").toAbsolutePath();
    static final Path LAUNCHER = PROJECT.resolve("setpoint");
    /** Where .ci/run installs the pinned tools. When it is set, a missing tool is a failure. */
    private static final String INSTALLED = System.getenv("SETPOINT_TEST_TOOLS");

    private static final Set<String> CLIENTS = Set.of("claude", "codex", "gemini", "opencode", "gh");
    private static final Path SYSTEM = linkSystemPrograms();
    static final boolean SANDBOX = sandboxWorks();

    private Tools() {}

    static List<Path> path() {
        List<Path> path = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin")));
        // The Maven that runs this build, whose plugins are already downloaded.
        path.add(Path.of(System.getProperty("maven.home"), "bin"));
        if (INSTALLED != null) {
            for (String tool : List.of("python", "go", "rust", "nextest", "gradle")) {
                path.add(Path.of(INSTALLED, tool, "bin"));
            }
        }
        path.add(SYSTEM);
        return path;
    }

    /** Skips the test, saying why, unless these programs are there. */
    static void need(String... programs) {
        for (String program : programs) {
            need(path().stream().anyMatch(folder -> Files.isExecutable(folder.resolve(program))), program);
        }
    }

    static void needBrowser() {
        need(Stream.of("chromium", "google-chrome").map(SYSTEM::resolve).anyMatch(Files::isExecutable), "chromium");
    }

    static void needSandbox() {
        need(SANDBOX, "a working bubblewrap");
    }

    /** A file that .ci/run installed. */
    static Path installed(String path) {
        need(INSTALLED != null && Files.exists(Path.of(INSTALLED, path)), path);
        return Path.of(INSTALLED, path);
    }

    /** A folder for a tool's own cache, which outlasts the tests. */
    static Path kept(String name) throws IOException {
        return Files.createDirectories(
                (INSTALLED == null ? PROJECT.resolve("target") : Path.of(INSTALLED)).resolve("caches/" + name));
    }

    private static void need(boolean present, String what) {
        assertThat(present || INSTALLED == null)
                .as("this test needs %s, which .ci/run should have installed", what)
                .isTrue();
        Assumptions.assumeTrue(present, "needs " + what + "; .ci/run installs it");
    }

    private static Path linkSystemPrograms() {
        try {
            Path links = Files.createTempDirectory(PROJECT.resolve("target"), "path");
            // These are often installed outside the system's folders.
            for (String name : List.of("node", "npm", "npx", "cmake", "ctest")) {
                Optional<Path> program = Host.current().which(name);
                if (program.isPresent()) {
                    Files.createSymbolicLink(links.resolve(name), program.get());
                }
            }
            for (String folder : List.of("/opt/homebrew/bin", "/usr/local/bin", "/usr/bin", "/bin")) {
                for (Path program : Disk.list(Path.of(folder))) {
                    Path link = links.resolve(program.getFileName());
                    if (!CLIENTS.contains(program.getFileName().toString()) && !Files.isSymbolicLink(link)) {
                        Files.createSymbolicLink(link, program);
                    }
                }
            }
            return links;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean sandboxWorks() {
        try {
            return Sandbox.find(new Host(Map.of("PATH", SYSTEM.toString()), PROJECT))
                    .overlays();
        } catch (Halt | IOException e) {
            return false;
        }
    }
}
