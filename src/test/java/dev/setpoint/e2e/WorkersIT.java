package dev.setpoint.e2e;

import static dev.setpoint.e2e.ApiServer.say;
import static dev.setpoint.e2e.ApiServer.use;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.sensor.browser.Browser;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs on a real Temporal server, with two worker processes that share nothing but the store. */
class WorkersIT {
    static final String RUN_KEY = "a-key-that-only-the-run-has-4711";
    static final String WORKER_KEY = "a-key-that-only-workers-have-4712";

    Path folder;
    World world;
    DevServer cluster;
    final Map<String, World> homes = new HashMap<>();
    final Map<String, World.Running> workers = new HashMap<>();
    final List<World.Running> everyWorker = new ArrayList<>();

    @BeforeEach
    void setUp(@TempDir Path temporary) throws IOException {
        Tools.needSandbox();
        folder = temporary.toRealPath();
        cluster = new DevServer(folder);
        world = new World(Files.createDirectories(folder.resolve("run")));
        for (String name : List.of("north", "south")) {
            homes.put(name, new World(Files.createDirectories(folder.resolve(name))));
        }
    }

    @AfterEach
    void tearDown() throws IOException {
        if (cluster != null) {
            cluster.close();
        }
    }

    void hire(Collection<String> names, String... options) throws IOException {
        for (String name : names) {
            workers.put(name, cluster.worker(homes.get(name), name, options));
            everyWorker.add(workers.get(name));
        }
        for (String name : names) {
            workers.get(name).awaitOutput("\"ready\"");
        }
    }

    World.Running start(String goal, String... options) throws IOException {
        return cluster.own(
                world.startSetpoint(cluster.with(Stream.concat(Stream.of("run", goal, "--json"), Stream.of(options))
                        .toArray(String[]::new))));
    }

    /** How often workers have logged {@code event} for the executor's turns in runs of that goal. */
    long logged(String event, String goal) throws IOException {
        long count = 0;
        for (World.Running worker : everyWorker) {
            count += Disk.text(worker.out())
                    .lines()
                    .map(Json::lenient)
                    .filter(line -> line.path("event").asText().equals(event)
                            && line.path("run").asText().startsWith(goal)
                            && line.path("step").asText().matches("fix.1(.\\d)?"))
                    .count();
        }
        return count;
    }

    /** Waits until the run knows which worker has its executor. */
    static String placed(World.Running run) throws IOException {
        List<String> found = new ArrayList<>();
        World.await("a worker has the turn", () -> {
            Disk.text(run.out())
                    .lines()
                    .map(Json::lenient)
                    .filter(line -> line.path("type").asText().equals("placed")
                            && line.path("step").asText().matches("fix.1(.\\d)?"))
                    .forEach(line -> found.add(line.path("worker").asText()));
            return !found.isEmpty() || !run.process().isAlive();
        });
        assertThat(found).as(Disk.text(run.out()) + Disk.text(run.err())).isNotEmpty();
        return found.get(0);
    }

    /** The processes of the agent that waits at the gate. */
    List<ProcessHandle> agentOf(String worker) throws IOException {
        ProcessHandle process = workers.get(worker).process().toHandle();
        World.await(
                "the agent is at its gate",
                () -> process.descendants()
                        .anyMatch(child -> child.info().command().orElse("").endsWith("sleep")));
        return process.descendants().toList();
    }

