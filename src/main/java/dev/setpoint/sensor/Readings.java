package dev.setpoint.sensor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Check;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Pool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Readings kept across runs, by tree, command and environment. */
final class Readings {
    /** Long enough for a day's work; short enough that what no fingerprint covers, such as the date, can't linger. */
    private static final Duration LIFE = Duration.ofHours(12);
    /** These differ between terminals without bearing on a test. */
    private static final Pattern INCIDENTAL = Pattern.compile(
            "_|PWD|OLDPWD|SHLVL|COLUMNS|LINES|WINDOWID|STY|GPG_TTY|(TERM|ITERM|TMUX|SSH|XDG_SESSION|VSCODE|KITTY|WT|HYPERFINE).*");

    private static final Pattern CIRCUMSTANCE = Pattern.compile(
            "(?i)connect|ECONN|ENOTFOUND|EAI_AGAIN|EADDRINUSE|address already|timed? ?out|no space|out ?of ?memory|fetch failed|unknown ?host|name resolution");
    private static final List<String> TOOLCHAIN = List.of(
            "node",
            "python",
            "python3",
            "pytest",
            "java",
            "mvn",
            "gradle",
            "go",
            "cargo",
            "cargo-nextest",
            "cmake",
            "cc");

    private final Pool pool;
    private final String method;

    /** {@code method} stands for how readings are taken; those taken another way are not reused. */
    Readings(Pool pool, String method) {
        this.pool = pool;
        this.method = method;
    }

    Path place(String tree, Check check, Map<String, String> environment, List<Path> programs) throws IOException {
        Map<String, String> relevant = new TreeMap<>(environment);
        relevant.keySet().removeIf(INCIDENTAL.asMatchPredicate());
        List<String> tools = Stream.concat(
                        programs.stream(), TOOLCHAIN.stream().flatMap(name -> pool.store().host().which(name).stream()))
                .filter(file -> !file.startsWith(pool.store().checkout().root()))
                .map(file -> Host.real(file) + Disk.stamp(file))
                .toList();
        String key = String.join(
                "\0",
                method,
                tree,
                check.command(),
                check.folder(),
                String.valueOf(check.duty() == Check.Duty.ANALYSIS),
                relevant.toString(),
                tools.toString(),
                pool.fingerprint());
        return pool.store().folder().resolve("readings").resolve(Json.hash(key.getBytes(UTF_8)));
    }

    Optional<Reading> find(Path place) throws IOException {
        boolean fresh = System.currentTimeMillis() - place.toFile().lastModified() < LIFE.toMillis();
        return fresh
                ? Optional.of(
                        Json.read(Files.readAllBytes(place), Reading.class).asReused())
                : Optional.empty();
    }

    /** A failure that names no test, or that sounds like the machine's, may be gone next time, so it is never kept. */
    void keep(Path place, Reading reading) throws IOException {
        boolean circumstantial = reading.cases().stream()
                .anyMatch(test -> !test.status().passed()
                        && CIRCUMSTANCE.matcher(test.message() + test.trace()).find());
        if (reading.repeatable() && !circumstantial) {
            Disk.replace(place, Json.bytes(reading));
        }
    }
}
