package dev.setpoint.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Shell;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jline.utils.WCWidth;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TerminalIT {

    /** Sets the title and the clipboard, clears the screen in 7 and 8 bits, hides text, overwrites it, and reverses it. */
    static final String ACTS =
            "\u001b]0;t\u0007\u001b]52;c;eA==\u001b\\\u001b[2J\u009b2J\u009d0;t\u009c\u001b[8m\u001bc\b\r\u202e";

    static final String ACTIVE = "[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\\n\\t]]";
    static final String COLOUR = "\u001b\\[(0|1|2|3[1236])m";
    static final String LIVE_VIEW = "\r?\u001b\\[(J|K|\\d+A|\\?7[lh])";

    World world;

    @BeforeEach
    void create(@TempDir Path folder) throws IOException {
        world = new World(folder);
    }

    /** What a terminal is sent by these commands. */
    String atTerminal(String script) throws IOException {
        Tools.need("script");
        Disk.write(
                world.home.resolve("typed.sh"),
                "PATH=$PATH:" + Tools.PROJECT + "\nexport TERM=xterm\n" + script + "\n");
        return world.sh("script -qec 'sh -e ~/typed.sh' /dev/null").replace("\r\n", "\n");
    }

    @Test
    void escapeSequencesInAGoalATestAFileOrAnAnswerDoNothing() throws IOException {
        Samples.node(world)
                .file(
                        "test/totals.test.js",
                        world.read("test/totals.test.js").replace("'rounds up'", Json.text("test" + ACTS + "named")))
                .commit();
        Disk.write(world.home.resolve("goal"), "goal" + ACTS + "given");
        String agent = world.agent("acts=" + Shell.quote(ACTS) + "\nprintf 'agent%ssaid' \"$acts\"\n"
                + "printf 'file%swritten\\n' \"$acts\" > \"path$acts.txt\"\n[ $SETPOINT_ATTEMPT = 1 ] || { "
                + Samples.FIX_NODE + "; }");

        String run = atTerminal("setpoint run \"$(cat ~/goal)\" --check 'npm test' --agent-cmd " + Shell.quote(agent));
        assertThat(run).containsPattern(COLOUR).containsPattern(LIVE_VIEW);
        assertThat(run.replaceAll(COLOUR + "|" + LIVE_VIEW, ""))
                .contains("given", "named", "said", "path", "CONVERGED")
                .doesNotContainPattern(ACTIVE);

        assertThat(atTerminal("""
                        export NO_COLOR=1
                        setpoint log; setpoint log --briefs; setpoint log --json; setpoint status --all; setpoint status; setpoint report; setpoint apply
                        TERM=dumb setpoint diff
                        setpoint "$(cat ~/goal)" || true"""))
                .contains("named", "\\u202E", "+file␛]0;t", "Applied", "There is no command")
                .doesNotContainPattern(ACTIVE);
        assertThat(world.setpoint("log").out())
                .contains("given", "named", "said", "╔═")
                .doesNotContainPattern(ACTIVE);
        assertThat(world.setpoint("diff").out()).as("a patch is exact").contains("+file" + ACTS + "written");
    }

    @Slow
    @Test
    void aDetachedRunOutlivesItsTerminalAndIsFollowedLiveInEitherLanguage() throws IOException {
        world.file(
                        "plan.toml",
                        Stream.of("tax", "discount")
                                .map(unit -> """
                                [[unit]]
                                id = "NAME"
                                goal = "计算 NAME，金额四舍五入到分 ⚠️ 👩‍💻 é"
                                writes = ["NAME.txt"]
                                check = "test -f NAME.txt"
                                """.replace("NAME", unit))
                                .collect(joining()))
                .commit();
        String agent = world.agent(
                "until [ -f " + world.home + "/go-$SETPOINT_UNIT ]; do sleep 0.1; done; touch $SETPOINT_UNIT.txt");
        world.setpoint("run", "price it", "--detach", "--plan", "missing.toml", "--json")
                .ends(2, "usage");

        try {
            try (Pane pane = new Pane(world, 80, "bash --norc")) {
                pane.press(
                        "setpoint run 'price it' --detach --no-sandbox --plan plan.toml --agent-cmd "
                                + Shell.quote(agent) + " && setpoint log -f",
                        "Enter");
                pane.showing(
                        "(?s)in the background.*discount +executor, attempt 1 +0:\\d\\d\n. tax +executor, attempt 1 +0:\\d\\d\n░{12} 0 of 2 units · 0:\\d\\d · 2 turns");
                pane.press("C-c").showing("(?s)Decomposition.*goes on in the background");
            }
            try (Pane pane = new Pane(world, 40, "bash --norc")) {
                pane.press("LC_MESSAGES=zh_CN.UTF-8 setpoint log --follow; echo exit=$?", "Enter");
                pane.showing("tax +执行者");
                world.sh("touch ~/go-tax");
                assertThat(pane.showing("█{6}░{6} 1/2 个单元"))
                        .containsPattern("discount +执行者")
                        .doesNotContainPattern("tax +执行者");
                world.sh("touch ~/go-discount");
                String screen = pane.showing("exit=0");
                assertThat(screen).contains("控制信号", "已收敛").doesNotContain("░");
                assertThat(screen.lines().filter(line -> line.matches("[╔║╚].*")))
                        .hasSizeGreaterThan(20)
                        .allMatch(line -> line.matches(".*[╗║╝]")
                                && line.codePoints().map(WCWidth::wcwidth).sum() == 40);
            }
        } finally {
            world.sh("touch ~/go-tax ~/go-discount");
        }
        Result chinese = world.setpoint("log", "--json", "--lang", "zh");
        assertThat(chinese.out())
                .contains("it meets every criterion")
                .isEqualTo(world.setpoint("log", "--json").out());
        world.setpoint("log", "--json", "--lang", "fr").ends(2, "usage");
    }

    @Slow
    @Test
    void theUserAndACollectorAreToldAndNeitherCanChangeTheOutcome() throws IOException {
        List<ExportTraceServiceRequest> received = new CopyOnWriteArrayList<>();
        HttpServer collector = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        collector.createContext("/v1/traces", exchange -> {
            boolean known =
                    "collector-key-1234".equals(exchange.getRequestHeaders().getFirst("x-key"));
            if (known) {
                received.add(ExportTraceServiceRequest.parseFrom(exchange.getRequestBody()));
            }
            exchange.sendResponseHeaders(known ? 200 : 401, -1);
            exchange.close();
        });
        collector.start();
        String goal = "fix the total as it should be done, '$(touch spliced)' and keep this private";
        String tell = "notify = 'env | grep ^SETPOINT_ > ~/told-$SETPOINT_OUTCOME; : webhook-address; ";
        String agent = world.agent("if grep -q 'The user answers'; then " + Samples.FIX_SHELL
                + "; else echo 'ASK: Is `touch spliced` it?'; fi");
        Samples.shell(world).commit().settings(tell + "echo no luck; exit 7'\n");
        world.environment.put(
                "OTEL_EXPORTER_OTLP_ENDPOINT",
                "http://127.0.0.1:" + collector.getAddress().getPort());
        world.environment.put("OTEL_EXPORTER_OTLP_HEADERS", "x-key=collector-key-1234");
        try {
            Result asked =
                    world.setpoint("run", goal, "--json", "--agent-cmd", agent).ends(3, "question");
            assertThat(asked.out())
                    .contains("Your notify command exited with 7: no luck")
                    .doesNotContain("traces");
            assertThat(Files.readAllLines(world.home.resolve("told-waiting")))
                    .contains(
                            "SETPOINT_RUN=" + asked.text("run"),
                            "SETPOINT_REASON=question",
                            "SETPOINT_GOAL=" + goal,
                            "SETPOINT_MESSAGE=The agent asks: Is `touch spliced` it?",
                            "SETPOINT_TURNS=1",
                            "SETPOINT_COST=");

            world.settings(tell + "sleep 600'\nnotify_timeout = '1s'\n");
            assertThat(world.setpoint("answer", "yes", "--json").converges().out())
                    .contains("was stopped after 1.0s");
            assertThat(world.home.resolve("told-converged")).content().contains("SETPOINT_BRANCH=setpoint/");
            assertThat(world.repo.resolve("spliced")).doesNotExist();
            assertThat(world.journal(asked.text("run")))
                    .content()
                    .doesNotContain("webhook-address", "collector-key", "no luck");

            world.settings("").environment.remove("OTEL_EXPORTER_OTLP_HEADERS");
            Result refused = world.run(Samples.FIX_SHELL).converges();
            assertThat(refused.out()).contains("did not reach the collector");
            assertThat(refused.err()).isEmpty();
        } finally {
            collector.stop(0);
        }

        List<Span> spans = received.stream()
                .flatMap(request -> request.getResourceSpansList().stream())
                .flatMap(resource -> resource.getScopeSpansList().stream())
                .flatMap(scope -> scope.getSpansList().stream())
                .toList();
        assertThat(spans.stream().map(Span::getTraceId).distinct()).hasSize(1);
        assertThat(spans).allMatch(span -> span.getStartTimeUnixNano() <= span.getEndTimeUnixNano());
        assertThat(spans.stream()
                        .map(span -> spans.stream()
                                        .filter(parent -> parent.getSpanId().equals(span.getParentSpanId()))
                                        .map(Span::getName)
                                        .collect(joining())
                                + " > " + span.getName()))
                .contains(
                        " > run",
                        "run > measure",
                        "run > turn executor",
                        "run > resume",
                        "resume > turn executor",
                        "resume > signal");
        assertThat(received.toString())
                .contains("\"setpoint\"", "checks-pass", "green")
                .doesNotContain("private", "spliced", "check.sh", "collector-key", "unknown_service");

        world.file("setpoint.toml", "notify = 'touch spliced'\n")
                .run(Samples.FIX_SHELL)
                .ends(2, "settings");
    }

    @Slow
    @Test
    void realShellsCompleteCommandsOptionsValuesRunsAndFiles() throws IOException {
        String run =
                Samples.shell(world).commit().run(Samples.FIX_SHELL).converges().text("run");
        Map<String, String> shells = Map.of(
                "bash --norc", "eval \"$(setpoint completion bash)\"",
                "zsh -f", "autoload compinit; compinit -u; eval \"$(setpoint completion zsh)\"",
                "fish --no-config", "set fish_autosuggestion_enabled 0; setpoint completion fish | source");
        for (Map.Entry<String, String> shell : shells.entrySet()) {
            try (Pane pane = new Pane(world, 200, shell.getKey())) {
                pane.press(shell.getValue() + "; echo re''ady", "Enter").showing("ready");
                pane.press("setpoint resu", "Tab").showing("setpoint resume");
                pane.press("fix-", "Tab").showing("resume " + run);
                pane.press("C-u", "setpoint run --workflow autop", "Tab").showing("--workflow autopilot");
                pane.press("--spe", "Tab").showing("autopilot --spec");
                assertThat(pane.press("tot", "Tab").showing("total.txt"))
                        .contains("setpoint run --workflow autopilot --spec total.txt");
            }
        }
    }
}
