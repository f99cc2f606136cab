package dev.setpoint.e2e;

import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Assignment;
import dev.setpoint.agent.api.ApiAgent;
import dev.setpoint.brief.Schemas;
import dev.setpoint.control.Usage;
import dev.setpoint.journal.Disk;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Sandbox;
import dev.setpoint.workspace.Snapshot;
import dev.setpoint.workspace.Start;
import dev.setpoint.workspace.Store;
import dev.setpoint.workspace.View;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives the built-in agent single turns, in this process, in a real workspace and against an {@link ApiServer}. */
abstract class ApiTurns implements Agent.Observer {
    static final String BRIEF = "You are the executor.\n\n## Goal\n\nMake total.txt hold 3.\n";

    World world;
    ApiServer server;
    Workspace workspace;
    ApiAgent.Options options = ApiAgent.Options.USUAL;
    Duration timeout = Duration.ofMinutes(5);
    long tokenBudget = Long.MAX_VALUE;
    final List<String> calls = new ArrayList<>();
    private Pool pool;
    private volatile Usage spent = Usage.NONE;

    @BeforeEach
    void open(@TempDir Path temporary) throws IOException {
        world = Samples.shell(new World(temporary))
                .file("private/plan.txt", "the forbidden words\n")
                .commit();
        server = new ApiServer();
        server.connect(world, "ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY");
        Host host = new Host(world.environment, world.repo);
        Store store = new Store(host, Checkout.find(host));
        Start start = Snapshot.ofCheckout(store);
        pool = new Pool(
                store,
                start,
                Tools.SANDBOX ? Sandbox.find(host) : new Sandbox.None(),
                Settings.none().grants(host),
                Settings.none().setup(),
                "test",
                () -> false);
        workspace = pool.lease(Pool.Use.AGENT, "");
        workspace.reset(new View(start.tree(), "", List.of("private/"), List.of()), false);
    }

    @AfterEach
    void close() throws IOException {
        workspace.close();
        pool.close();
        server.close();
    }

    Answer turn(Dialect dialect, ApiServer.Step... steps) throws IOException {
        return turn(dialect.model(), Assignment.EXECUTOR, steps);
    }

    Answer turn(String model, String role, ApiServer.Step... steps) throws IOException {
        server.play(steps);
        spent = Usage.NONE;
        return ApiAgent.of(model, pool.store().host())
                .with(options)
                .work(new Assignment(role, "fix", 1, BRIEF, Schemas.of(role).orElse(""), timeout, 50), workspace, this);
    }

    String file(String path) throws IOException {
        return Disk.text(workspace.files().resolve(path));
    }

    @Override
    public void tool(String description, List<String> files, boolean succeeded) {
        calls.add(description + (succeeded ? "" : " failed"));
    }

    @Override
    public void spent(Usage usage) {
        spent = usage;
    }

    @Override
    public boolean exhausted() {
        return spent.tokens() >= tokenBudget;
    }
}
