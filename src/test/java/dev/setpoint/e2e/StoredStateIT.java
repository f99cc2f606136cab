package dev.setpoint.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Sha;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Home folders as earlier versions left them. Every later version must open each, so an archive is never written again. */
class StoredStateIT {
    private static final Path STORED = Tools.PROJECT.resolve("src/test/stored");
    private static final Path WRITTEN_AT = Path.of("/tmp/setpoint-stored");

    /** {@code -Dstore=NAME} first adds the archive of this version. */
    static Stream<Path> archives() throws IOException {
        String name = System.getProperty("store");
        if (name != null) {
            store(Files.createFile(Files.createDirectories(STORED).resolve(name + ".tar.gz")));
        }
        return Disk.list(STORED).stream();
    }

    /** A feature that converged, a fix that waits for approval, and one that was killed in mid-turn. */
    private static void store(Path archive) throws IOException {
        World world = Team.shop(new World(Files.createDirectory(WRITTEN_AT)));
        String team = new Team(world)
                .planning(Team.plan("tax", "discount"))
                .doing("tax", "discount")
                .command();
        world.setpoint("run", Team.GOAL, "--json", "--workflow", "full", "--agent-cmd", team)
                .converges();

        world.file("test/fee.test.js", Team.test("fee", "fee doubles", 2, 4)).commit();
        String changesATest =
                Team.builds("fee") + "echo \"require('node:test')('other', () => {});\" > test/totals.test.js";
        world.setpoint(
                        "run",
                        "waiting fee",
                        "--json",
                        "--check",
                        "node --test test/fee.test.js",
                        "--agent-cmd",
                        world.agent(changesATest))
                .ends(3, "needs-approval");

        String interrupted = "[ ! -e src/fee.js ] || exit 0\n" + Team.builds("fee") + "sleep 600";
        World.Running killed = world.startSetpoint(
                "run",
                "killed fee",
                "--json",
                "--check",
                "node --test test/fee.test.js",
                "--agent-cmd",
                world.agent(interrupted));
        World.await(
                "the agent has written its file",
                () -> killed.process()
                        .descendants()
                        .anyMatch(child -> child.info().command().orElse("").endsWith("sleep")));
        CrashIT.kill(killed);

        world.sh("tar -czf " + Shell.quote(archive.toString())
                + " --exclude=hooks --exclude=.npm --exclude='measurement-*' -C " + WRITTEN_AT + " home");
        Disk.delete(WRITTEN_AT);
    }

    @ParameterizedTest
    @MethodSource("archives")
    void itsRunsAreShownWholeAndGoOn(Path archive, @TempDir Path folder) throws IOException {
        Tools.needSandbox();
        World world = unpacked(archive, new World(folder));
        String feature = run(world, "add-a-discount");

        assertThat(world.setpoint("status", "--all").succeeds().out()).contains(feature, "waiting-fee", "killed-fee");
        assertThat(world.setpoint("log", feature, "--briefs", "--json")
                        .succeeds()
                        .lines("brief"))
                .hasSize(7)
                .allMatch(turn -> turn.path("brief").asText().length() > 500);
        assertThat(world.setpoint("log", feature).succeeds().out()).contains("Decomposition", "GREEN");
        assertThat(world.setpoint("diff", feature).succeeds().out()).contains("src/tax.js", "test/discount.test.js");
        assertThat(world.setpoint("report", feature).succeeds().out()).contains("tax doubles", "discount doubles");
        world.setpoint("verify", feature, "--json").converges();

        Result approved =
                world.setpoint("approve", run(world, "waiting-fee"), "--json").converges();
        assertThat(world.sh("git show " + approved.text("branch") + ":test/totals.test.js"))
                .contains("other");

        Result resumed =
                world.setpoint("resume", run(world, "killed-fee"), "--json").converges();
        assertThat(world.sh("git show " + resumed.text("branch") + ":src/fee.js"))
                .contains("amount * 2");

        world.setpoint("apply", feature).succeeds();
        assertThat(world.read("src/tax.js")).contains("amount * 2");
    }

    private static String run(World world, String name) throws IOException {
        return world.sh("ls " + world.state + "/runs | grep '^" + name + "'");
    }

    /** Nothing changes but the name of the folder that it all lies in. */
    private static World unpacked(Path archive, World world) throws IOException {
        world.sh("rm -rf .git; tar -xzf " + Shell.quote(archive.toString()) + " --no-same-owner -C " + world.root);
        Path stored = Disk.list(world.state.resolve("repositories")).get(0);
        Path moved = Files.move(
                stored,
                stored.resolveSibling(
                        Sha.of(world.repo.toString().getBytes(UTF_8)).substring(0, 16)));
        List<Path> naming = Stream.concat(
                        Mishap.journals(world).stream(), Stream.of(moved.resolve("objects/info/alternates")))
                .toList();
        for (Path file : naming) {
            Disk.write(file, Disk.text(file).replace(WRITTEN_AT.toString(), world.root.toString()));
        }
        return world;
    }
}
