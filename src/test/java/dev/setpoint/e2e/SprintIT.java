package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sprints in real Chromium. The scripted evaluator decides by what the browser shows it. */
class SprintIT {
    static final String PAGE = """
            <!doctype html>
            <html lang="en"><head><title>Shop</title><meta name="viewport" content="width=device-width, initial-scale=1">
            <style>button:hover { background: #ccc } button:active { background: #aaa }</style></head>
            <body><main><h1>Shop</h1>%s</main></body></html>""";
    static final String BUTTON =
            "<button>Add</button><p role=\"status\">0 in the cart</p><script src=\"cart.js\"></script>";
    static final String WIRING = """
            <script>let count = 0;
            document.querySelector('button').onclick = () => {
              count = more(count);
              document.querySelector('p').textContent = count + ' in the cart';
            };</script>""";
    static final String LOGIC = Team.writes("cart.js", "globalThis.more = (count) => count + 1;");
    static final String UNWIRED = LOGIC + Team.writes("index.html", PAGE.formatted(BUTTON));
    static final String WIRED = LOGIC + Team.writes("index.html", PAGE.formatted(BUTTON + WIRING));
    static final String BUG = "Click Add: the cart should show 1, and stays at 0";
    static final String NEGOTIATING = "told 'is not built yet'";
    static final String EVALUATES = """
            browser width 375 >/dev/null
            head -c 4 "$(browser screenshot)" | grep -q PNG || exit 1
            if browser click Add | grep -q '1 in the cart'; then %s; else %s; fi""".formatted(verdict(9, ""), verdict(7, BUG));
    static final String SPEC = """
            const { test, expect } = require('@playwright/test');
            test.use({ launchOptions: { executablePath: require('child_process').execSync('command -v chromium').toString().trim() } });
            let server;
            test.beforeAll(() => new Promise((ready) => {
              server = require('http').createServer((request, response) => require('fs').readFile('.' + request.url, (_, file) => response.end(file)));
              server.listen(0, '127.0.0.1', ready);
            }));
            test.afterAll(() => server.close());
            test('Add fills the cart', async ({ page }) => {
              await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
              await page.getByRole('button', { name: 'Add' }).click();
              // wait
              await expect(page.getByRole('status')).toHaveText('1 in the cart', { timeout: 500 });
            });""";

