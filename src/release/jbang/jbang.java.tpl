///usr/bin/env jbang "$0" "$@" ; exit $?
//JAVA 25+
// {{jreleaserCreationStamp}}

import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Runs the release's own launcher, since the jar alone has no hooks and can't size up the terminal. */
public class {{jbangScriptName}} {
    private static final String RELEASE = "setpoint-{{projectVersion}}";
    private static final String ADDRESS = "{{repoUrl}}/releases/download/{{tagName}}/" + RELEASE + ".zip";

    public static void main(String... arguments) throws Exception {
        String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
        Path cache = Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", home + "/.cache"), "setpoint", "jbang");
        Path release = cache.resolve(RELEASE);
        if (!Files.exists(release)) {
            download(release);
        }
        Path java = release.resolve("lib/java");
        if (!Files.exists(java)) {
            Files.deleteIfExists(java);
            Files.createSymbolicLink(java, Path.of(System.getProperty("java.home"), "bin", "java"));
        }
        List<String> command = new ArrayList<>(List.of(release.resolve("bin/setpoint").toString()));
        command.addAll(List.of(arguments));
        Process launcher = new ProcessBuilder(command).inheritIO().start();
        // A run that is interrupted saves its progress before it ends.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            launcher.destroy();
            launcher.onExit().join();
        }));
        System.exit(launcher.waitFor());
    }

    /** The release appears whole or not at all. */
    private static void download(Path release) throws Exception {
        Path work = Files.createTempDirectory(Files.createDirectories(release.getParent()), "download");
        Path archive = work.resolve("release.zip");
        try (InputStream in = URI.create(ADDRESS).toURL().openStream()) {
            Files.copy(in, archive);
        }
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            for (ZipEntry entry : zip.stream().filter(one -> !one.isDirectory()).toList()) {
                Path file = work.resolve(entry.getName()).normalize();
                if (file.startsWith(work.resolve(RELEASE))) {
                    Files.createDirectories(file.getParent());
                    Files.copy(zip.getInputStream(entry), file);
                }
            }
        }
        work.resolve(RELEASE + "/bin/setpoint").toFile().setExecutable(true);
        Files.move(work.resolve(RELEASE), release, StandardCopyOption.ATOMIC_MOVE);
        Files.delete(archive);
        Files.delete(work);
    }
}
