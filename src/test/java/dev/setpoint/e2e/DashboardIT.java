package dev.setpoint.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.TimeoutError;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.journal.RunFolder;
import dev.setpoint.sensor.browser.Browser;
import dev.setpoint.sensor.browser.Tab;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code setpoint ui} in real Chromium through a live run, and {@code setpoint report} on what came of it. */
class DashboardIT {
    private static final String SCRIPT = "<script>window.hacked=1</script>";
    private static final String IMAGE = "<img src=x onerror=window.hacked=1>";
    private static final String GOAL = "fix the rounding " + SCRIPT;
    private static final String TEST = """
            const test = require('node:test');
            const assert = require('node:assert');
            const { total } = require('../src/totals.js');

            test('%s', () => {
              assert.strictEqual(total(%s), %s);
            });
            """;
    /** It waits for the test, asks, changes one old test and then another. Once it is steered, it never finishes. */
    private static final String AGENT = """
            if grep -q 'show cents'; then exec sleep 600; fi
            case $SETPOINT_ATTEMPT in
            1) until [ -e "$(dirname "$0")/go" ]; do sleep 0.05; done; echo 'ASK: up or down? %s' ;;
            2) %s; sed -i.bak 's/5), 5/6), 6/' test/five.test.js; rm test/*.bak; echo '%s'; printf 'a\\342\\200\\256b\\n'; env ;;
            3) sed -i.bak 's/7), 7/8), 8/' test/seven.test.js; rm test/*.bak ;;
            esac
            """.formatted(IMAGE, Samples.FIX_NODE, SCRIPT);

