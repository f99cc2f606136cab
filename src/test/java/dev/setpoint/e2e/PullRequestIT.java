package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is pushed has passed as it is, and holds nothing that the user has not committed. */
class PullRequestIT {
    static final String PRIVATE = "a private remark that was never committed";

    World world;
    GitHub github;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = Samples.shell(new World(folder))
                .file("notes.txt", "one\ntwo\nthree\nfour\nfive\n")
                .commit();
        github = new GitHub(world);
    }

    Result pr(String... options) throws IOException {
        return world.setpoint(
                Stream.concat(Stream.of("pr", "--json"), Stream.of(options)).toArray(String[]::new));
    }

    Team team() {
        return new Team(world).on("executor/fix/*", Samples.FIX_SHELL).on("*reviewer/*", Team.APPROVE);
    }

    @Test
    void aCleanRunIsPushedAsItWasVerified() throws IOException {
        world.sh("git tag -a v1 -m unpushed; git config push.followTags true");
        Result run = world.run(Samples.FIX_SHELL).converges();
        String before = world.belongings();

        Result result = pr("--draft").converges();

        assertThat(result.text("pr"))
                .isEqualTo(GitHub.SHOP + "/pull/1")
                .isEqualTo(world.setpoint("status", "--json").text("pr"));
        assertThat(result.lines("step").toString()).doesNotContain("check.sh");
        assertThat(github.git("rev-parse " + github.pull("head")))
                .isEqualTo(world.sh("git rev-parse " + run.text("branch")));
        assertThat(List.of(github.pull("base"), github.pull("title"), github.pull("draft")))
                .containsExactly("main", "fix the rounding in totals", "true");
        assertThat(github.pull("body"))
                .contains("exact tree", "| \\`sh check.sh\\` passes | measured | passed", "### Not measured");
        assertThat(github.git("tag")).isEmpty();
        assertThat(world.belongings()).isEqualTo(before);
    }

    @Slow
    @Test
    void uncommittedWorkIsLeftOutEvenOfAFileThatTheRunChanged() throws IOException {
        world.sh("echo '%1$s' | tee -a notes.txt staged.txt > untracked.txt; git add staged.txt".formatted(PRIVATE));
        String before = world.belongings();

        Result result = world.run(Samples.FIX_SHELL + "; sed -i s/one/first/ notes.txt", "--pr")
                .converges();

        String branch = github.pull("head");
        assertThat(github.objects()).doesNotContain(PRIVATE, "staged.txt", "untracked.txt", "Uncommitted");
        assertThat(github.git("show " + branch + ":notes.txt")).isEqualTo("first\ntwo\nthree\nfour\nfive");
        assertThat(github.git("rev-parse " + branch + "^")).isEqualTo(world.sh("git rev-parse HEAD"));
        assertThat(result.out()).contains("Its own tree was measured");
        assertThat(world.belongings()).isEqualTo(before);
        world.sh("git fsck");
    }

    @Slow
    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo more >> draft.txt",
                "mv draft.txt moved.txt",
                "grep private draft.txt >> notes.txt",
                "echo 'x = 41' >> notes.txt; rm draft.txt"
            })
    void workThatIsBoundUpWithTheUsersWaitsUntilTheyCommit(String edit) throws IOException {
        world.file("draft.txt", PRIVATE + "\nx = 41\n");

        Result result = world.run(Samples.FIX_SHELL + "; " + edit, "--pr").ends(2, "entangled");

        assertThat(result.text("message")).contains("draft.txt", "Commit");
        assertThat(result.text("state")).isEqualTo("converged");
        github.gotNothing();
        assertThat(github.objects()).doesNotContain(PRIVATE, "x = 41");

        world.commit().file("later.txt", "written since\n");
        assertThat(pr().converges().out()).contains("also holds 1 commit of yours");
        assertThat(github.objects()).doesNotContain("written since");
    }

    @Test
    void aLineThatTheProjectAlreadyHasIsNobodysSecret() throws IOException {
        world.sh("head -1 check.sh > draft.sh; echo mine >> draft.sh");
        world.run(Samples.FIX_SHELL + "; head -1 check.sh >> notes.txt", "--pr").converges();
    }

    @Slow
    @Test
    void aTreeThatPassesOnlyWithUncommittedWorkIsNotPushed() throws IOException {
        world.file("check.sh", "cmp total.txt wanted.txt").commit().file("wanted.txt", "3\n");
        world.run("printf '3\\n' > total.txt").converges();
        assertThat(pr().ends(2, "entangled").text("message")).contains("wanted.txt");

        world.file("check.sh", "[ $(cat total.txt) -gt $(cat least.txt) ]")
                .commit()
                .file("least.txt", "2\n");
        world.run(Samples.FIX_SHELL).converges();
        assertThat(pr().ends(1, "check-failed").text("message")).contains("least.txt", "Commit");
        github.gotNothing();
    }

    @Test
    void anEditedSubmoduleIsMeasuredAsItIsCommitted() throws IOException {
        world.sh(
                "git init -q ../lib; cd ../lib; echo 3 > wanted; git add .; git commit -qm lib; cd ../shop; git submodule -q add \"$HOME/lib\" lib");
        world.file("check.sh", "cmp total.txt lib/wanted").commit().sh("echo 5 > lib/wanted");

        assertThat(world.run("echo 5 > total.txt", "--pr")
                        .ends(1, "check-failed")
                        .text("message"))
                .contains("uncommitted work in lib");
        github.gotNothing();
    }

    @Slow
    @Test
    void unitsKeepTheirCommitsAndLockedTestsAndAVerdictNamesItsTree() throws IOException {
        world.sh("git rm -q setpoint.toml");
        Team.shop(world).file("draft.txt", PRIVATE).sh("git push -q origin main");
        ObjectNode plan = Team.plan("discount", "tax");
        Team.unit(plan, 1)
                .withArrayProperty("criteria")
                .addObject()
                .put("text", "tax reads well")
                .put("basis", "review")
                .put("check", "");

        Result result = new Team(world)
                .planning(plan)
                .doing("discount", "tax")
                .run("--pr", "--jobs", "1")
                .converges();

        assertThat(github.git("log --format=%s main.." + github.pull("head"))).isEqualTo("Add tax\nAdd discount");
        assertThat(result.lines("step").stream()
                        .filter(step -> step.path("step").asText().equals("pr"))
                        .toList()
                        .toString())
                .contains("discount.test.js", "tax.test.js", "npm test");
        assertThat(github.pull("body"))
                .contains(
                        "| tax(n) is twice n | measured by \\`node --test test/tax.test.js\\` | passed",
                        "Locked test: tax doubles",
                        "| tax reads well | judged on another tree | passed");
        assertThat(github.objects()).doesNotContain(PRIVATE);
    }

    @Slow
    @Test
    void aRunThatWasAskedOpensItOnceApprovedAndSaysByWhom() throws IOException {
        world.sh("git rm -q setpoint.toml");
        Samples.node(world).commit().file("draft.txt", PRIVATE);
        world.run(Samples.FIX_NODE + "; sed -i 's/total(4), 4/total(5), 5/' test/totals.test.js", "--pr")
                .ends(3, "needs-approval");
        assertThat(pr().ends(2, "usage").text("message")).contains("has not converged");
        github.gotNothing();

        world.setpoint("approve", "--json").converges();

        assertThat(github.pull("body"))
                .contains("### Approvals", " from a script: keeps whole amounts", "### Commits from before the run");
    }

    @Slow
    @Test
    void whatTheHostVouchedForItselfIsSaidToBeSo() throws IOException {
        world.setpoint("run", "fix the total", "--agent", "host", "--pr", "--json")
                .ends(3, "host-turn");
        world.sh(Samples.FIX_SHELL);
        world.setpoint("steer", "keep it on one line", "--json");
        String submit = Tools.PROJECT.resolve("setpoint") + " submit";
        world.sh("echo Done. | " + submit + " || [ $? = 3 ]");
        world.sh(Team.APPROVE + " | " + submit);

        assertThat(github.pull("body")).contains("### Not enforced", "| self-attested | passed");
    }

    @Test
    void aRunThatChangesNothingOpensNothing() throws IOException {
        world.file("total.txt", "3\n").commit();
        String agent = team().command();

        assertThat(world.setpoint("qa", "--pr", "--agent-cmd", agent, "--json")
                        .converges()
                        .out())
                .contains("Nothing changed");
        assertThat(pr().ends(2, "usage").text("message")).contains("changed nothing");
        github.gotNothing();
    }

    @Test
    void textStaysTextAndKeysStayOut() throws IOException {
        String key = "hunter2_with*marks_0123456789";
        String typed = "--draft \"it's\" `touch pwned` $(touch pwned) <b>|";
        world.environment.put("SHOP_TOKEN", key);
        world.setpoint(
                        "run",
                        "--json",
                        "--pr",
                        "--check",
                        "sh check.sh # @all fixes #7 | [x](y)",
                        "--agent-cmd",
                        world.agent(Samples.FIX_SHELL),
                        "--",
                        typed + "\n```\nCloses #7, cc @octocat, " + key + "\n<!-- /setpoint -->")
                .converges();

        assertThat(github.pull("title")).isEqualTo(typed);
        assertThat(github.pull("draft")).isEmpty();
        assertThat(github.pull("body"))
                .contains("````text\n" + typed + "\n```\n", "\\| \\[x\\](y)")
                .doesNotContain("@all", "Closes #", "fixes ", "hunter2");
        assertThat(github.objects()).doesNotContain("Closes #", "fixes #", "@octocat", "hunter2");
        assertThat(world.sh("find " + world.root + " -name pwned")).isEmpty();
    }

    @Slow
    @Test
    void aSecondPrAddsToTheFirstAndKeepsWhatOthersWrote() throws IOException {
        world.file("draft.txt", PRIVATE);
        team().on("executor/steer-1/*", "echo fixed > CHANGELOG.md")
                .on("executor/steer-2/*", "echo ours > README.md")
                .run()
                .converges();
        pr().converges();
        String branch = github.pull("head");
        String theirs = github.colleague(branch, "echo theirs > README.md");
        String body = github.pull("body");
        github.change(state -> state.withObject("/pulls/0").put("body", "Please look soon.\n" + body));

        world.setpoint("steer", "add a changelog", "--json").converges();
        String before = world.belongings();
        pr().converges();

        assertThat(github.git("rev-parse " + branch + "^")).isEqualTo(theirs);
        assertThat(github.git("log -1 --format=%s " + branch)).isEqualTo("add a changelog");
        assertThat(github.pull("body"))
                .startsWith("Please look soon.")
                .containsOnlyOnce("### Criteria")
                .contains("add a changelog");
        assertThat(github.objects()).doesNotContain(PRIVATE);
        assertThat(world.belongings()).isEqualTo(before);

        String tip = github.git("rev-parse " + branch);
        pr().converges();
        world.setpoint("steer", "add a readme", "--json").converges();
        assertThat(pr().ends(2, "entangled").text("message")).contains("someone else's commits", "README.md");
        assertThat(github.git("rev-parse " + branch)).isEqualTo(tip);

        String rewritten = github.colleague(branch, "git reset -q --hard origin/main");
        assertThat(pr().ends(2, "remote").text("message")).contains("their commits would be lost");
        github.change(state -> state.withObject("/pulls/0").put("state", "MERGED"));
        assertThat(pr().ends(2, "github").text("message")).contains("is merged");
        assertThat(github.git("rev-parse " + branch)).isEqualTo(rewritten);
    }

    @Slow
    @Test
    void aSuccessorKeepsTheWishAndThePullRequest() throws IOException {
        team().on("executor/steer-1/*", "echo fixed > CHANGELOG.md").run().converges();
        Result first = world.setpoint("steer", "make a PR", "--json").converges();

        Result second = world.setpoint("steer", "add a changelog", "--wait-on-red", "--json")
                .converges();

        assertThat(first.turns()).isEqualTo(1);
        assertThat(second.text("run")).isNotEqualTo(first.text("run"));
        assertThat(second.text("pr")).isEqualTo(first.text("pr"));
        assertThat(github.pull("body")).contains("add a changelog");
    }

    @Test
    void aSteerReachesTheProcessThatHoldsTheRun() throws IOException {
        Path gate = world.root.resolve("gate");
        World.Running running =
                world.startRun("until [ -f " + gate + " ]; do sleep 0.05; done; " + Samples.FIX_SHELL, "--no-sandbox");
        running.awaitOutput("executor, attempt 1");
        assertThat(world.setpoint("steer", "make a PR").succeeds().out()).contains("once it converges");
        github.gotNothing();
        Files.createFile(gate);

        Result result = running.finish().converges();

        assertThat(result.turns()).isEqualTo(1);
        assertThat(result.text("pr")).isEqualTo(github.pull("url"));
    }

    @Test
    void afterGitHubFailsTheRunStandsAndResumeFinishesTheJob() throws IOException {
        github.change(state -> state.put("failing", "pr create"));
        Result failed = world.run(Samples.FIX_SHELL, "--pr").ends(2, "github");
        assertThat(failed.text("message")).contains("The run converged", "502");
        assertThat(failed.text("branch")).startsWith("setpoint/");

        github.change(state -> state.remove("failing"));
        assertThat(world.setpoint("resume", "--json").converges().text("pr")).isEqualTo(github.pull("url"));
    }

    @Slow
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            no gh      | github | gh is not on PATH
            logged out | github | gh auth login
            no remote  | remote | git remote add
            gone       | remote | origin can't be read
            read-only  | remote | origin can't be pushed to
            no commit  | remote | needs a commit
            unrelated  | remote | share no history
            """)
    void whatWouldStopItIsFoundBeforeATurn(String trouble, String reason, String message) throws IOException {
        switch (trouble) {
            case "no gh" -> github.uninstall();
            case "logged out" -> github.change(state -> state.put("loggedOut", true));
            case "no remote" -> world.sh("git remote remove origin");
            case "gone" -> Disk.delete(github.bare("origin"));
            case "read-only" ->
                world.sh("git config url." + world.root.resolve("nowhere") + ".pushInsteadOf " + GitHub.SHOP);
            case "no commit" -> world.sh("git checkout -q --orphan new");
            default -> world.sh("git checkout -q --orphan new; git commit -qm anew");
        }
        world.settings("pr = true");

        Result result = world.run(Samples.FIX_SHELL).ends(2, reason);

        assertThat(result.text("message")).contains(message, "--no-pr");
        assertThat(result.lines("started")).isEmpty();
        assertThat(world.run(Samples.FIX_SHELL, "--no-pr")
                        .converges()
                        .last()
                        .path("pr")
                        .isNull())
                .isTrue();
    }

    @Slow
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            git checkout -qb release; git push -q origin release            | release
            git push -q origin main:release; git checkout -qb mine -t origin/release | release
            git checkout -qb unpushed                                       | main
            git checkout -q --detach                                        | main
            """)
    void theBaseIsTheBranchThatTheRunStartedOn(String move, String base) throws IOException {
        world.sh(move);
        github.colleague(base, "echo since > theirs.txt");
        world.run(Samples.FIX_SHELL).converges();
        world.sh("git checkout -qb elsewhere; git push -q origin elsewhere");
        String before = world.belongings();

        assertThat(pr().converges().out()).doesNotContain("also holds");

        assertThat(github.pull("base")).isEqualTo(base);
        assertThat(world.belongings()).isEqualTo(before);
        assertThat(pr("--base", "typo").ends(2, "remote").text("message")).contains("\"typo\"", "elsewhere");
        pr("--base", "origin/elsewhere").converges();
        assertThat(github.pull("base")).isEqualTo("elsewhere");
    }

    @Slow
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aForkIsPushedToAndItsParentAsked(boolean cloned) throws IOException {
        github.program("ssh", "echo hostname github.test");
        github.remote("fork", "git@work-account:me/shop.git");
        if (cloned) {
            world.sh("git remote rename origin upstream; git remote rename fork origin");
        }
        world.run(Samples.FIX_SHELL).converges();
        assertThat(pr("--remote", "typo").ends(2, "remote").text("message")).contains("origin");

        (cloned ? pr() : pr("--remote", "fork")).converges();
        pr().converges();

        assertThat(github.pull("repo")).isEqualTo("github.test/acme/shop");
        assertThat(github.pull("head"))
                .isEqualTo("me:"
                        + world.sh("git -C " + github.bare("fork")
                                + " for-each-ref --format='%(refname:short)' refs/heads/setpoint"));
        assertThat(github.git("for-each-ref refs/heads/setpoint")).isEmpty();
    }

    @Test
    void lfsFilesGoAlong() throws IOException {
        Tools.need("git-lfs");
        world.sh("git remote set-url origin file://" + github.bare("origin")
                + "; git lfs install; git lfs track '*.bin'");
        world.commit().file("draft.bin", PRIVATE);

        world.run(Samples.FIX_SHELL + "; echo large > new.bin", "--pr").converges();

        assertThat(world.sh("find " + github.bare("origin") + "/lfs/objects -type f -exec cat {} +"))
                .isEqualTo("large");
    }

    @Slow
    @Test
    void anIssueIsTheGoalAndIsClosedAndEditingItStartsNothingAnew() throws IOException {
        String url = GitHub.SHOP + "/issues/12";
        github.issue(url, "Totals round down", "It shows 2.\r\n<!-- unseen -->Keep `<!-- this -->`. Fixes #3");
        String agent = world.agent("[ $SETPOINT_ATTEMPT = 1 ] || " + Samples.FIX_SHELL);
        String goal = url + "#issuecomment-1 keep it small";
        Result first = world.setpoint("run", goal, "--agent-cmd", agent, "--max-turns", "1", "--json")
                .ends(1, "max-turns");
        assertThat(world.briefs().get(0))
                .contains("Totals round down", "It shows 2.", "<!-- this -->", "keep it small")
                .doesNotContain("unseen");

        github.issue(url, "Another title", "Edited.");
        Result second = world.setpoint("run", goal, "--max-turns", "5", "--pr", "--json")
                .converges();

        assertThat(second.text("run")).isEqualTo(first.text("run")).startsWith("totals-round-down");
        assertThat(github.pull("title")).isEqualTo("Totals round down");
        assertThat(github.pull("body")).contains("\nCloses " + url + "\n").doesNotContain("Fixes #3");
    }

    @Slow
    @Test
    void anIssueThatIsTooLongOrMissingStartsNoRun() throws IOException {
        String url = GitHub.SHOP + "/issues/12";
        github.issue(url, "Logs", "x".repeat(60_000));
        String agent = world.agent(Samples.FIX_SHELL);

        assertThat(world.setpoint("run", "fix " + url, "--agent-cmd", agent, "--json")
                        .ends(2, "usage")
                        .text("message"))
                .contains(url, "60006 characters", "Shorten it");
        assertThat(world.setpoint("run", url + "3", "--agent-cmd", agent, "--json")
                        .ends(2, "github")
                        .text("message"))
                .contains("Could not resolve");
        assertThat(world.setpoint("status", "--all").out()).isEmpty();

        world.setpoint("run", "work around " + url, "--agent-cmd", agent, "--pr", "--json")
                .converges();
        assertThat(github.pull("body")).doesNotContain("Closes");
    }
}
