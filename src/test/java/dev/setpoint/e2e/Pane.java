package dev.setpoint.e2e;

import static java.util.stream.Collectors.joining;

import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A real terminal with a shell in it: the one pane of a tmux server of its own. */
final class Pane implements AutoCloseable {

    private final World world;
    private final String tmux;

    Pane(World world, int columns, String shell) throws IOException {
        Tools.need("tmux", shell.split(" ", -1)[0]);
        this.world = world;
        this.tmux = "tmux -u -f /dev/null -S "
                + Files.createTempDirectory(world.root, "t").resolve("s") + " ";
        world.sh("LANG=C.UTF-8 PATH=$PATH:" + Tools.PROJECT + " " + tmux + "new-session -d -x " + columns + " -y 100 "
                + shell);
    }

    /** Each is a key's name, such as Enter, or else text. */
    Pane press(String... keys) throws IOException {
        world.sh(tmux + "send-keys -- " + Stream.of(keys).map(Shell::quote).collect(joining(" ")));
        return this;
    }

    /** The screen, once it shows {@code pattern}. */
    String showing(String pattern) throws IOException {
        AtomicReference<String> screen = new AtomicReference<>("");
        try {
            World.await("the screen shows " + pattern, () -> {
                LockSupport.parkNanos(50_000_000);
                screen.set(world.sh(tmux + "capture-pane -p"));
                return Pattern.compile(pattern).matcher(screen.get()).find();
            });
        } catch (AssertionError e) {
            throw new AssertionError(screen.get(), e);
        }
        return screen.get();
    }

    @Override
    public void close() throws IOException {
        world.sh(tmux + "kill-server");
    }
}
