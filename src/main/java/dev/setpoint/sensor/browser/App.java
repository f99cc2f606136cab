package dev.setpoint.sensor.browser;

import dev.setpoint.control.Halt;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Job;
import dev.setpoint.workspace.Output;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.View;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A tree's app, running in a clean, confined copy. It gets a port that nothing was listening on and is looked for only
 * there, so a server that was already running is never mistaken for it. No process of it outlives {@link #close}.
 */
public final class App implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";

    private final Workspace workspace;
    private final Output output = new Output();
    private final AtomicBoolean stopping = new AtomicBoolean();
    private final Path log;
    private @Nullable FileServer files;
    private @Nullable FutureTask<Job.Exit> process;
    private int port;

    private App(Workspace workspace, Path log) {
        this.workspace = workspace;
        this.log = log;
    }

    /**
     * Returns once the app answers.
     *
     * @param log gets the end of what the app printed, when it is stopped
     * @throws UnavailableException if it exits, or doesn't answer within {@code patience}
     */
    public static App start(Pool pool, String tree, Recipe recipe, Duration patience, Path log) throws IOException {
        App app = new App(pool.lease(Pool.Use.MEASUREMENT, ""), log);
        try {
            app.serve(tree, recipe, patience);
            return app;
        } catch (IOException | RuntimeException e) {
            app.close();
            throw e;
        }
    }

    public URI address() {
        return URI.create("http://" + LOOPBACK + ":" + port + "/");
    }

    /** The end of what it has printed, without keys. */
    public String log() {
        return workspace
                .pool()
                .secrets()
                .redact(output.text().replace(workspace.root() + "/", ""))
                .strip();
    }

    private void serve(String tree, Recipe recipe, Duration patience) throws IOException {
        Pool pool = workspace.pool();
        Optional<String> setupFailure = workspace.reset(View.of(tree), false);
        if (setupFailure.isPresent()) {
            throw UnavailableException.ofApp(
                    "The app's packages could not be installed. Mend that, or set `setup` in setpoint.toml.\n"
                            + Words.tail(setupFailure.get(), 1500));
        }
        if (recipe.command().isEmpty()) {
            files = new FileServer(Host.real(workspace.files()).resolve(recipe.folder()));
            port = files.port();
            return;
        }
        try (ServerSocket free = new ServerSocket(0)) {
            port = free.getLocalPort();
        }
        Job job = Job.shell(
                workspace.translate(pool.restore(recipe.command())),
                recipe.folder(),
                environment(recipe),
                output,
                pool.programs(recipe.command(), pool.store().checkout().root().resolve(recipe.folder())),
                Duration.ofDays(1),
                stopping::get);
        process = new FutureTask<>(() -> workspace.run(job, false));
        Thread keeper = new Thread(process, "app");
        keeper.setDaemon(true);
        keeper.start();
        awaitHealth(process, recipe, patience);
    }

    private Map<String, String> environment(Recipe recipe) {
        Map<String, String> environment = workspace.pool().environment(name -> false);
        environment.putAll(Map.of(
                "PORT",
                String.valueOf(port),
                "HOST",
                LOOPBACK,
                "CI",
                "true",
                "BROWSER",
                "none",
                "NEXT_TELEMETRY_DISABLED",
                "1"));
        StringBuilder path = new StringBuilder();
        for (Path folder = workspace.root().resolve(recipe.folder());
                folder != null && folder.startsWith(workspace.root());
                folder = folder.getParent()) {
            path.append(folder.resolve("node_modules/.bin")).append(':');
        }
        environment.put("PATH", path + environment.getOrDefault("PATH", "/usr/bin:/bin"));
        return environment;
    }

    private void awaitHealth(FutureTask<Job.Exit> running, Recipe recipe, Duration patience) throws IOException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (true) {
            int status = status(Duration.ofNanos(deadline - System.nanoTime()));
            if (workspace.pool().cancelled()) {
                throw Halt.cancelled();
            }
            // Asked second: whatever answers after the app has exited is not the app.
            if (running.isDone()) {
                int code = exit(running).code();
                throw failure(recipe.name() + " exited with " + code + " before it served anything. "
                        + (code == 127
                                ? "Install the project's packages (`npm install`), or set `app_command` in setpoint.toml."
                                : "It must stay in the foreground and listen on $PORT."));
            }
            if (status > 0 && status < 500) {
                return;
            }
            if (System.nanoTime() - deadline >= 0) {
                throw failure(recipe.name()
                        + (status > 0 ? " still answered HTTP " + status : " had not answered on its port")
                        + " after " + Words.duration(patience.toMillis())
                        + ". It must listen on 127.0.0.1 at $PORT. If it is only slow, raise `app_timeout`.");
            }
            LockSupport.parkNanos(status > 0 ? 250_000_000 : 30_000_000);
        }
    }

    private UnavailableException failure(String cause) {
        return UnavailableException.ofApp("The app did not start: " + cause
                + (log().isEmpty() ? " It printed nothing." : " Its log ends:\n" + Words.tail(log(), 1500)));
    }

    /** The status of its front page; 0 if there is no answer. */
    private int status(Duration patience) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) address().toURL().openConnection(Proxy.NO_PROXY);
        connection.setInstanceFollowRedirects(false);
        connection.setRequestProperty("Accept", "text/html");
        connection.setConnectTimeout(1000);
        connection.setReadTimeout(Math.clamp(patience.toMillis(), 100, 10_000));
        try {
            return connection.getResponseCode();
        } catch (IOException notYet) {
            return 0;
        } finally {
            connection.disconnect();
        }
    }

    private static Job.Exit exit(FutureTask<Job.Exit> running) throws IOException {
        try {
            return running.get();
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }

    @Override
    public void close() throws IOException {
        try (workspace) {
            stopping.set(true);
            if (files != null) {
                files.close();
            }
            if (process != null) {
                exit(process);
                Disk.write(log, log() + "\n");
            }
        }
    }
}
