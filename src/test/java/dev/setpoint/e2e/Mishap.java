package dev.setpoint.e2e;

import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** One thing that goes wrong around a {@code setpoint} command. Its moment is drawn from the seed. */
enum Mishap {
    KILL {
        @Override
        Result befall(World world, List<String> command, Random random) throws IOException {
            long enough = events(world) + 1 + random.nextInt(60);
            World.Running running = world.start(command);
            World.await("it is far enough", () -> !running.process().isAlive() || events(world) >= enough);
            LockSupport.parkNanos(random.nextInt(30_000_000));
            CrashIT.kill(running);
            return running.finish();
        }
    },
    TORN_WRITE {
        @Override
        Result befall(World world, List<String> command, Random random) throws IOException {
            Result killed = KILL.befall(world, command, random);
            for (Path journal : journals(world)) {
                String line = "{\"type\":\"finished\",\"at\":1,\"key\":\"torn\",\"request\":\"\",\"value\":{}}";
                String rest =
                        random.nextBoolean() ? line.substring(0, 1 + random.nextInt(line.length())) : "\0".repeat(40);
                Files.writeString(journal, rest, StandardOpenOption.APPEND);
            }
            return killed;
        }
    },
    /** The state folder moves to a small file system of its own, and back afterwards. */
    FULL_DISK {
        @Override
        Result befall(World world, List<String> command, Random random) throws IOException {
            String script = """
                    state=$0; room=$1; shift
                    mkdir -p "$state"; mv "$state" "$state.kept"; mkdir "$state"
                    mount -t tmpfs none "$state" && cp -a "$state.kept/." "$state" || exit 99
                    mount -o remount,size=$(($(du -sk "$state" | cut -f1) + room))k "$state" || exit 99
                    "$@"; code=$?
                    sleep 0.2; rm -rf "$state.kept"; cp -a "$state" "$state.kept"; umount -l "$state"
                    rmdir "$state"; mv "$state.kept" "$state"; exit $code""";
            String room = String.valueOf(4 + random.nextInt(1 + random.nextInt(700)));
            return world.start(Stream.concat(
                                    Stream.of("unshare", "-Urm", "sh", "-c", script, world.state.toString(), room),
                                    command.stream())
                            .toList())
                    .finish();
        }
    },
    /** One of Setpoint's own calls, or every call from then on. */
    GIT_FAILS {
        @Override
        Result befall(World world, List<String> command, Random random) throws IOException {
            Path folder = Files.createDirectories(world.root.resolve("failing"));
            Disk.write(folder.resolve("calls"), "");
            Disk.write(folder.resolve("git"), """
                    #!/bin/sh
                    if [ "$2" = core.hooksPath=/dev/null ] && { echo >> '%1$s/calls'; } 2>/dev/null && [ $(wc -l < '%1$s/calls') %2$s %3$d ]; then
                      echo "fatal: Input/output error" >&2; exit 128
                    fi
                    exec '%4$s' "$@"
                    """.formatted(
                            folder,
                            random.nextInt(4) == 0 ? "-ge" : "-eq",
                            1 + random.nextInt(1 + random.nextInt(200)),
                            world.sh("command -v git")));
            Files.setPosixFilePermissions(folder.resolve("git"), PosixFilePermissions.fromString("rwx------"));
            String path = world.environment.get("PATH");
            world.prependPath(folder);
            Result result = world.start(command).finish();
            world.environment.put("PATH", path);
            return result;
        }
    };

    abstract Result befall(World world, List<String> command, Random random) throws IOException;

    static List<Path> journals(World world) throws IOException {
        return Disk.list(world.state.resolve("runs")).stream()
                .map(run -> run.resolve("journal.jsonl"))
                .filter(Files::exists)
                .toList();
    }

    private static long events(World world) throws IOException {
        long events = 0;
        for (Path journal : journals(world)) {
            events += Disk.text(journal).lines().count();
        }
        return events;
    }
}
