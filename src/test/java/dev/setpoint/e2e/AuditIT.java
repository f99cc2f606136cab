package dev.setpoint.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.setpoint.journal.Disk;
import dev.setpoint.sensor.stability.Aspect;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code setpoint audit}, and the same sensors as a gate, in real Chromium. */
class AuditIT {
    private static final Path SAMPLES = Tools.PROJECT.resolve("src/test/resources/front-ends");
    private static final String BROWSING = "--skill=a11y-audit,frontend-design,perf-audit";
    private static final String PAGE = "<!doctype html><html lang=en><title>Shop</title><h1>Shop</h1>";
    private static final List<String> PLANTED = List.of(
            "a11y-audit image-alt #leaf",
            "a11y-audit color-contrast #faint",
            "a11y-audit label #variety",
            "a11y-audit keyboard-trap #variety",
            "a11y-audit keyboard-access #clear",
            "a11y-audit focus-visible #order",
            "frontend-design token-color #faint",
            "frontend-design token-spacing #faint",
            "frontend-design token-font-size #faint",
            "frontend-design token-font-weight #faint",
            "frontend-design token-font-family #faint",
            "frontend-design token-line-height #faint",
            "frontend-design overflow-375 p.table",
            "frontend-design overflow-768 p.table",
            "frontend-design overflow-1440 p.table",
            "frontend-design hover-feedback #order",
            "frontend-design focus-feedback #order",
            "frontend-design active-feedback #order",
            "frontend-design loading-state body",
            "frontend-design empty-state body",
            "frontend-design error-state body",
            "frontend-design console-error html",
            "frontend-design failed-request html",
            "perf-audit budget-lcp h1",
            "perf-audit budget-cls main",
            "perf-audit budget-bundle html",
            "perf-audit budget-interaction #order");

