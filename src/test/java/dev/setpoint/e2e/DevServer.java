package dev.setpoint.e2e;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A real Temporal server on loopback, a store, and workers that each have a home of their own. */
final class DevServer implements AutoCloseable {
    final Path store;

    private final World machine;
    private final Path program = Tools.installed("temporal/bin/temporal");
    private final int port;
    private final List<Process> started = new ArrayList<>();
    private World.Running server;

    DevServer(Path folder) throws IOException {
        machine = new World(Files.createDirectories(folder.resolve("server")));
        machine.environment.put("TEMPORAL_VERSION_CHECK_DISABLED", "1");
        store = folder.resolve("share/store");
        machine.sh("git init -q --bare " + store);
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
    }

    String address() {
        return "127.0.0.1:" + port;
    }

    /** {@code words}, and the options that name this server and store. */
    String[] with(String... words) {
        return Stream.concat(Stream.of(words), Stream.of("--temporal", address(), "--store", store.toString()))
                .toArray(String[]::new);
    }

    void start() throws IOException {
        server = own(machine.start(List.of(
                program.toString(),
                "server",
                "start-dev",
                "--headless",
                "--ip=127.0.0.1",
                "--port=" + port,
                "--db-filename=" + machine.root.resolve("temporal.db"),
                "--dynamic-config-value=frontend.enableServerVersionCheck=false")));
        server.awaitOutput("Server:");
    }

    void kill() throws IOException {
        server.process().destroyForcibly();
        server.finish();
    }

    World.Running worker(World home, String name, String... options) throws IOException {
        return own(
                home.startSetpoint(with(Stream.concat(Stream.of("worker", "--json", "--name", name), Stream.of(options))
                        .toArray(String[]::new))));
    }

    /** Ends {@code running} with this server, however the test ends. */
    World.Running own(World.Running running) {
        started.add(running.process());
        return running;
    }

    String git(String command) throws IOException {
        return machine.sh("git -C " + store + " " + command);
    }

    @Override
    public void close() {
        started.forEach(process -> process.destroyForcibly().onExit().join());
    }
}
