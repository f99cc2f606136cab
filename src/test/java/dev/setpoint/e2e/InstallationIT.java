package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.Page;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.service.Build;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Setpoint away from its checkout: {@code install.sh}, the release archives, and the README's quick start. */
class InstallationIT {
    static final Path INSTALLER = Tools.PROJECT.resolve("install.sh");
    static final String RELEASE = "setpoint-" + Build.current().version();
    static final Path ZIP = Tools.PROJECT.resolve("target/" + RELEASE + ".zip");
    static final String FILES = "find ~ -name shop -prune -o ! -type d -exec ls -ld {} + | sort";

    @TempDir
    Path folder;

    World user(String name) throws IOException {
        return new World(Files.createDirectory(folder.resolve(name)));
    }

    static Result run(World world, Object... command) throws IOException {
        return world.start(Stream.of(command).map(Object::toString).toList()).finish();
    }

    static String quoted(Path path) {
        return Shell.quote(path.toString());
    }

    /** The one build is by the git URL. Its archive is the one that the second user installs. */
    @Slow
    @Test
    void installedFromAGitUrlAndFromItsArchiveItWorksWithTheCheckoutGone() throws IOException {
        Tools.need("node", "npm", "unzip");
        World first = user("first user");
        Path checkout = folder.resolve("the checkout");
        Path archive = folder.resolve(RELEASE + ".tar.gz");
        first.sh("""
                mkdir %1$s ~/spy; cd %1$s
                tar -C %2$s --exclude=target --exclude=.git --exclude=./src/test -cf - . | tar -xof -
                git init -q; git add -A; git commit -qm source
                """.formatted(quoted(checkout), quoted(Tools.PROJECT)));
        Disk.write(
                first.home.resolve("spy/tar"),
                "#!/bin/sh\ntee " + quoted(archive) + " | " + first.sh("command -v tar") + " \"$@\"\n");
        first.sh("chmod +x ~/spy/tar");
        first.prependPath(first.home.resolve("spy"));
        // Maven and every library are those that this build has just used.
        first.environment.putAll(Map.of(
                "MAVEN_USER_HOME",
                System.getenv().getOrDefault("MAVEN_USER_HOME", System.getenv("HOME") + "/.m2"),
                "MAVEN_ARGS",
                "--offline"));

        theQuickStartWorks(first, checkout);

        World second = user("second user");
        Path prefix = second.home.resolve("my $tools");
        Path setpoint = prefix.resolve("bin/setpoint");
        assertThat(run(second, INSTALLER, "--prefix=~/my $tools", archive)
                        .succeeds()
                        .out())
                .contains(setpoint.toString(), "not on your PATH", "my \\$tools/bin:$PATH\"");
        Files.delete(archive);
        run(second, setpoint, "demo", "--json").converges();
        Samples.shell(second).commit();
        run(second, setpoint, "run", "fix the total", "--agent-cmd", Samples.FIX_SHELL, "--json")
                .converges();
        assertThat(run(second, setpoint, "schema", "settings").succeeds().out())
                .isEqualTo(Disk.text(setpoint.toRealPath().resolveSibling("../setpoint.schema.json")));

        anAgentsSetupSurvivesUpgradesThatFailAndOneThatWorks(second, prefix);

        second.sh("echo mine > " + quoted(prefix.resolve("share/setpoint/notes")));
        run(second, setpoint.toRealPath().resolveSibling("../install.sh"), "--uninstall", "--prefix", prefix)
                .succeeds();
        assertThat(second.sh("cd " + quoted(prefix) + "; find . ! -type d")).isEqualTo("./share/setpoint/notes");
        assertThat(second.state.resolve("runs")).isNotEmptyDirectory();
    }

    /** The README's blocks as they stand, but that the installer is given its clone by URL, and the agent is a script. */
    void theQuickStartWorks(World world, Path checkout) throws IOException {
        List<String> blocks = Page.read(Path.of("README.md")).examples("sh");
        assertThat(world.sh("cd " + quoted(Tools.PROJECT) + "\n" + blocks.get(0)))
                .contains("RED", "CONVERGED");

        world.prependPath(world.home.resolve(".local/bin"));
        assertThat(blocks.get(1)).startsWith("./install.sh");
        world.sh("cd " + quoted(checkout) + "\n"
                + blocks.get(1).replaceFirst("install.sh", "$0 " + Shell.quote("file://" + checkout)));
        world.sh("rm -rf " + quoted(checkout));

        assertThat(world.sh("setpoint demo")).contains("CONVERGED");
        Samples.node(world).commit().settings("agent_cmd = " + Json.text(Samples.FIX_NODE));
        assertThat(world.sh(blocks.get(2))).contains("CONVERGED");
        assertThat(world.read("src/totals.js")).contains("Math.round");
    }

