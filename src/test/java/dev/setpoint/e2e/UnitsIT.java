package dev.setpoint.e2e;

import static dev.setpoint.e2e.Team.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A plan that the user wrote, run side by side and merged. */
class UnitsIT {
    static final String DONE = "echo done > \"$SETPOINT_UNIT.txt\"";

    World world;
    Team team;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = new World(folder)
                .file("shared.txt", "one\ntwo\n")
                .file("app.sh", "true\n")
                .commit();
        team = new Team(world);
    }

    static String unit(String id, String more) {
        return "[[unit]]\nid = \"" + id + "\"\ngoal = \"Write " + id + "\"\nwrites = [\"" + id + ".txt\"]\n"
                + (more.contains("check") ? "" : "check = \"grep -q done " + id + ".txt\"\n") + more + "\n";
    }

    String plan(String name, String... parts) throws IOException {
        return Files.writeString(world.home.resolve(name), String.join("", parts))
                .toString();
    }

    Result run(String... units) throws IOException {
        return team.run("--plan", plan("plan.toml", units));
    }

    /** The start and end of each turn, in the journal's order. */
    List<String> timeline(Result result) {
        return result.out()
                .lines()
                .map(Json::lenient)
                .filter(line -> line.path("step").asText().matches("unit:\\w+/1")
                        && !line.path("type").asText().equals("signal"))
                .map(line -> (line.has("role") ? "-" : "+")
                        + line.path("step").asText().replaceAll("unit:|/1", ""))
                .toList();
    }

    @Slow
    @Test
    void aUnitWhoseCheckFailsCostsOneTurn() throws IOException {
        Result result = team.on("executor/*", DONE)
                .run(
                        "--plan",
                        plan(
                                "plan.toml",
                                unit("a", "needs = [\"c\"]"),
                                unit("b", "priority = \"p2\""),
                                unit("c", ""),
                                unit("d", "priority = \"p0\"")),
                        "--jobs",
                        "1")
                .converges();
        assertThat(turns(world)).containsExactly("executor/d", "executor/c", "executor/a", "executor/b");
        assertThat(world.sh("git log --reverse --format=%s main.." + result.text("branch")))
                .isEqualTo("Write d\nWrite c\nWrite a\nWrite b");
    }

    @Test
    void unitsRunSideBySideUnlessTheirWritesMeet() throws IOException {
        Path meeting = Files.createDirectories(world.root.resolve("meeting"));
        team.on(
                        "executor/[ab]/*",
                        "touch " + meeting + "/$SETPOINT_UNIT; until [ -f " + meeting + "/a -a -f " + meeting
                                + "/b ]; do sleep 0.05; done; " + DONE)
                .on("executor/*", DONE);
        Result result = team.run(
                        "--no-sandbox",
                        "--turn-timeout",
                        "1m",
                        "--plan",
                        plan(
                                "plan.toml",
                                unit("a", ""),
                                unit("b", ""),
                                unit("c", "").replace("[\"c.txt\"", "[\"c.txt\", \"a.txt\"")))
                .converges();
        assertThat(result.turns()).isEqualTo(3);
        assertThat(timeline(result)).containsSubsequence("-a", "+c");
    }

    @Test
    void aConflictGoesBackToAnExecutorWithItsMarkers() throws IOException {
        team.on("executor/*/1", DONE + "; sed -i \"s/one/$SETPOINT_UNIT/\" shared.txt")
                .on("executor/*/2", "grep -q '^<<<<<<<' shared.txt && told 'conflict markers' && echo seen > seen.txt")
                .on("executor/*/3", "printf 'a and b\\ntwo\\n' > shared.txt");
        Result result = run(unit("a", ""), unit("b", "")).converges();

        assertThat(result.turns()).isEqualTo(4);
        assertThat(result.out()).contains("conflicts with what has landed, in shared.txt");
        assertThat(world.sh("for f in shared a b seen; do git show " + result.text("branch") + ":$f.txt; done"))
                .isEqualTo("a and b\ntwo\ndone\ndone\nseen");
    }

    @Slow
    @Test
    void unitsThatPassAloneAndFailTogetherAreRepaired() throws IOException {
        team.on("executor/stability/*", "told 'test ! -f clash' && rm clash")
                .on("executor/b/*", DONE + "; touch clash")
                .on("executor/*", DONE);
        Result result = run(unit("a", "check = \"grep -q done a.txt && test ! -f clash\""), unit("b", ""))
                .converges();

        assertThat(turns(world)).hasSize(3).endsWith("executor/stability");
        assertThat(world.sh("git log -1 --format=%s " + result.text("branch")))
                .isEqualTo("Make the units work together");
    }

    @Slow
    @Test
    void aBlockedUnitStopsOnlyThoseThatNeedIt() throws IOException {
        team.on("executor/a/1", "echo half > a.txt; echo 'BLOCKED: no key'")
                .on("executor/d/1", "echo 'ASK: which?'")
                .on("executor/*", DONE);
        Result result = team.run(
                        "--jobs",
                        "1",
                        "--plan",
                        plan("plan.toml", unit("a", ""), unit("b", "needs = [\"a\"]"), unit("c", ""), unit("d", "")))
                .ends(1, "blocked");

        assertThat(result.text("message")).contains("Unit a: The agent gave up: no key", "Unit d: The agent asks");
        assertThat(turns(world)).containsExactly("executor/a", "executor/c", "executor/d");
        assertThat(world.sh("git log --format=%s main.." + result.text("branch")))
                .isEqualTo("Unverified: Write a\nWrite c");
        assertThat(world.setpoint("status").out()).contains("1 of 4 done", "a: stopped. The agent gave up: no key");
        assertThat(Shown.each(new Shown(world, result).panel("units"), "/id", "/status", "/needs"))
                .containsExactly("a stopped []", "b pending [\"a\"]", "c landed []", "d stopped []");
        assertThat(world.setpoint("report").out())
                .startsWith("# Setpoint report: not-converged")
                .contains(
                        "| – | Write b | unverified | its unit has not landed |",
                        "| ✓ | Write c | measured on its unit's own tree |",
                        "- **Agent:** command",
                        "it has not reached the stability stage")
                .doesNotContain("the sandbox was off");
        assertThat(world.setpoint("answer", "this one", "--json")
                        .ends(1, "blocked")
                        .turns())
                .isEqualTo(4);
        assertThat(briefs(world, "executor/d").get(1)).contains("this one");
        assertThat(world.setpoint("resume", "--json").converges().turns()).isEqualTo(6);
    }

    @Test
    void unitsSideBySideKeepToTheBudgetOfTurns() throws IOException {
        team.on("executor/*", DONE);
        Result result = team.run(
                        "--max-turns",
                        "2",
                        "--plan",
                        plan("plan.toml", unit("a", ""), unit("b", ""), unit("c", ""), unit("d", "")))
                .ends(1, "max-turns");
        assertThat(result.turns()).isEqualTo(2);
        assertThat(result.out()).contains("more units than the budget has turns");
        assertThat(world.setpoint("resume", "--max-turns", "4", "--json")
                        .converges()
                        .turns())
                .isEqualTo(4);
    }

    @Slow
    @Test
    void aUnitCannotPassAnotherByRewritingItsCheck() throws IOException {
        world.file("check_b.sh", "grep -q done b.txt\n").commit();
        team.on("executor/a/*", DONE + "; echo true > check_b.sh");
        Result result = run(unit("a", ""), unit("b", "needs = [\"a\"]\ncheck = \"sh check_b.sh\""));
        result.ends(1, "stuck");
        assertThat(briefs(world, "executor/stability").get(0)).contains("Put back: check_b.sh");
    }

    @Test
    void aUnitThatAnEarlierOneHasDoneCostsNothing() throws IOException {
        team.on("executor/a/*", DONE + "; cp a.txt b.txt");
        assertThat(run(unit("a", ""), unit("b", "needs = [\"a\"]")).converges().turns())
                .isEqualTo(1);
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"true", "sh test/a.sh"})
    void aCheckThatPassesAlreadyOrThatTheWorkWritesNeedsAReviewerToo(String check) throws IOException {
        team.on("executor/*", writes("test/a.sh", "true")).on("code-reviewer/*", rejects("nothing was built"));
        assertThat(run(unit("a", "check = \"" + check + "\"")).ends(1, "stuck").text("message"))
                .contains("nothing was built");
    }

    @Slow
    @Test
    void aCheckThatPassedAlreadyIsNoCriterionsEvidence() throws IOException {
        team.on("executor/b/1", "echo 'ASK: which?'").on("executor/*", DONE).on("code-reviewer/*", APPROVE);
        Result waiting =
                run(unit("a", "check = \"true\""), unit("b", "needs = [\"a\"]")).ends(3, "question");
        assertThat(Shown.each(new Shown(world, waiting).panel("criteria"), "/criterion", "/basis", "/result"))
                .containsExactly(
                        "Write a judged on its unit's own tree approved; judged, not measured",
                        "Write b unverified its unit has not landed");

        Result result = world.setpoint("answer", "this one", "--json").converges();
        assertThat(Shown.each(new Shown(world, result).panel("criteria"), "/criterion", "/basis"))
                .contains("Write b measured by `grep -q done b.txt`", "`true` passes measured")
                .filteredOn(row -> row.startsWith("Write a"))
                .containsExactly("Write a judged");
        assertThat(result.last().path("evidence").toString())
                .contains("Shows b.1")
                .doesNotContain("Shows a.1");
    }

    @Test
    void withNothingDoneAReviewerIsNotEvenAsked() throws IOException {
        team.on("code-reviewer/*", APPROVE)
                .run("--plan", plan("todo.md", "- [ ] Explain the totals\n"))
                .ends(1, "stuck");
        assertThat(turns(world)).doesNotContain("code-reviewer/explain-totals");
    }

    @Test
    void aChecklistIsJudgedWhereItHasNoCheckAndAgainOnTheFinalTree() throws IOException {
        String checklist =
                "\uFEFF# Release\r\n\r\n1. [X] Ship it\r\n2. [ ] Notes\r\n\r\n## Then\r\n* [ ] Version (check: `grep -q done version.txt`)\r\n";
        Result result = team.on("executor/*", DONE)
                .on("code-reviewer/*", APPROVE)
                .run("--plan", plan("todo.md", checklist))
                .converges();
        assertThat(turns(world))
                .containsExactly(
                        "executor/notes", "code-reviewer/notes", "executor/version", "code-reviewer/stability");
        assertThat(result.last().path("evidence").toString()).contains("judged, not measured");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"b|needs = [\"a\"]|cycle", "a||a", "b|needs = [\"z\"]|z"})
    void aFaultyPlanIsRefusedWithItsLineBeforeAnyTurn(String id, String more, String word) throws IOException {
        Result result = run(unit("a", id.equals("b") ? "needs = [\"b\"]" : ""), unit(id, Objects.toString(more, "")))
                .ends(2, "settings");
        assertThat(result.text("message")).containsPattern("plan.toml:\\d+: ").containsIgnoringCase(word);
        assertThat(world.state.resolve("runs")).doesNotExist();
    }

    @Slow
    @Test
    void killedWithUnitsInFlightItKeepsEveryOnesWork() throws IOException {
        team.on("executor/c/*", DONE)
                .on(
                        "executor/*",
                        "if [ -f $SETPOINT_UNIT.txt ]; then echo done >> $SETPOINT_UNIT.txt; else echo half > $SETPOINT_UNIT.txt; sleep 600; fi");
        World.Running running =
                team.start(GOAL, "--plan", plan("plan.toml", unit("a", ""), unit("b", ""), unit("c", "")));
        World.await(
                "two are at work and one has landed",
                () -> world.sh("cat " + world.state
                                        + "/repositories/*/workspaces/agent-*/files/[ab].txt 2>/dev/null || true")
                                .equals("half\nhalf")
                        && world.setpoint("status").out().contains("1 of 3 done"));
        CrashIT.kill(running);

        Result result = world.setpoint("resume", "--json").converges();
        assertThat(result.turns()).isEqualTo(5);
        assertThat(world.sh("for f in a b c; do git show " + result.text("branch") + ":$f.txt; done"))
                .isEqualTo("half\ndone\nhalf\ndone\ndone");
    }

    /** A git on PATH that kills Setpoint as it writes the merged tree. */
    @Test
    void killedInMidMergeItRepeatsNoTurn() throws IOException {
        Path bin = Files.createDirectories(world.root.resolve("bin"));
        Files.writeString(
                bin.resolve("git"),
                "#!/bin/sh\ncase \"$*\" in *--index-info*) if mkdir " + world.root
                        + "/killed 2>/dev/null; then kill -9 $PPID; exit 1; fi;; esac\nexec "
                        + world.sh("command -v git") + " \"$@\"\n");
        world.sh("chmod +x " + bin + "/git");
        world.prependPath(bin);
        team.on("executor/*", "echo done >> $SETPOINT_UNIT.txt");
        assertThat(run(unit("a", ""), unit("b", "")).exit()).isEqualTo(137);
        assertThat(world.setpoint("status").out()).contains("INTERRUPTED", "1 of 2 done");

        Result result = world.setpoint("resume", "--json").converges();
        assertThat(result.turns()).isEqualTo(2);
        assertThat(world.sh("for f in a b; do git show " + result.text("branch") + ":$f.txt; done"))
                .isEqualTo("done\ndone");
    }

    @Slow
    @Test
    void aCheckThatUnitsShareShowsNothingOfTheLaterOnes() throws IOException {
        team.on("executor/a/*", DONE).on("code-reviewer/*", rejects("b is missing"));
        run(unit("a", ""), unit("b", "needs = [\"a\"]\ncheck = \"grep -q done a.txt\""))
                .ends(1, "stuck");
        assertThat(turns(world)).contains("executor/b", "code-reviewer/b");
    }

    @Slow
    @Test
    void conflictMarkersNeverConvergeEvenThroughASuccessor() throws IOException {
        team.on("executor/*/1", DONE + "; sed -i \"s/one/$SETPOINT_UNIT/\" shared.txt");
        team.run("--max-turns", "2", "--plan", plan("plan.toml", unit("a", ""), unit("b", "")))
                .ends(1, "max-turns");
        assertThat(world.setpoint("resume", "--max-turns", "3", "--wait-on-red", "--json")
                        .exit())
                .isEqualTo(1);
        assertThat(briefs(world, "executor/stability").get(0)).contains("conflict markers");
    }

    @Slow
    @Test
    void aCheckThatSelectsNoTestYetIsMetByNewTestsAndAReview() throws IOException {
        Samples.python(world).sh(Samples.FIX_PYTHON);
        world.commit();
        team.on(
                        "executor/*",
                        DONE + "\n"
                                + writes(
                                        "tests/test_search.py",
                                        "def test_search():\n    assert open('a.txt').read() == 'done\\n'"))
                .on("code-reviewer/*", APPROVE);
        run(unit("a", "check = \"pytest -k search\"")).converges();
        assertThat(turns(world)).contains("code-reviewer/a");
    }

    @Slow
    @Test
    void aPlanOfTheUsersIsNeverReplannedAndCancelStopsEveryUnit() throws IOException {
        String requirement = "[[requirement]]\nid = \"R1\"\ntext = \"it is done\"\n";
        run(requirement, unit("a", "")).ends(1, "stuck");
        assertThat(turns(world)).containsOnly("executor/a");

        World.Running running = team.on("executor/*", "echo half > $SETPOINT_UNIT.txt; sleep 600")
                .start(GOAL, "--plan", plan("two.toml", unit("b", ""), unit("c", "")));
        World.await(
                "both are at work",
                () -> world.sh("cat " + world.state
                                + "/repositories/*/workspaces/agent-*/files/[bc].txt 2>/dev/null || true")
                        .equals("half\nhalf"));
        List<ProcessHandle> family = running.process().descendants().toList();
        world.setpoint("cancel").succeeds();
        assertThat(running.finish()
                        .ends(130, "cancelled")
                        .last()
                        .path("changed")
                        .toString())
                .contains("b.txt", "c.txt");
        CrashIT.assertGone(family);
    }

    @Test
    void noCheckSeesWhatAnEarlierOneLeft() throws IOException {
        String litter = "out/a/left.log sub/left.txt sub/empty";
        world.file(".gitignore", "*.log\n")
                .file("sub/kept.txt", "kept\n")
                .file(
                        "check.sh",
                        "for left in " + litter + "; do test ! -e $left || exit 1; done\n"
                                + "mkdir -p out/a sub/empty; touch out/a/left.log sub/left.txt\ngrep -q done $1.txt\n")
                .commit();
        team.on("executor/*", DONE);

        Result result = run(
                        unit("a", "check = \"sh check.sh a\""), unit("b", "check = \"sh check.sh b\"\nneeds = [\"a\"]"))
                .converges();

        assertThat(result.turns()).isEqualTo(2);
    }
}