    World world;
    Team team;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        Tools.need("node", "chromium");
        world = new World(folder)
                .file("index.html", PAGE.formatted(""))
                .file("cart.js", "globalThis.more = (count) => count;\n")
                .file("test/cart.test.js", """
                        require('../cart.js');
                        require('node:test')('counts up', () => require('node:assert').strictEqual(more(1), 2));
                        """);
        team = new Team(world);
        Disk.write(world.home.resolve("plan.toml"), """
                [[unit]]
                id = "cart"
                goal = "Add puts one more in the cart"
                check = "node --test test/cart.test.js"
                """);
    }

    static String verdict(int score, String bug) {
        return Team.says(scores(score, bug));
    }

    static ObjectNode scores(int score, String bug) {
        ObjectNode answer = Json.object().put("verdict", bug.isEmpty() ? "approve" : "reject");
        ArrayNode findings = answer.putArray("findings");
        if (!bug.isEmpty()) {
            findings.addObject().put("message", bug);
        }
        for (String dimension : List.of("design quality", "originality", "craft", "usability")) {
            answer.withArrayProperty("scores")
                    .addObject()
                    .put("dimension", dimension)
                    .put("reason", "")
                    .put("score", score);
        }
        return answer;
    }

    static String qa(String spec, String criterion) {
        ObjectNode answer = Json.object().put("check", "node_modules/.bin/playwright test e2e");
        answer.putArray("tests").addObject().put("criterion", criterion).put("name", "Add fills the cart");
        return Team.writes("e2e/cart.spec.js", spec) + Team.says(answer);
    }

    void withPlaywright() throws IOException {
        world.sh("cp -RPl '%s' . 2>/dev/null || { rm -rf node_modules; cp -RP '%1$s' .; }"
                .formatted(Tools.installed("runners/node_modules")));
        world.file(".gitignore", "node_modules\ntest-results\n")
                .file(
                        "package.json",
                        "{\"scripts\": {\"test\": \"node --test test/*.js\"}, \"devDependencies\": {\"@playwright/test\": \"*\"}}");
    }

    Result sprint(String... options) throws IOException {
        world.commit();
        return team.start(
                        "add a cart",
                        Stream.concat(Stream.of("--workflow", "sprint"), Stream.of(options))
                                .toArray(String[]::new))
                .finish();
    }

    @Test
    void anUnwiredButtonPassesItsUnitTestsAndIsCaughtLockedInAndMended() throws IOException {
        withPlaywright();
        team.on("executor/cart/*", """
                        if told 'First agree'; then
                          echo 'DONE: the cart starts at 0'
                          if told 'Say what Add shows'; then echo 'DONE: after Add the page says 1 in the cart'; fi
                        elif told 'stays at 0'; then
                        %s else
                        %s fi""".formatted(WIRED, UNWIRED.replace("</main>", "<input></main>")))
                .on(
                        "app-reviewer/*",
                        "if ! %s; then %s; elif told 'after Add'; then %s; else %s; fi"
                                .formatted(NEGOTIATING, EVALUATES, Team.APPROVE, Team.rejects("Say what Add shows")))
                .on("qa/*/1", qa(SPEC.replace("// wait", "await page.waitForTimeout(100);"), "cart-bugs-1.1"))
                .on("qa/*", qa(SPEC, "cart-bugs-1.1"))
                .on("test-reviewer/*", Team.APPROVE);

        sprint("--plan", "../plan.toml", "--max-turns", "9").ends(1, "max-turns");
        Result result = world.setpoint("resume", "--json", "--max-turns", "20").converges();

        assertThat(Team.turns(world))
                .containsExactly(
                        "executor/cart",
                        "app-reviewer/cart",
                        "executor/cart",
                        "app-reviewer/cart",
                        "executor/cart",
                        "app-reviewer/cart",
                        "qa/cart-bugs-1",
                        "qa/cart-bugs-1",
                        "test-reviewer/cart-bugs-1",
                        "executor/cart",
                        "app-reviewer/cart");
        List<String> briefs = world.briefs();
        assertThat(briefs.get(4)).contains("after Add the page says", "originality (30%)");
        assertThat(briefs.get(5)).contains("1 passed, 0 failed", "after Add the page says");
        assertThat(briefs.get(7)).contains("a hard wait");
        assertThat(briefs.get(9))
                .contains(BUG, "e2e/cart.spec.js", "0 in the cart", "craft scored 5", "Capped by a11y-audit");
        assertThat(world.sh("git show " + result.text("branch") + ":e2e/cart.spec.js"))
                .isEqualTo(SPEC);
        assertThat(world.setpoint("log").out()).contains("In the browser: click Add");
        assertThat(world.sh(
                        "cd " + world.journal(result.text("run")).getParent() + "; cat contract-cart.md; ls browser/*"))
                .contains("- the cart starts at 0", "2.png", "3.txt");
        Shown shown = new Shown(world, result);
        assertThat(Shown.each(shown.panel("gauges"), "/name", "/value"))
                .contains("server healthy")
                .anyMatch(gauge -> gauge.matches("performance \\d+ ms"));
        assertThat(Shown.each(shown.panel("screenshots"), ""))
                .anyMatch(name -> name.startsWith("browser/"))
                .anyMatch(name -> name.startsWith("audits/"));
        assertThat(shown.bytes("screenshot", shown.panel("screenshots").get(0).asText()))
                .startsWith(0x89, 'P', 'N', 'G');
        assertThat(world.setpoint("verify", "--json").converges().out()).contains("playwright test e2e");
    }

    @Slow
    @Test
    void withSprintsOffThereIsOneEvaluationAndAVerdictWithNoActionIsRefused() throws IOException {
        // The field has no label from the start, which is not held against the work.
        world.file("index.html", PAGE.formatted("<input>"))
                .file("setpoint.toml", "switch_off = [\"sprints\"]\naudits = [\"a11y-audit\"]\n");
        team.planning(Team.plan("cart"))
                .on("executor/cart/*", UNWIRED.replace("</main>", "<input></main>"))
                .on("executor/*", WIRED)
                .on(
                        "app-reviewer/*",
                        "if grep -q onclick index.html; then browser click Nowhere >/dev/null; ! told 'command first' || browser look >/dev/null; %s; else browser look >/dev/null; %s; fi"
                                .formatted(verdict(10, ""), verdict(7, BUG)))
                .on("code-reviewer/*", Team.APPROVE);

        assertThat(sprint().ends(4, "no-verdict").out())
                .contains(
                        "craft 7",
                        "tried none of the page's controls",
                        "the project has no @playwright/test",
                        "click Nowhere (failed)",
                        "did nothing in the browser, so its verdict is refused");

        assertThat(Team.turns(world).stream().filter(turn -> !turn.startsWith("code-")))
                .containsExactly(
                        "planner/plan",
                        "executor/cart",
                        "app-reviewer/stability",
                        "executor/stability",
                        "app-reviewer/stability",
                        "app-reviewer/stability");
        assertThat(world.briefs()).first().asString().contains("what is delivered, not how");
        assertThat(Team.briefs(world, "executor/stability").get(0))
                .contains(BUG)
                .doesNotContain("Capped by");
    }

    @Slow
    @Test
    void anAppThatDoesNotStartGoesBackWithNoEvaluation() throws IOException {
        world.file("setpoint.toml", "app_command = \"echo no such module; exit 3\"\n");
        team.on("executor/*", LOGIC).on("app-reviewer/*", Team.APPROVE);

        assertThat(sprint("--plan", "../plan.toml", "--max-attempts", "1")
                        .ends(1, "max-attempts")
                        .text("message"))
                .contains("The app did not start");
        assertThat(Team.turns(world)).containsExactly("executor/cart", "app-reviewer/cart", "executor/cart");
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex"})
    void aRealClientDrivesTheBrowserFromItsSandbox(String client) throws IOException {
        Tools.needSandbox();
        try (ModelServer model = new ModelServer()) {
            model.connect(world, client);
            model.play(
                    new ModelServer.Command("browser click Add"),
                    new ModelServer.Structured(scores(9, "").toString()));
            team.on("executor/*", WIRED);

            sprint("--plan", "../plan.toml", "--switch-off", "sprints,audit", "--role", "app-reviewer=" + client)
                    .converges();

            assertThat(model.requests.get(1)).contains("status: 1 in the cart");
        }
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"gemini", "opencode"})
    void soDoesAnAcpClient(String client) throws IOException {
        Tools.needSandbox();
        try (AcpModel model = new AcpModel()) {
            model.connect(world, client);
            model.play(
                    new ModelServer.Command("browser click Add"),
                    new ModelServer.Say(scores(9, "").toString()));
            team.on("executor/*", WIRED);

            assertThat(sprint(
                                    "--plan",
                                    "../plan.toml",
                                    "--switch-off",
                                    "sprints,audit",
                                    "--role",
                                    "app-reviewer=" + client)
                            .converges()
                            .out())
                    .contains("In the browser: click Add");
        }
    }

    @Test
    void withNoBrowserTheRunIsUnverifiedBeforeAnyTurn() throws IOException {
        world.settings("browser = \"no-such-browser\"\n");
        Result result = sprint().ends(4, "no-evidence");
        assertThat(result.turns()).isZero();
        assertThat(result.out()).contains("apt install chromium");
    }

    @Slow
    @Test
    void aWebAppsGatedTestsMustBePlaywrights() throws IOException {
        world.file("package.json", "{\"devDependencies\": {\"@playwright/test\": \"*\"}}")
                .commit();
        team.planning(Team.plan("tax"))
                .doing("tax")
                .run("--workflow", "gated", "--switch-off", "audit")
                .ends(1, "stuck");
        assertThat(Team.briefs(world, "qa/tax").get(1))
                .contains("Write Playwright tests", "none of them is a Playwright test");
    }
}