    /** All that the server holds. */
    String payloads() throws IOException {
        List<String> all = new ArrayList<>();
        // The database's pages hold them as they were sent.
        for (Path file : Disk.list(folder.resolve("server"))) {
            if (file.toString().contains("temporal.db")) {
                all.add(new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1));
            }
        }
        return String.join("", all);
    }

    @Test
    void aPlannedRunEndsOnTheTreeThatItHasWithoutWorkersAndNothingPrivateTravels() throws IOException {
        Tools.needBrowser();
        Team.shop(world).file("NOTES.md", "Not committed.\n");
        world.environment.put("RUN_TOKEN", RUN_KEY);
        // What the executor can find of the held-out test, and of Temporal's credentials, becomes part of the tree.
        String search = "{ git cat-file --batch-all-objects --batch; git -C " + cluster.store
                + " cat-file --batch-all-objects --batch; cat test/*; env; } 2>/dev/null | grep -ac -e '(9001)' -e TEMPORAL_API > src/found.txt\n";
        String agent = new Team(world)
                .planning(Team.plan("tax", "discount"))
                .on("qa/tax/*", withHeldOut("tax"))
                .on("qa/discount/*", withHeldOut("discount"))
                .on("executor/tax/*", search + Team.builds("tax") + "echo \"I used $WORKER_TOKEN\"")
                .on("executor/cart/*", SprintIT.WIRED.replace("</main>", "<input></main>"))
                .on("app-reviewer/*", SprintIT.EVALUATES)
                .doing("tax", "discount")
                .command();
        for (World home : homes.values()) {
            home.environment.putAll(Map.of(
                    "WORKER_TOKEN", WORKER_KEY, "TEMPORAL_API_KEY", WORKER_KEY + "-too", "TEMPORAL_TLS", "false"));
            home.settings("setup = \"mkdir -p node_modules; echo from the worker > node_modules/installed\"\nread = [\""
                    + cluster.store.getParent() + "\"]\n");
            Disk.write(home.home.resolve("private.sh"), "echo the worker has been read\n");
        }
        String goal = Team.GOAL + ", with " + RUN_KEY;
        World.Running local =
                cluster.own(world.startSetpoint("run", Team.GOAL, "--json", "--held-out", "--agent-cmd", agent));
        cluster.start();
        hire(homes.keySet(), "--slots", "1", "--agent-cmd", agent);
        String tree = local.finish().converges().text("tree");

        assertThat(start(goal).finish().ends(2, "usage").err()).contains("uncommitted work", "--share-uncommitted");
        assertThat(cluster.git("for-each-ref")).isEmpty();

        String belongings = world.belongings();
        Result result = start(goal, "--held-out", "--share-uncommitted", "--agent-cmd", "echo mine > src/tax.js")
                .finish()
                .converges();

        assertThat(result.text("tree")).isEqualTo(tree);
        assertThat(world.sh("git show " + result.text("branch") + ":src/found.txt"))
                .isEqualTo("0");
        assertThat(world.belongings()).isEqualTo(belongings);
        assertThat(result.lines("placed"))
                .extracting(line -> line.path("worker").asText())
                .contains("north", "south");
        assertThat(result.lines("placed"))
                .extracting(line -> line.path("step").asText())
                .containsAll(result.lines("step").stream()
                        .map(line -> line.path("step").asText())
                        .toList());
        assertThat(world.setpoint("log").out()).containsPattern("(north|south)");
        String stored = cluster.git("cat-file --batch-all-objects --batch | tr -cd '[:print:]'");
        assertThat(stored)
                .contains("(9001)", "## ", "I used [secret:WORKER_TOKEN]")
                .doesNotContain(RUN_KEY, WORKER_KEY);
        assertThat(payloads())
                .contains("node --test test/tax.test.js")
                .doesNotContain(RUN_KEY, WORKER_KEY, "I used", "## ");

        aWorkerKeepsItsSandboxItsKeysAndItsSetup();
        String last = theEvaluatorsBrowserIsTheWorkersAndItsPicturesComeBack();

        // The newest run's store is out of reach, which keeps no other run from being cleaned.
        Path unreachable = world.journal(last).resolveSibling("stores");
        String record = Disk.text(unreachable);
        Disk.write(unreachable, record.replace(cluster.store.toString(), world.home.toString()));
        assertThat(world.setpoint("clean", "--json").ends(2, "store").text("message"))
                .contains(world.home + " can't be read");
        assertThat(cluster.git("for-each-ref")).contains("/add-a-cart-").doesNotContain("/look-");
        Disk.write(unreachable, record);
        assertThat(world.setpoint("clean", "--json")
                        .succeeds()
                        .last()
                        .path("refs")
                        .asInt())
                .isPositive();
        assertThat(cluster.git("for-each-ref")).isEmpty();
        assertThat(world.sh("git show " + result.text("branch") + ":src/tax.js"))
                .contains("amount * 2");
    }

    @Test
    void whatAHostLeftInTheCheckoutIsUncommittedWorkToo() throws IOException {
        Samples.shell(world).commit();
        world.setpoint("run", "fix it", "--agent", "host", "--json").ends(3, "host-turn");

        assertThat(world.setpoint(cluster.with("resume", "--json", "--agent", "codex"))
                        .ends(2, "usage")
                        .text("message"))
                .contains("uncommitted work", "--share-uncommitted");
    }

    static String withHeldOut(String unit) {
        String unseen = "test/unseen-" + unit + ".test.js";
        ObjectNode answer = Team.answer(unit, unit + " doubles").put("heldOutCheck", "node --test " + unseen);
        answer.withArrayProperty("tests")
                .addObject()
                .put("criterion", unit + ".1")
                .put("name", "large " + unit);
        answer.withArrayProperty("heldOutFiles").add(unseen);
        return Team.writes(unseen, Team.test(unit, "large " + unit, 9001, 18002))
                + Team.writes("test/" + unit + ".test.js", Team.test(unit, unit + " doubles", 2, 4))
                + Team.says(answer);
    }

    void aWorkerKeepsItsSandboxItsKeysAndItsSetup() throws IOException {
        world.file("setpoint.toml", "setup = \"false\"\nsuite = []\n").commit();
        String check = "cat node_modules/installed; sh ~/private.sh; echo \"<$WORKER_TOKEN>\"; ls -R "
                + cluster.store.getParent() + "; exit 127";
        assertThat(start("look", "--no-sandbox", "--workflow", "correct", "--check", check)
                        .finish()
                        .ends(2, "check-cannot-start")
                        .text("message"))
                .contains("from the worker", "cannot open", "<>", "share/store:")
                .doesNotContain("has been read", "HEAD");
        assertThat(start("borrow", "--check", "echo [secret:WORKER_TOKEN] | base64")
                        .finish()
                        .ends(2, "usage")
                        .text("message"))
                .contains("On worker ", "keys are not recorded");
    }

    String theEvaluatorsBrowserIsTheWorkersAndItsPicturesComeBack() throws IOException {
        world.sh("git rm -rq .");
        world.file("index.html", SprintIT.PAGE.formatted("<input>"))
                .file("setpoint.toml", "switch_off = [\"sprints\"]\naudits = [\"a11y-audit\"]\n")
                .commit()
                .settings("browser = \"none-on-this-machine\"\n");
        Disk.write(
                world.home.resolve("plan.toml"),
                "[[unit]]\nid = \"cart\"\ngoal = \"Add fills the cart\"\ncheck = \"grep -q onclick index.html\"\n");

        Result result = start("add a cart", "--workflow", "sprint", "--plan", "../plan.toml")
                .finish()
                .converges();

        Path run = world.journal(result.text("run")).getParent();
        assertThat(result.out()).contains("In the browser: click Add", run + "/browser/");
        assertThat(world.sh("cd " + run + "; head -qc 4 browser/*/2.png audits/*/*.png"))
                .matches("(.PNG){2,}");
        return result.text("run");
    }

    @Test
    void aRunOutlivesItsWorkerItsOwnProcessAndTheServerAndCancelReachesTheAgent() throws IOException {
        Samples.shell(world).commit();
        Path gate = world.home.resolve("agents/gate");
        String agent = world.agent(
                "echo turn >> turns.log\nwhile [ ! -e " + gate + " ]; do sleep 0.1; done\n" + Samples.FIX_SHELL);
        String[] options = {"--agent-cmd", agent, "--role", "low=api:anthropic/claude-sonnet-4-5"};

        assertThat(world.setpoint("run", "early", "--json", "--temporal", cluster.address(), "--store", "../mistyped")
                        .ends(2, "store")
                        .text("message"))
                .contains("mistyped can't be read");
        assertThat(start("early").finish().ends(2, "no-server").text("message"))
                .contains(cluster.address(), "temporal server start-dev");
        cluster.start();
        assertThat(start("early").finish().ends(2, "no-worker").text("message")).contains("setpoint worker");

        try (ApiServer model = new ApiServer()) {
            homes.values().forEach(home -> model.connect(home, "ANTHROPIC_API_KEY"));
            hire(homes.keySet(), options);

            // Cancelled while it runs, then once more with no process of its own left.
            World.Running run = start("cancelled");
            List<ProcessHandle> processes = agentOf(placed(run));
            assertShownOn(placed(run));
            world.setpoint("cancel").succeeds();
            assertThat(turns(run.finish().ends(130, "cancelled"))).isEqualTo("turn");
            CrashIT.assertGone(processes);
            run = cluster.own(world.startSetpoint("resume", "--json"));
            processes = agentOf(placed(run));
            CrashIT.kill(run);
            assertThat(turns(world.setpoint("cancel", "--json").succeeds())).isEqualTo("turn\nturn");
            CrashIT.assertGone(processes);

            // A result that the run never heard of is cleaned away, and the run goes on without it.
            run = start("unheard");
            World.await("a worker has the turn", () -> logged("took", "unheard") == 1);
            CrashIT.kill(run);
            Disk.write(gate, "");
            World.await("the turn is in the store", () -> logged("done", "unheard") == 1);
            world.setpoint("cancel").succeeds();
            world.setpoint("clean").succeeds();
            assertThat(cluster.git("for-each-ref")).isEmpty();
            assertThat(turns(world.setpoint("resume", "--json").converges())).isEqualTo("turn");
            Files.delete(gate);

            // The run is killed, and then the server, under one turn.
            run = start("survives");
            placed(run);
            CrashIT.kill(run);
            world.setpoint("clean").succeeds();
            assertThat(cluster.git("for-each-ref")).contains("/survives-").doesNotContain("/unheard-");
            run = cluster.own(world.startSetpoint("resume", "--json"));
            run.awaitOutput("executor, attempt 1");
            cluster.kill();
            run.awaitOutput("Temporal doesn't answer");
            cluster.start();
            Disk.write(gate, "");
            assertOneTurn(run.finish(), "survives", 1);
            Files.delete(gate);

            // A worker dies in mid-turn, having spent tokens.
            world.settings("heartbeat_timeout = \"6s\"\n");
            model.play(
                    use("list"),
                    new ApiServer.Hang(),
                    use("shell", "command", "echo turn >> turns.log; " + Samples.FIX_SHELL),
                    say("Done."));
            run = start("moves", "--agent", "api");
            String dead = placed(run);
            World.await(
                    "the run knows what was spent",
                    () -> world.sh("cat " + world.state + "/runs/moves-*/journal.jsonl")
                            .contains("\"output\":50"));
            World.await("the agent waits for the model", () -> model.requests.size() == 2);
            CrashIT.kill(workers.get(dead));
            Result moved = run.finish();
            assertOneTurn(moved, "moves", 2);
            assertThat(moved.last().path("tokens").asInt())
                    .as("three answers, one of them the dead worker's")
                    .isEqualTo(3 * 1050);
            assertThat(moved.lines("placed"))
                    .filteredOn(line -> line.path("step").asText().matches("fix.1(.\\d)?"))
                    .hasSize(2);

            // A turn ends while the server is down, and its worker dies before it can say so.
            run = start("recovered");
            String second = placed(run);
            cluster.kill();
            Disk.write(gate, "");
            World.await(
                    "the turn is in the store",
                    () -> logged("done", "recovered") + logged("stopped", "recovered") == 1);
            CrashIT.kill(workers.get(second));
            cluster.start();
            hire(List.of(dead), options);
            assertOneTurn(run.finish(), "recovered", 1);
        }
    }

    /** The terminal's live view and the dashboard both name the worker of the step under way. */
    void assertShownOn(String worker) throws IOException {
        try (Pane pane = new Pane(world, 100, "sh")) {
            assertThat(pane.press("setpoint log --follow", "Enter").showing("@"))
                    .containsPattern("executor.* @" + worker);
        }
        Tools.needBrowser();
        World.Running dashboard = cluster.own(world.startSetpoint("ui", "--json"));
        dashboard.awaitOutput("}\n");
        URI address =
                URI.create(Json.lenient(Disk.text(dashboard.out())).path("url").asText());
        Browser.Options options = new Browser.Options("", List.of(), "", Duration.ofSeconds(90), false);
        try (Browser browser = Browser.open(new Host(world.environment, world.repo), address, options, () -> false)) {
            assertThat(browser.open("").page().innerText("#standing li .state")).isEqualTo(worker);
        }
    }

    /** Each turn that is part of the result has left a line. */
    String turns(Result result) throws IOException {
        return world.sh("git show " + result.text("branch") + ":turns.log");
    }

    void assertOneTurn(Result result, String goal, int timesBegun) throws IOException {
        assertThat(result.converges().turns()).isOne();
        assertThat(turns(result)).isEqualTo("turn");
        assertThat(logged("took", goal)).isEqualTo(timesBegun);
        assertThat(Disk.text(world.journal(result.text("run")))
                        .lines()
                        .map(Json::lenient)
                        .filter(event -> event.path("type").asText().equals("finished"))
                        .map(event -> event.path("key").asText()))
                .doesNotHaveDuplicates();
    }
}