    World world;
    final List<HttpServer> servers = new ArrayList<>();

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        Tools.need("node");
        Tools.needBrowser();
        world = new World(folder);
    }

    @AfterEach
    void stopServers() {
        servers.forEach(server -> server.stop(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "react"})
    void everyPlantedFaultIsFoundAndTheCleanTwinHasNone(String kind) throws IOException {
        copy("clean", kind);
        if (kind.equals("react")) {
            world.sh("mkdir public; mv seeds.json leaf.svg public; cp -a "
                    + Shell.quote(Tools.installed("web/node_modules").toString()) + " .");
        }
        String before = world.belongings();
        assertThat(findings(audit(BROWSING).converges())).isEmpty();
        assertThat(world.belongings()).isEqualTo(before);

        copy("faulty", kind);
        byte[] ballast = new byte[300_000];
        new Random(1).nextBytes(ballast);
        world.file("heavy.js", "window.ballast = '" + Base64.getEncoder().encodeToString(ballast) + "';\n");
        Result faulty = audit(BROWSING).ends(1, "check-failed");

        assertThat(findings(faulty)).as(faulty.last().path("skills").toString()).hasSameElementsAs(PLANTED);
        assertThat(faulty.last().path("findings")).allSatisfy(finding -> {
            assertThat(finding.path("message").asText()).isNotBlank();
            assertThat(finding.path("lead").asText()).isNotBlank();
            assertThat(Path.of(finding.path("screenshot").asText())).isNotEmptyFile();
        });
    }

    @Slow
    @Test
    void aScoreFromLighthouseIsHeldToItsBudget() throws IOException {
        world.file("setpoint.toml", "budget_lighthouse = 0.95\n")
                .file("index.html", PAGE + "<script>for (const end = Date.now() + 1000; Date.now() < end; );</script>");
        world.prependPath(Tools.installed("lighthouse/node_modules/.bin"));

        assertThat(findings(audit("--skill", "perf-audit").ends(1, "check-failed")))
                .contains("perf-audit budget-lighthouse html");
    }

    @Slow
    @Test
    void styleDictionaryAndCssVariablesAreTokensTooEvenOutsideARepository() throws IOException {
        world.sh("rm -rf .git");
        world.file(
                        "tokens/color.json",
                        "{\"color\": {\"ink\": {\"value\": \"#123\"}, \"text\": {\"value\": \"{color.ink.value}\"}}}")
                .file(
                        "tokens.css",
                        ":root { --paper: oklch(98% 0.01 90); --unit: 5px; --space-2: calc(var(--unit) * 2); }")
                .file("index.html", PAGE + """
                        <link rel=stylesheet href=tokens.css>
                        <p style="color: rgb(17 34 51 / 80%); background: var(--paper); padding: 10px; margin: 0 auto">Right</p>
                        <p id=wrong style="color: #124; padding: 8px">Wrong</p>""");

        assertThat(findings(audit("--skill", "component-gen").ends(1, "check-failed")))
                .containsExactly("component-gen token-color #wrong", "component-gen token-spacing #wrong");
        assertThat(world.repo.resolve(".git")).doesNotExist();
    }

    @Slow
    @Test
    void aUrlIsAuditedWithoutReachingAnotherServerOrChangingAnything() throws IOException {
        List<String> strays = new CopyOnWriteArrayList<>();
        List<String> requests = new CopyOnWriteArrayList<>();
        String other = serve(strays, "");
        String site = serve(requests, PAGE + """
                <style>:root { --a: #111; --b: #222; --c: #333 } h1 { color: #00f } p { color: var(--a) }</style>
                <img alt="" src="OTHER/pixel"><script>new WebSocket('OTHER'.replace('http', 'ws'))</script>
                <button onclick="fetch('/wipe', { method: 'DELETE' })">Wipe</button>
                <form method=post action=/send><button>Send</button></form>
                <button onclick="location = '/leave'">Leave</button>""".replace("OTHER", other));

        Result result = audit(site).ends(1, "check-failed");

        assertThat(findings(result)).containsExactly("frontend-design token-color h1");
        assertThat(result.out()).contains("3 clicks", other.replace("http://", "") + " were blocked");
        assertThat(strays).isEmpty();
        assertThat(requests).contains("GET /").isSubsetOf("GET /", "GET /favicon.ico");
    }

    @Slow
    @Test
    void aServerThatNeverStartsIsNamedAndStoppedAndOneThatWasListeningIsNotMeasured() throws IOException {
        List<String> requests = new CopyOnWriteArrayList<>();
        world.environment.put("PORT", serve(requests, PAGE).replaceFirst(".*:", ""));
        String idler = "sleep 600." + ProcessHandle.current().pid();
        world.file("setpoint.toml", "app_timeout = \"1s\"\napp_command = \"echo warming up; " + idler + "\"\n");

        assertThat(audit(BROWSING).ends(4, "no-evidence").text("message"))
                .contains("The app did not start", "$PORT", "app_timeout");
        assertThat(requests).isEmpty();
        assertThat(ProcessHandle.allProcesses())
                .noneMatch(process -> process.info().commandLine().orElse("").endsWith(idler));

        world.file("setpoint.toml", "app_command = \"echo no database >&2; exit 3\"\n");
        assertThat(audit(BROWSING).ends(4, "no-evidence").out()).contains("exited with 3", "no database");
    }

    @Slow
    @Test
    void aLoginWallAndPagesThatNeverSettleAreNotRunAndSayWhy() throws IOException {
        world.file(
                        "setpoint.toml",
                        "page_timeout = \"4s\"\napp_pages = [\"/account.html\", \"/busy.html\", \"/stuck.html\"]\n")
                .file("index.html", PAGE + "<input type=password aria-label=Password>")
                .file("account.html", "<script>location = '/'</script>")
                .file("busy.html", PAGE + "<script>setInterval(() => document.body.append('.'))</script>")
                .file("stuck.html", PAGE + "<script>for (;;);</script>");

        assertThat(audit("--skill", "a11y-audit")
                        .ends(4, "no-evidence")
                        .last()
                        .at("/skills/0/note")
                        .asText())
                .contains(
                        "/account.html is behind a login wall",
                        "--login",
                        "its content was still changing",
                        "it stopped responding");
    }

    @Slow
    @Test
    void aMalformedTokenFileIsNamedWithItsLine() throws IOException {
        Path temporary = Files.createDirectories(world.root.resolve("t"));
        world.environment.put("TMPDIR", temporary.toString());
        world.environment.put("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + temporary);
        world.file("index.html", PAGE).file("design-tokens.json", "{\n  \"color\": {\n    \"ink\" \"#123\"\n}}");

        assertThat(audit("--skill", "frontend-design").ends(4, "no-evidence").text("message"))
                .contains("design-tokens.json:3", "not JSON");
        assertThat(Disk.list(temporary)).as("what the browser left").isEmpty();
    }

    @Slow
    @Test
    void withoutABrowserNothingPassesAndNothingBlocks() throws IOException {
        Samples.node(world).file("index.html", PAGE).commit();
        world.settings("browser = \"no-such-browser\"\n");
        world.sh(Samples.FIX_NODE);

        assertThat(audit(BROWSING).ends(4, "no-evidence").text("message")).contains("apt install chromium");
        assertThat(row(world.setpoint("check", "--json").converges())).contains("not_run", "apt install chromium");
        world.settings("switch_off = [\"audit\"]\n");
        assertThat(row(world.setpoint("check", "--json").converges())).isEmpty();
    }

    @Slow
    @Test
    void aRunIsBlockedByANewFindingAndNotByAnOldOne() throws IOException {
        Samples.node(world)
                .file("index.html", PAGE + "<input id=old>\n")
                .file("serve.js", """
                        require('http').createServer((request, response) => response.setHeader('content-type', 'text/html')
                          .end(require('fs').readFileSync('index.html'))).listen(process.env.PORT, '127.0.0.1');""")
                .file("setpoint.toml", "audits = [\"a11y-audit\"]\napp_command = \"node serve.js\"\n")
                .commit();

        Result done = world.run("""
                case $SETPOINT_ROLE in *reviewer) echo '{"verdict":"approve","findings":[]}'; exit;; esac
                case $SETPOINT_ATTEMPT in
                1) echo '<button id=new></button>' >> index.html;;
                *) sed 's/id=new>/&Pay/' index.html > page && mv page index.html;;
                esac
                """ + Samples.FIX_NODE).converges();

        assertThat(world.briefs().get(1)).contains("button-name at #new").doesNotContain("#old");
        assertThat(row(done)).contains("passed", "0 new findings and 1 old", "Already there: #old");
        assertThat(Files.readString(world.journal(done.text("run")))).contains("healthy, served from `node serve.js`");
    }

    private Result audit(String... arguments) throws IOException {
        return world.setpoint(Stream.concat(Stream.of("audit", "--json"), Stream.of(arguments))
                .toArray(String[]::new));
    }

    private void copy(String twin, String kind) throws IOException {
        String from = Shell.quote(SAMPLES.resolve(twin).toString());
        world.sh("cp " + from + "/*.* " + from + "/" + kind + "/* .");
    }

    private static List<String> findings(Result result) {
        return result.last()
                .path("findings")
                .valueStream()
                .map(finding -> Stream.of("skill", "rule", "selector")
                        .map(field -> finding.path(field).asText())
                        .collect(joining(" ")))
                .toList();
    }

    private static String row(Result result) {
        return result.last()
                .path("evidence")
                .valueStream()
                .filter(row -> row.path("criterion").asText().equals(Aspect.AUDIT.criterion()))
                .map(JsonNode::toString)
                .collect(joining());
    }

    /** Answers every request with {@code page}, and returns its origin. */
    private String serve(List<String> requests, String page) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI());
                exchange.getResponseHeaders().set("Content-Type", "text/html");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(page.getBytes(UTF_8));
            }
        });
        server.start();
        servers.add(server);
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Slow
    @Test
    void whatMayBeForWantOfABackEndIsListedAndABackEndChangeIsNotAudited() throws IOException {
        Samples.shell(world)
                .file("total.txt", "3\n")
                .file("index.html", PAGE)
                .file("setpoint.toml", "audits = [\"frontend-design\"]\nchecks = [\"sh check.sh\"]\n")
                .commit();
        assertThat(world.file("server.go", "package main\n")
                        .setpoint("check", "--json")
                        .succeeds()
                        .out())
                .doesNotContain("frontend-design");

        String asks = PAGE + "<script>fetch('/api/cart').then((answer) => answer.json())</script>";
        String out = world.file("index.html", asks + "<img alt='' src='gone.png'>")
                .setpoint("check", "--json")
                .out();
        assertThat(out)
                .contains(
                        "for want of a server: html on /: GET /api/cart",
                        "for want of a server: html on /: Uncaught",
                        "1 new finding",
                        "gone.png");
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"TERM", "KILL"})
    void noBrowserOutlivesAnAuditThatIsStopped(String signal) throws IOException {
        List<String> requests = new CopyOnWriteArrayList<>();
        World.Running running =
                world.startSetpoint("audit", serve(requests, PAGE + "<script>fetch('/up'); for (;;);</script>"));
        World.await(
                "the page is asked for",
                () -> !requests.isEmpty() || !running.process().isAlive());
        List<ProcessHandle> started = running.process().descendants().toList();
        assertThat(started)
                .anyMatch(process -> process.info().command().orElse("").contains("chrom"));

        world.sh("kill -" + signal + " " + running.process().pid());
        World.await(
                "the browser is gone",
                () -> started.stream()
                        .noneMatch(process -> process.info().command().isPresent()));
    }
}