    private World world;
    private World.Running dashboard;
    private URI address;
    private Page page;
    private String run;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        Tools.needBrowser();
        world = Samples.node(new World(folder))
                .file("test/five.test.js", TEST.formatted("five " + IMAGE, 5, 5))
                .file("test/seven.test.js", TEST.formatted("seven " + SCRIPT, 7, 7))
                .file("src/old.js", "var unused;\n")
                .file("lint.sh", "echo 'src/old.js:1:1: warning: unused'; exit 1\n")
                .file("setpoint.toml", """
                lint = ["sh lint.sh"]
                coverage = ["node --test --experimental-test-coverage --test-reporter=lcov --test-reporter-destination=out.info"]
                reports = ["out.info"]
                """)
                .commit()
                .settings("budget_lcp = \"2m\"\nbudget_interaction = \"2m\"\n");
    }

    @AfterEach
    void tearDown() throws IOException {
        dashboard.process().destroyForcibly();
        if (run != null && new RunFolder(world.journal(run).getParent()).running()) {
            world.setpoint("cancel");
        }
    }

    @Test
    void aRunIsWatchedAnsweredApprovedSteeredAndCancelled() throws IOException {
        launch();
        Browser.Options options = new Browser.Options("", List.of(), "", Duration.ofSeconds(90), false);
        try (Browser browser = Browser.open(new Host(world.environment, world.repo), address, options, () -> false)) {
            Tab tab = browser.open("");
            page = tab.page();
            shows("#notice", "There is no run yet");

            watchAndAnswer();
            rejectAndApprove();
            assertThat(page.evaluate("window.hacked")).isNull();
            assertThat(page.locator("main script, main img, nav script, dialog script, dialog img")
                            .count())
                    .isZero();
            assertThat(tab.problems()).isEmpty();
            assertThat(tab.blocked()).isEmpty();

            checkReports();
            checkOtherLooks();
            steerOutliveAndCancel();
        }
    }

    private void watchAndAnswer() throws IOException {
        World.Running first = world.startSetpoint(
                "run", GOAL, "--json", "--check", "node --test test/totals.test.js", "--agent-cmd", world.agent(AGENT));
        shows("#standing", "executor, attempt 1");
        run = page.url().replaceFirst(".*run=", "");
        shows("h1", GOAL);
        shows("#state", "Running");
        shows("#runs", "shop");
        assertThat(results("rounds up")).containsExactly("failed");
        Disk.write(world.home.resolve("agents/go"), "");
        first.finish().ends(3, "question");
        shows("#standing", "up or down? " + IMAGE);

        page.keyboard().press("/");
        page.keyboard().type("--json to the nearest");
        page.keyboard().press("Enter");
        shows("#standing .expectation", "five " + IMAGE);
    }

    private void rejectAndApprove() throws IOException {
        assertThat(page.locator(".expectation .old mark").textContent()).contains("total(5), 5");
        assertThat(page.locator(".expectation .new mark").textContent()).contains("total(6), 6");
        assertThat(results("rounds up")).startsWith("failed").endsWith("passed");
        shows("#point", "Δ 0.20 · yellow");
        assertThat(page.locator("#gauges strong").allTextContents()).containsExactly("100%", "1", "—", "—");

        page.locator("#turns button").first().press("Enter");
        shows("dialog", "+exports.total = (amount) => Math.round(amount);");
        assertThat(page.locator("dialog").textContent())
                .contains(
                        SCRIPT,
                        "a\uFFFDb",
                        "The user answers: --json to the nearest",
                        "2 passed, 0 failed",
                        "SETPOINT_ROLE");
        page.keyboard().press("Escape");

        Result audit = world.setpoint("audit", page.url(), "--json", "--skill=a11y-audit,frontend-design,perf-audit");
        assertThat(audit.last().path("findings")).as(audit.toString()).isEmpty();
        assertThat(audit.succeeds().last().path("skills").findValuesAsText("status"))
                .containsOnly("measured");
        assertThat(audit.out()).contains("Loading, error and empty states of");

        String shown = awaited();
        checkRefusals(shown);
        page.locator("#words").fill("five stays");
        button("Reject").click();
        shows("#standing .expectation", "seven " + SCRIPT);
        assertThat(post(Map.of("verb", "approve", "step", shown)))
                .startsWith("HTTP/1.1 409")
                .contains("no longer waiting");

        button("Approve").click();
        shows("#state", "Converged");
        shows("#criteria", "node --test test/totals.test.js passes");
        assertThat(replies()).containsExactly("answer --json to the nearest", "reject five stays", "approve ");
    }

    private void checkRefusals(String step) throws IOException {
        String own = "Host: " + address.getAuthority() + "\r\n";
        String origin = "Origin: http://" + address.getAuthority() + "\r\n";
        String action = "POST " + address.getPath() + "action?run=" + run;
        String approval = Json.text(Map.of("verb", "approve", "step", step));
        String journal = Disk.text(world.journal(run));
        assertThat(List.of(
                        request("GET /", own, ""),
                        request("GET /events?run=" + run, own, ""),
                        request("GET /" + "0".repeat(48) + "/", own, ""),
                        request("POST /action?run=" + run, own + origin, approval),
                        request(action, own, approval),
                        request(action, own + "Origin: null\r\n", approval),
                        request(action, own + "Origin: http://127.0.0.1:1\r\n", approval),
                        request(action, "Host: shop.example\r\nOrigin: http://shop.example\r\n", approval),
                        request("GET " + address.getPath(), own + "Origin: https://shop.example\r\n", ""),
                        request("GET " + address.getPath(), "Host: shop.example:" + address.getPort() + "\r\n", "")))
                .allSatisfy(response ->
                        assertThat(response).startsWith("HTTP/1.1 403").doesNotContain(token()));
        assertThat(request("GET " + address.getPath() + "screenshot?run=" + run + "&key=journal.jsonl", own, ""))
                .startsWith("HTTP/1.1 409");
        assertThat(request("GET " + address.getPath() + "../build.properties", own, ""))
                .startsWith("HTTP/1.1 404");
        assertThat(post(Map.of("verb", "apply"))).startsWith("HTTP/1.1 409").contains("The verb must be");
        assertThat(post(Map.of("verb", "steer", "text", " ")))
                .startsWith("HTTP/1.1 409")
                .contains("1 to 20000 characters");
        assertThat(request("GET " + address.getPath(), own, ""))
                .startsWith("HTTP/1.1 200")
                .contains("default-src 'none'");
        assertThat(Disk.text(world.journal(run))).isEqualTo(journal);
        // An agent has printed its whole environment into the journal by now.
        assertThat(world.sh("grep -rlF " + token() + " \"$HOME\" || true")).isEmpty();
    }

    private void checkReports() throws IOException {
        String markdown = world.setpoint("report").succeeds().out();
        assertThat(markdown)
                .startsWith("# Setpoint report: converged\n\n```text\n" + GOAL + "\n```")
                .contains("| ✓ | `node --test test/totals.test.js` passes | measured | 2 passed, 0 failed")
                .containsPattern("(?s)## Not measured\n\n- .*type errors.*## Approvals")
                .containsPattern("(?s)Rejected by \\S+ through the dashboard.*five stays.*total\\(5\\).*total\\(6\\)")
                .containsPattern("(?s)Approved by \\S+ through the dashboard.*total\\(7\\).*total\\(8\\)")
                .doesNotContain(world.home.toString());
        assertThat(markdown.replaceAll("(?s)```text\n.*?\n```", "").replace("<br>", ""))
                .doesNotContainPattern("(?<!\\\\)<");

        Path file = world.root.resolve("report.html");
        world.setpoint("report", "--html", file.toString(), "--lang", "zh").succeeds();
        Document report = Jsoup.parse(file);
        assertThat(report.select("script, img, link, [src], [href], [onerror]")).isEmpty();
        assertThat(report.select("h2").eachText()).contains("未测量的内容", "批准记录");
        assertThat(report.text()).contains(GOAL, "seven " + SCRIPT, "five " + IMAGE, "通过由脚本启动的仪表盘");
        assertThat(report.select(".new pre").last().text()).contains("total(8), 8");
    }

    private void checkOtherLooks() {
        String light = background();
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        assertThat(background()).isNotEqualTo(light);
        button("Switch between light and dark").click();
        assertThat(background()).isEqualTo(light);

        page.locator("#language").click();
        shows("#state", "已收敛");
        assertThat(page.locator("#standing .message").textContent()).containsPattern("\\p{IsHan}");
        shows("h1", GOAL);
        page.locator("#language").click();
        shows("#state", "Converged");
    }

    private void steerOutliveAndCancel() throws IOException {
        // The second look is the one that was kept, and it must not outlast the state that it showed.
        String status = world.setpoint("status").out();
        assertThat(world.setpoint("status").out()).isEqualTo(status).startsWith("CONVERGED");
        page.locator("#words").fill("-also show cents");
        button("Steer").click();
        shows("#standing", "attempt");
        shows("#state", "Running");

        // As Ctrl-C does, to the whole process group.
        world.sh("kill -TERM -" + dashboard.process().pid());
        dashboard.finish().succeeds();
        shows("#notice", "Runs go on without it");
        String old = address.getPath();
        launch("--port", String.valueOf(address.getPort()));
        assertThat(request("GET " + old, "Host: " + address.getAuthority() + "\r\n", ""))
                .startsWith("HTTP/1.1 403");
        assertThat(world.setpoint("status").out()).startsWith("RUNNING");

        page.navigate(address.toString());
        shows("#state", "Running");
        page.locator("#words").fill("and pence");
        page.keyboard().press("Enter");
        shows("#receipt", "has the instruction");
        shows("#activity", "and pence");

        page.onceDialog(dialog -> dialog.accept());
        button("Cancel run").click();
        shows("#state", "Cancelled");
        assertThat(replies()).endsWith("steer -also show cents", "steer and pence");
    }

    private void launch(String... options) throws IOException {
        Tools.need("setsid");
        dashboard = world.start(
                Stream.concat(Stream.of("setsid", Tools.LAUNCHER.toString(), "ui", "--json"), Stream.of(options))
                        .toList());
        dashboard.awaitOutput("}\n");
        address =
                URI.create(Json.lenient(Disk.text(dashboard.out())).path("url").asText());
        assertThat(address.getHost()).isEqualTo("127.0.0.1");
    }

    private String token() {
        return address.getPath().replace("/", "");
    }

    private void shows(String selector, String text) {
        try {
            page.locator(selector)
                    .filter(new Locator.FilterOptions().setHasText(text))
                    .first()
                    .waitFor();
        } catch (TimeoutError e) {
            throw new AssertionError(selector + " never showed " + text + ". The page:\n" + page.innerText("body"), e);
        }
    }

    private Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    private String background() {
        return String.valueOf(page.evaluate("getComputedStyle(document.body).backgroundColor"));
    }

    /** A test's row in the grid. */
    private List<String> results(String test) {
        shows("#tests", test);
        return page
                .locator("#tests tbody tr")
                .filter(new Locator.FilterOptions().setHasText(test))
                .locator(".mark")
                .all()
                .stream()
                .map(cell -> cell.getAttribute("aria-label"))
                .toList();
    }

    private List<JsonNode> events(String type) throws IOException {
        return Disk.text(world.journal(run))
                .lines()
                .map(Json::lenient)
                .filter(event -> event.path("type").asText().equals(type))
                .toList();
    }

    private String awaited() throws IOException {
        List<JsonNode> endings = events("ended");
        return endings.getLast().at("/waits/0/key").asText();
    }

    /** All of which must be recorded as having come through the dashboard. */
    private List<String> replies() throws IOException {
        List<JsonNode> replies = events("replied");
        assertThat(replies)
                .allSatisfy(reply ->
                        assertThat(reply.path("by").asText()).endsWith(" through the dashboard, opened from a script"));
        return replies.stream()
                .map(reply ->
                        reply.path("verb").asText() + " " + reply.path("text").asText())
                .toList();
    }

    private String post(Map<String, String> action) throws IOException {
        return request(
                "POST " + address.getPath() + "action?run=" + run,
                "Host: " + address.getAuthority() + "\r\nOrigin: http://" + address.getAuthority() + "\r\n",
                Json.text(action));
    }

    /** Java's client won't send a Host of one's choosing. */
    private String request(String line, String headers, String body) throws IOException {
        try (Socket socket = new Socket(InetAddress.getByName(address.getHost()), address.getPort())) {
            socket.setSoTimeout(120_000);
            socket.getOutputStream()
                    .write((line + " HTTP/1.1\r\n" + headers + "Connection: close\r\nContent-Length: " + body.length()
                                    + "\r\n\r\n" + body)
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