    void anAgentsSetupSurvivesUpgradesThatFailAndOneThatWorks(World world, Path prefix) throws IOException {
        Path setpoint = prefix.resolve("bin/setpoint");
        Path old = setpoint.toRealPath();
        run(world, setpoint, "install", "claude").succeeds();
        assertThat(world.home.resolve(".claude/skills/engcyb/SKILL.md")).isNotEmptyFile();
        world.sh("""
                cd ~; head -c 100000 %1$s > cut.zip
                unzip -q %1$s; mv %2$s damaged; echo junk > damaged/lib/setpoint.jar
                git init -q unbuildable; cd unbuildable; mkdir -p src/release; touch src/release/archive.xml; echo 'exit 1' > mvnw
                git add -A; git commit -qm broken
                """.formatted(quoted(ZIP), RELEASE));
        String before = world.sh(FILES);
        for (Map.Entry<String, String> failure : Map.of(
                        "cut.zip", "is damaged",
                        "damaged", "does not start",
                        "unbuildable", "the build failed",
                        "shop", "neither a release",
                        "nowhere", "can't clone")
                .entrySet()) {
            Result result = run(world, INSTALLER, "--prefix", prefix, world.home.resolve(failure.getKey()));
            assertThat(result.exit()).isEqualTo(2);
            assertThat(result.err()).contains(failure.getValue(), "left as it was");
            assertThat(world.sh(FILES)).isEqualTo(before);
        }

        assertThat(run(world, INSTALLER, "--prefix", prefix, "--temporal", world.home.resolve("damaged"))
                        .err())
                .contains("there is no file", "damaged-temporal.tar.gz", "--no-temporal", "left as it was");

        Path older = Files.createDirectory(prefix.resolve("share/setpoint/release.000000"));
        run(world, INSTALLER, "--prefix", prefix, ZIP).succeeds();
        assertThat(setpoint.toRealPath()).isNotEqualTo(old);
        assertThat(older).doesNotExist();
        assertThat(old).exists();
        world.sh("rm -r " + quoted(old.getParent().getParent()));

        Disk.write(world.home.resolve("event"), """
                {"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"setpoint approve"}}""");
        Disk.write(world.home.resolve("requests"), """
                {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
                {"jsonrpc":"2.0","method":"notifications/initialized"}
                {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"status"}}
                """);
        JsonNode hook = Json.lenient(Disk.text(world.home.resolve(".claude/settings.json")))
                .at("/hooks/PreToolUse/0/hooks/0/command");
        JsonNode server =
                Json.lenient(Disk.text(world.home.resolve(".claude.json"))).at("/mcpServers/setpoint/command");
        assertThat(world.sh(hook.asText() + " < ~/event")).contains("deny");
        assertThat(world.sh(Shell.quote(server.asText()) + " mcp < ~/requests")).contains("fix the total");
    }

    @Slow
    @Test
    void unpackedAndReadOnlyItKeepsOneClassArchiveInTheUsersCache() throws IOException {
        Tools.need("unzip");
        Tools.needSandbox();
        World world = user("reader");
        Path release = world.home.resolve(RELEASE);
        // A zip has local times, so west of where it was made its files come from the future.
        world.sh("cd ~; unzip -q " + quoted(ZIP) + "; touch -d tomorrow */lib/setpoint.jar");
        String start =
                "bwrap --dev-bind / / --ro-bind %1$s %1$s %1$s/bin/setpoint --version".formatted(quoted(release));

        assertThat(world.sh(start)).isEqualTo(RELEASE.replace('-', ' '));
        String kept = world.sh("find ~/.cache/setpoint -name '*.aot' -size +1000 -exec ls -i {} +");
        world.sh(start);

        assertThat(kept).hasLineCount(1).isEqualTo(world.sh("ls -i ~/.cache/setpoint/*.aot"));
        assertThat(release.resolve("THIRD-PARTY.txt"))
                .content()
                .contains("picocli", "axe-core")
                .doesNotContain("junit");
        assertThat(release.resolve("licenses"))
                .isDirectoryRecursivelyContaining("glob:**jackson-core/META-INF/NOTICE")
                .isDirectoryRecursivelyContaining("glob:**slf4j-api/META-INF/LICENSE.txt");
        assertThat(release.resolve("LICENSE")).hasSameTextualContentAs(Tools.PROJECT.resolve("LICENSE"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mkdir -p ~/.local/bin; echo mine > ~/.local/bin/setpoint          | a.zip            | was left alone
            mkdir -p ~/.local/bin; ln -s gone ~/.local/bin/setpoint           | a.zip            | was left alone
            mkdir -p ~/.local/share/setpoint; touch ~/.local/share/setpoint/a | a.zip            | was left alone
            mkdir -p ~/.local/share/setpoint; touch ~/.local/share/setpoint/a | --uninstall      | nothing of this script
            touch ~/.local                                                    | a.zip            | Choose another --prefix
            true                                                              | a.zip            | there is no file a.zip
            true                                                              | --prefix         | needs a value
            true                                                              | --force          | there is no option
            true                                                              | --prefix ~/new!  | whose name ends in
            true                                                              | my file.zip      | in quotes
            export JAVA_HOME=/nowhere                                         | a.zip            | Java was not found
            """)
    void aMistakeIsNamedAndChangesNothing(String setup, String arguments, String message) throws IOException {
        World world = user("careless");
        String before = world.sh(setup + "; " + FILES);

        Result result = run(
                world,
                "sh",
                "-c",
                (setup.startsWith("export") ? setup + "; " : "") + quoted(INSTALLER) + " " + arguments);

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains(message);
        assertThat(world.sh(FILES)).isEqualTo(before);
    }
}
