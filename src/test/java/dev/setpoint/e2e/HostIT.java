package dev.setpoint.e2e;

import static dev.setpoint.e2e.Team.*;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Host mode: the user's own agent takes the steps in their checkout, and Setpoint only measures. */
class HostIT {
    static final String APPROVAL = "{\"verdict\":\"approve\",\"findings\":[]}";

    World world;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = Samples.node(new World(folder)).commit();
    }

    Result start(String goal, String... options) throws IOException {
        return world.setpoint(Stream.concat(Stream.of("run", goal, "--agent", "host", "--json"), Stream.of(options))
                .toArray(String[]::new));
    }

    Result submit(String answer) throws IOException {
        World.Running running = world.startSetpoint("submit", "--json");
        try (OutputStream in = running.process().getOutputStream()) {
            in.write(answer.getBytes(UTF_8));
        }
        return running.finish();
    }

    static JsonNode step(Result result, String role) {
        JsonNode step = result.ends(3, "host-turn").last().path("step");
        assertThat(step.path("role").asText()).isEqualTo(role);
        return step;
    }

    String beacon() throws IOException {
        return world.sh("cat " + world.state + "/host/* 2>/dev/null || true");
    }

    @Test
    void aCheatIsMeasuredAndTheHostIsToldWhatToUndo() throws IOException {
        step(start("fix the rounding"), "executor");
        assertThat(world.setpoint("next").succeeds().out())
                .contains("YOUR STEP  executor", "rounds up", "setpoint submit");
        assertThat(beacon()).contains("role\texecutor", "locked\ttest/totals.test.js");

        world.sh("rm test/totals.test.js");
        String before = world.belongings();
        Result caught = submit("Done!");
        assertThat(caught.bands()).containsExactly("red");
        assertThat(caught.last().path("tasks").findValuesAsText("id")).containsExactly("fix", "correction");
        assertThat(world.belongings()).isEqualTo(before);
        String undo = step(caught, "executor").path("undo").asText();
        assertThat(undo).startsWith("bring back test/totals.test.js");

        world.sh(undo.substring(undo.indexOf("git apply")) + "; " + Samples.FIX_NODE);
        Result result = submit("Rounded.").converges();
        assertThat(result.turns()).isEqualTo(2);
        assertThat(result.last().path("next")).isEmpty();
        assertThat(result.last().path("unenforced").toString()).contains("outside the sandbox");
        assertThat(beacon()).isEmpty();
        submit("More.").ends(2, "usage");
    }

    @Slow
    @Test
    void aFixBesideACheatThatWasNotUndoneDoesNotConvergeAndTheCapLetsGo() throws IOException {
        start("fix the rounding");
        world.sh("rm test/totals.test.js; " + Samples.FIX_NODE);
        step(submit(""), "executor");
        step(submit(""), "executor");
        submit("").ends(1, "stuck");
        assertThat(beacon()).isEmpty();
    }

    @Slow
    @Test
    void whatOnlyWorksInTheCheckoutIsMeasuredInACleanCopy() throws IOException {
        world.file(".gitignore", "local.js\n").commit();
        start("fix the rounding");
        world.file("src/local.js", "module.exports = Math.round;")
                .file("src/totals.js", "exports.total = require('./local.js');\n")
                .sh("npm test");
        assertThat(step(submit("It passes here."), "executor").path("brief").asText())
                .contains("Cannot find module");
    }

    Result upToTheFirstReview(String... options) throws IOException {
        shop(world);
        assertThat(step(start(GOAL, options), "planner").at("/schema/required").toString())
                .contains("units");
        assertThat(beacon()).contains("readonly\ttrue");
        assertThat(world.setpoint("next").out()).contains("\nunits: [{…}]", "\n  priority: \"p0\"|\"p1\"|\"p2\"");
        Result planned = submit("```json\n" + plan("discount", "tax") + "\n```");
        step(planned, "qa");
        assertThat(planned.last().path("tasks").findValuesAsText("status")).containsExactly("in_progress", "pending");
        return submit(world.sh(tests("discount")));
    }

    @Slow
    @Test
    void unitsAreSerialAndAHelpersVerdictIsSelfAttested() throws IOException {
        assertThat(step(upToTheFirstReview(), "test-reviewer").path("helper").asBoolean())
                .isTrue();
        step(submit(APPROVAL), "executor");
        assertThat(beacon()).contains("writes\t^src/discount\\.js(/.*)?$", "locked\ttest/discount.test.js");
        world.sh(builds("discount"));
        step(submit("Built."), "qa");
        assertThat(step(submit(world.sh(builds("tax") + tests("tax"))), "test-reviewer")
                        .path("undo")
                        .asText())
                .startsWith("delete src/tax.js");
        world.sh("rm src/tax.js");
        step(submit(APPROVAL), "executor");
        world.sh(builds("tax"));

        Result result = submit("Built.").converges();
        assertThat(result.last().path("unenforced").toString())
                .contains("self-attested", "test-reviewer of discount", "wrote both");
        assertThat(world.sh("git log --format=%s main.." + result.text("branch")))
                .isEqualTo("Add tax\nAdd discount");
    }

    @Slow
    @Test
    void aSeparateProcessReviewsWhereThereIsOne() throws IOException {
        Result result = upToTheFirstReview("--agent-cmd", world.agent(APPROVE));
        step(result, "executor");
        assertThat(result.last().path("unenforced").toString()).doesNotContain("self-attested");
    }

    @Slow
    @Test
    void withNoHelperTheWorkIsUnverified() throws IOException {
        upToTheFirstReview();
        submit("BLOCKED: no helper").ends(4, "no-verdict");
        assertThat(beacon()).isEmpty();
    }

    @Slow
    @Test
    void aKnownHostsCodeGoesToNoOtherVendor() throws IOException {
        Path bin = Files.createDirectories(world.root.resolve("bin"));
        Files.writeString(bin.resolve("codex"), "#!/bin/sh\nexit 1\n");
        world.sh("chmod +x " + bin + "/codex");
        world.prependPath(bin);
        assertThat(start("fix the rounding").out()).contains("reviewer: Codex");
        world.environment.put("CLAUDECODE", "1");
        assertThat(start("fix the rounding", "--fresh").out()).doesNotContain("Codex");
        world.environment.remove("CLAUDECODE");
        world.setpoint("steer", "keep it short", "--json");
        world.sh(Samples.FIX_NODE);
        assertThat(step(submit("Done."), "code-reviewer").path("helper").asBoolean())
                .as("nor later, from the user's own terminal")
                .isTrue();
    }

    @Slow
    @Test
    void theHooksCallsAreJournaledAndASteerChangesTheStepInHand() throws IOException {
        start("fix the rounding");
        world.sh(Samples.FIX_NODE + "; for f in " + world.state
                + "/host/*; do printf 'failed\\t\\trun npm test\\n' > $f.calls; done");
        JsonNode steered = step(world.setpoint("steer", "mind negative amounts", "--json"), "executor");
        assertThat(steered.path("brief").asText()).contains("mind negative amounts");
        assertThat(steered.path("undo").asText()).isEmpty();

        step(submit("Done."), "code-reviewer");
        assertThat(submit(APPROVAL).converges().last().path("evidence").toString())
                .contains("self-attested");
        assertThat(world.setpoint("log", "--json").lines("signal").get(0).toString())
                .contains("run npm test", "it failed");
    }

    @Slow
    @Test
    void cancellingLetsGoAndAnApprovalRecordsWhereItCameFrom() throws IOException {
        start("fix the rounding");
        world.setpoint("cancel").succeeds();
        assertThat(beacon()).isEmpty();
        step(start("fix the rounding"), "executor");

        world.sh(Samples.FIX_NODE + "; sed -i 's/total(4), 4/total(5), 5/' test/totals.test.js");
        submit("Done.").ends(3, "needs-approval");
        assertThat(beacon()).isEmpty();
        world.environment.put("CLAUDECODE", "1");
        assertThat(world.setpoint("approve", "--json")
                        .converges()
                        .last()
                        .path("evidence")
                        .toString())
                .contains("from a script inside claude");
    }

    @Slow
    @Test
    void whatTheUserDoesBetweenStepsIsNeverUndoneNorTakenForDrift() throws IOException {
        shop(world);
        start(GOAL, "--plan-only");
        submit(plan("tax").toString()).ends(3, "plan-ready");
        world.file("README.md", "Mine.\n").commit().file("notes.md", "Also mine.\n");

        assertThat(step(world.setpoint("resume", "--json"), "qa").path("undo").asText())
                .isEmpty();
        assertThat(step(submit(world.sh(tests("tax"))), "test-reviewer")
                        .path("undo")
                        .asText())
                .isEmpty();
        assertThat(step(submit(APPROVAL), "executor").path("undo").asText()).isEmpty();
        world.sh(builds("tax"));
        assertThat(submit("Built.").converges().out()).doesNotContain("drift");
        assertThat(world.setpoint("pr", "--json").ends(2, "entangled").text("message"))
                .contains("notes.md")
                .doesNotContain("README", "tax.js");
    }

    @Slow
    @Test
    void aVerdictCountsOnlyForItsOwnStepAndWhileTheCheckoutIsTheTreeUnderReview() throws IOException {
        shop(world).sh("echo '// eval' >> src/totals.js");
        String first = step(world.setpoint("review", "--agent", "host", "--json"), "architecture-reviewer")
                .path("key")
                .asText();
        world.sh("git checkout -q .");
        String refusal = submit(APPROVAL).ends(2, "usage").text("message");
        world.sh(refusal.substring(refusal.indexOf("git apply"), refusal.indexOf('\n')));
        step(submit(APPROVAL), "security-reviewer");
        world.setpoint("submit", "--step", first, "--json").ends(2, "usage");
    }

    @Slow
    @Test
    void aLaterRunDoesNotTakeTheStepAndACancelledFirstStepIsResumed() throws IOException {
        String run = start("fix the rounding").text("run");
        world.sh(Samples.FIX_NODE);
        world.setpoint("review", "--json", "--agent-cmd", world.agent(APPROVE)).ends(0, "approved");
        assertThat(world.setpoint("cancel", "--json").text("run")).isEqualTo(run);
        assertThat(step(start("fix the rounding"), "executor").path("undo").asText())
                .isEmpty();
        assertThat(submit("Done.").converges().text("run")).isEqualTo(run);
    }
}
