package dev.setpoint.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.journal.Disk;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A user's machine in a temporary folder: a fresh home, a cleared environment, a real repository and the real launcher. */
final class World {
    final Path root;
    final Path home;
    final Path state;
    final Map<String, String> environment = new HashMap<>();
    /** Where commands are run. */
    Path repo;

    private final AtomicInteger commands = new AtomicInteger();

    World(Path temporary) throws IOException {
        this(temporary, "shop");
    }

    World(Path temporary, String name) throws IOException {
        root = temporary.toRealPath();
        home = Files.createDirectories(root.resolve("home"));
        state = home.resolve(".local/state/setpoint");
        repo = Files.createDirectories(home.resolve(name));
        environment.put("HOME", home.toString());
        environment.put("PATH", Tools.path().stream().map(Path::toString).collect(joining(":")));
        environment.put("GIT_CONFIG_NOSYSTEM", "1");
        environment.put("npm_config_update_notifier", "false");
        Disk.write(
                home.resolve(".gitconfig"),
                "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n[protocol \"file\"]\nallow = always\n");
        if (!Tools.SANDBOX) {
            settings("");
        }
        sh("git init -q");
    }

    /** Writes the user's own settings. */
    World settings(String toml) throws IOException {
        Disk.write(home.resolve(".config/setpoint/config.toml"), (Tools.SANDBOX ? "" : "sandbox = false\n") + toml);
        return this;
    }

    World file(String path, String text) throws IOException {
        Disk.write(repo.resolve(path), text);
        return this;
    }

    String read(String path) throws IOException {
        return Files.readString(repo.resolve(path));
    }

    World commit() throws IOException {
        sh("git add -A && git commit -qm work");
        return this;
    }

    void prependPath(Path folder) {
        environment.merge("PATH", folder.toString(), (rest, first) -> first + ":" + rest);
    }

    /** Saves a shell script outside the repository, and returns the command that runs it as an agent. */
    String agent(String script) throws IOException {
        Path file = home.resolve("agents/agent-" + commands.incrementAndGet() + ".sh");
        Disk.write(file, script + "\n");
        return "sh " + Shell.quote(file.toString());
    }

    /** Runs a shell command that must succeed, and returns its output. */
    String sh(String command) throws IOException {
        Result result = start(List.of("/bin/sh", "-ec", command)).finish();
        assertThat(result.exit()).as("%s%n%s", command, result).isZero();
        return result.out().strip();
    }

    Result setpoint(String... arguments) throws IOException {
        return startSetpoint(arguments).finish();
    }

    /** {@code setpoint run} with a scripted agent, and JSON output. */
    Result run(String script, String... options) throws IOException {
        return startRun(script, options).finish();
    }

    Running startRun(String script, String... options) throws IOException {
        return startSetpoint(Stream.concat(
                        Stream.of("run", "fix the rounding in totals", "--json", "--agent-cmd", agent(script)),
                        Stream.of(options))
                .toArray(String[]::new));
    }

    Running startSetpoint(String... arguments) throws IOException {
        return start(Stream.concat(Stream.of(Tools.LAUNCHER.toString()), Stream.of(arguments))
                .toList());
    }

    Running start(List<String> command) throws IOException {
        Path out = root.resolve("output-" + commands.incrementAndGet());
        Path err = Path.of(out + ".err");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(repo.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        // A key alone would choose the built-in agent, at its vendor's address. This is none, so that no test gets
        // there.
        Map.of(
                        "ANTHROPIC_API_KEY",
                        "ANTHROPIC_BASE_URL",
                        "OPENAI_API_KEY",
                        "OPENAI_BASE_URL",
                        "GEMINI_API_KEY",
                        "GOOGLE_GEMINI_BASE_URL")
                .forEach((key, address) -> {
                    if (environment.containsKey(key)) {
                        builder.environment().putIfAbsent(address, "nowhere");
                    }
                });
        // Standard input stays open, as it does under many CI systems: nothing may wait on it.
        return new Running(builder.start(), out, err);
    }

    /** What each role was told in the latest run, in order. */
    List<String> briefs() throws IOException {
        return setpoint("log", "--briefs", "--json").lines("brief").stream()
                .map(line -> line.path("brief").asText())
                .toList();
    }

    Path journal(String run) {
        return state.resolve("runs").resolve(run).resolve("journal.jsonl");
    }

    /** Everything of the user's that a run must leave alone. */
    String belongings() throws IOException {
        return sh("""
                export GIT_OPTIONAL_LOCKS=0
                git for-each-ref | grep -v refs/heads/setpoint || true
                git stash list
                for name in HEAD index config; do cksum "$(git rev-parse --git-path $name)" 2>/dev/null || true; done
                ls -A "$(git rev-parse --git-path hooks)"
                find . -name .git -prune -o -type f -exec cksum {} + | sort
                """);
    }

    record Running(Process process, Path out, Path err) {
        Result finish() throws IOException {
            await("the command ends", () -> !process.isAlive());
            return new Result(process.exitValue(), Disk.text(out), Disk.text(err));
        }

        void awaitOutput(String text) throws IOException {
            await("it prints " + text, () -> Disk.text(out).contains(text) || !process.isAlive());
            assertThat(Disk.text(out)).as(Disk.text(err)).contains(text);
        }
    }

    interface Condition {
        boolean holds() throws IOException;
    }

    static void await(String what, Condition condition) throws IOException {
        long deadline = System.nanoTime() + Duration.ofMinutes(5).toNanos();
        while (!condition.holds()) {
            assertThat(System.nanoTime() - deadline).as("waiting until " + what).isNegative();
            LockSupport.parkNanos(5_000_000);
        }
    }
}
