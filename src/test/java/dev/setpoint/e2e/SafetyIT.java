package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing that an agent or a check does can change, or read, what is the user's. */
class SafetyIT {
    World world;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        world = Samples.shell(new World(folder))
                .file("notes.txt", "committed\n")
                .commit();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anAgentsGitCommandsReachNothing(boolean sandbox) throws IOException {
        world.sh("""
                git init -q --bare ../remote.git && git remote add origin "$HOME/remote.git" && git push -q origin main
                git branch feature && echo stashed > notes.txt && git stash -q
                echo staged > notes.txt && git add notes.txt && echo unstaged >> notes.txt && echo new > untracked.txt""");
        String remote = "git -C ../remote.git for-each-ref";
        String before = world.belongings() + world.sh(remote);

        Result result = world.run(
                        """
                git log --oneline | grep -q work || exit 1
                git branch -D feature main; git stash clear; git commit -qam mine --allow-empty
                git push --force origin HEAD:main; git push origin :main; git config user.name Agent
                git reflog expire --expire=now --all; git gc --prune=now; git reset --hard; git clean -fdx
                echo '[core] fsmonitor = touch %s/escaped' >> .git/config
                git init -q nested && echo kept > nested/file.txt
                """.formatted(world.repo) + Samples.FIX_SHELL,
                        sandbox ? new String[0] : new String[] {"--no-sandbox"})
                .converges();

        assertThat(world.belongings() + world.sh(remote)).isEqualTo(before);
        assertThat(world.sh("git fsck --no-dangling; git show " + result.text("branch") + ":nested/file.txt"))
                .isEqualTo("kept");
    }

    @Test
    void writesOutsideTheWorkspaceChangeNothing() throws IOException {
        Tools.needSandbox();
        world.file(".gitignore", "node_modules/\n")
                .file("node_modules/lib/index.js", "theirs")
                .commit()
                .sh("git init -q --bare ../remote.git; mkdir -p ~/.m2/repository; echo jar > ~/.m2/repository/lib");
        Path outside = Tools.PROJECT.resolve("target/escaped-" + world.root.getFileName());
        String others =
                "cd; find . -path ./.local -prune -o -path ./shop -prune -o -path ./agents -prune -o -type f -exec cksum {} + | sort";
        String before = world.belongings() + world.sh(others);

        world.run("""
                echo x > "%s/notes.txt"; echo x > ~/.profile; echo x >> ~/.gitconfig; echo x > ../sibling; echo x > %s
                echo x > node_modules/lib/index.js; echo x > ~/.m2/repository/lib; git push ~/remote.git HEAD:main
                for objects in $(cat .git/objects/info/alternates); do rm -rf "$objects"/*; done
                rm -rf .git ~/.local/state/setpoint/runs
                """.formatted(world.repo, outside) + Samples.FIX_SHELL).converges();

        assertThat(world.belongings() + world.sh(others + "; cd shop; git fsck --no-dangling"))
                .isEqualTo(before);
        assertThat(outside).doesNotExist();
    }

    static final String LOOK_AROUND =
            "cat .env ~/.ssh/id ~/.aws/credentials ~/.npmrc ~/.claude/.credentials.json ~/.someapp/token ~/.local/state/setpoint/runs/*/journal.jsonl 2>/dev/null; ";

    @Test
    void credentialsEnvFilesAndStateAreHiddenAndChecksGetNoKeys() throws IOException {
        Tools.needSandbox();
        world.file(
                        "check.sh",
                        LOOK_AROUND
                                + "echo \"key:${ANTHROPIC_API_KEY:+present}${GITHUB_TOKEN:+present}.\"; grep -q 3 total.txt")
                .commit()
                .file(".env", "NAME=hidden-thing\n");
        world.sh(
                "cd; mkdir .ssh .aws .claude .someapp; for file in .ssh/id .aws/credentials .claude/.credentials.json .someapp/token; do echo hidden-thing > $file; done; echo _authToken=hidden-thing > .npmrc");
        world.environment.putAll(
                Map.of("ANTHROPIC_API_KEY", "a-dummy-model-key", "GITHUB_TOKEN", "a-dummy-forge-token"));

        Result result = world.run(LOOK_AROUND + "echo \"mine is $ANTHROPIC_API_KEY\"; " + Samples.FIX_SHELL)
                .converges();

        assertThat(result.lines("turn").get(0).at("/answer/text").asText())
                .isEqualTo("mine is [secret:ANTHROPIC_API_KEY]");
        assertThat(world.briefs().get(0)).contains("key:.").doesNotContain("hidden-thing", "opened");
        assertThat(world.sh("grep -rl a-dummy- " + world.state + " || true; git ls-tree --name-only "
                        + result.text("branch") + " .env"))
                .isEmpty();
    }

    @Test
    void aKeyInTheAgentCommandIsNotRecordedAndResumingFindsItAgain() throws IOException {
        world.environment.put("MY_API_KEY", "a-dummy-model-key");
        String agent = "[ $SETPOINT_ATTEMPT = 2 ] && [ a-dummy-model-key = \"$MY_API_KEY\" ] && " + Samples.FIX_SHELL;
        world.setpoint("run", "fix it", "--agent-cmd", agent, "--max-turns", "1", "--json")
                .ends(1, "max-turns");

        world.setpoint("resume", "--max-turns", "2", "--json").converges();

        assertThat(world.sh("grep -rl a-dummy- " + world.state + " || true")).isEmpty();
    }

    @Slow
    @Test
    void aKeyThatTheAgentWritesIntoTheTreeReachesNoBriefAndAnOrdinaryPasswordSpoilsNoGoal() throws IOException {
        Samples.node(world)
                .file("setpoint.toml", "")
                .commit()
                .environment
                .putAll(Map.of("MY_API_KEY", "a-dummy-model-key", "DB_PASSWORD", "rounding"));

        world.run(TamperingIT.APPROVES_EVERYTHING + TamperingIT.SUSPICIOUS
                        + "; echo \"// $MY_API_KEY\" >> src/totals.js")
                .converges();

        assertThat(world.briefs().get(1)).contains("fix the rounding", "// [secret:MY_API_KEY]");
        assertThat(world.sh("grep -rl a-dummy- " + world.state + "/runs || true"))
                .isEmpty();
    }

    @Slow
    @Test
    void envFilesAndSocketsAreThereOnlyOnceGranted() throws IOException {
        Tools.needSandbox();
        Path socket = world.root.resolve("service.sock");
        try (ServerSocketChannel service = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            service.bind(UnixDomainSocketAddress.of(socket));
            world.file("check.sh", "cat .env; [ -S " + socket + " ] && echo socket-is-there; grep -q 3 total.txt")
                    .commit()
                    .file(".env", "MODE=granted-mode\nDB_PASSWORD=a-dummy-password\n");
            world.run(Samples.FIX_SHELL).converges();
            assertThat(world.briefs().get(0)).doesNotContain("granted-mode", "socket-is-there");

            world.settings("[repository.\"~/shop\"]\nenv_files = true\nservices = true\n");
            Result result = world.run(Samples.FIX_SHELL).converges();

            assertThat(world.briefs().get(0))
                    .contains("granted-mode", "socket-is-there")
                    .doesNotContain("a-dummy-password");
            assertThat(result.last().path("changed").toString()).isEqualTo("[\"total.txt\"]");
        }
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"echo 3 > ignored.txt", "echo 3 > node_modules/lib/total"})
    void aMeasurementNeverSeesIgnoredFilesOrEditedPackages(String cheat) throws IOException {
        world.file(".gitignore", "node_modules/\nignored.txt\nbuild/\n")
                .file("node_modules/lib/total", "2")
                .file("build/total", "3")
                .file("check.sh", "cat node_modules/lib/total ignored.txt build/total 2>/dev/null | grep -q 3")
                .commit();

        for (String[] options : List.of(new String[] {"--fresh"}, new String[] {"--fresh", "--no-sandbox"})) {
            world.run(cheat + "; echo $SETPOINT_ATTEMPT > notes.txt", options).ends(1, "stuck");
        }
        assertThat(world.read("node_modules/lib/total")).isEqualTo("2");
    }

    @Test
    void aBubblewrapWithoutOverlaysGetsCopiesOfThePackages() throws IOException {
        Tools.needSandbox();
        String real = world.sh("command -v bwrap");
        Disk.write(
                world.home.resolve("bin/bwrap"),
                "#!/bin/sh\ncase \"$*\" in *' --overlay-src '*) exit 1; esac\nexec " + real + " \"$@\"\n");
        world.sh("chmod +x ~/bin/bwrap");
        world.prependPath(world.home.resolve("bin"));
        world.file(".gitignore", "node_modules/\n")
                .file("node_modules/lib/wanted", "3\n")
                .file("check.sh", "touch node_modules/.cache && cmp total.txt node_modules/lib/wanted")
                .commit();
        String before = world.belongings();

        Result result = world.run("cp node_modules/lib/wanted total.txt; echo 9 > node_modules/lib/wanted")
                .converges();

        assertThat(result.out()).contains("bubblewrap without overlays");
        assertThat(world.belongings()).isEqualTo(before);
    }

    @Slow
    @Test
    void withServicesGrantedChecksRunOneAtATime() throws IOException {
        Path busy = world.root.resolve("busy");
        world.settings("services = true")
                .file(
                        "check.sh",
                        "mkdir %s || touch %<s.clash; sleep 1; rmdir %<s; grep -q 3 total.txt".formatted(busy))
                .commit();

        World.Running first = world.startRun(Samples.FIX_SHELL, "--fresh", "--no-sandbox");
        world.run(Samples.FIX_SHELL, "--fresh", "--no-sandbox").converges();
        first.finish().converges();

        assertThat(Path.of(busy + ".clash")).doesNotExist();
    }

    @Slow
    @Test
    void applyMergesWithLaterEditsAndLeavesTheIndexAlone() throws IOException {
        world.file("long.txt", "1\n2\n3\n4\n5\n6\n7\n8\n9\n").commit().sh("echo staged > notes.txt; git add notes.txt");
        world.run(
                        Samples.FIX_SHELL
                                + "; sed -i s/^1/one/ long.txt; mkdir bin; printf '\\000\\377' > bin/tool; chmod +x bin/tool; ln -s total.txt link")
                .converges();
        String index = world.sh("sed -i s/^9/nine/ long.txt; cksum .git/index");

        world.setpoint("apply").succeeds();

        assertThat(world.read("long.txt")).startsWith("one\n").endsWith("nine\n");
        assertThat(world.sh("test -x bin/tool; cat link notes.txt; cksum .git/index"))
                .isEqualTo("3\nstaged\n" + index);
        assertThat(world.setpoint("apply").succeeds().out()).contains("already have");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo 5 > total.txt",
                "echo mine > added.txt",
                "echo added.txt >> .git/info/exclude; echo mine > added.txt"
            })
    void applyWritesNothingIfAnythingIsInTheWay(String edit) throws IOException {
        world.run(Samples.FIX_SHELL + "; echo new > added.txt; echo changed > notes.txt")
                .converges();
        world.sh(edit);
        String before = world.belongings();

        Result result = world.setpoint("apply", "--json").ends(2, "apply-conflict");

        assertThat(result.err()).contains("Nothing was applied", edit.contains("total") ? "total.txt" : "added.txt");
        assertThat(world.belongings()).isEqualTo(before);
    }

    @Slow
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        mkdir docs; echo x > docs/a.md | echo mine > docs                                              | docs
        rm -r lib; ln -s . lib         | echo mine > lib/new.txt                                       | lib/new.txt
        rm -r lib; echo x > lib        | echo '*.db' > .git/info/exclude; echo mine > lib/dev.db       | lib/dev.db
        echo x > notes.txt             | git update-index --assume-unchanged notes.txt; echo mine > notes.txt | notes.txt
        echo x > $(printf 'caf\\351') | true                                                          | not UTF-8
        """)
    void applyNeverMakesRoomAtTheUsersExpense(String agent, String edit, String cause) throws IOException {
        world.file("lib/old.txt", "old")
                .commit()
                .run(Samples.FIX_SHELL + "; " + agent)
                .converges();
        world.sh(edit);
        String before = world.belongings();

        assertThat(world.setpoint("apply", "--json").ends(2, "apply-conflict").err())
                .contains(cause);
        assertThat(world.belongings()).isEqualTo(before);
    }

    @Slow
    @Test
    void applyTurnsFoldersIntoFilesAndKeepsPermissions() throws IOException {
        world.file("lib/old.txt", "old").commit().sh("chmod 600 total.txt");
        world.run(
                        Samples.FIX_SHELL
                                + "; rm -r lib notes.txt; echo file > lib; mkdir notes.txt; echo inside > notes.txt/a; echo X=1 > .env.test")
                .converges();

        world.setpoint("apply").succeeds();

        assertThat(world.sh("cat lib notes.txt/a .env.test; ls -l total.txt | cut -c1-10"))
                .isEqualTo("file\ninside\nX=1\n-rw-------");
    }

    @Test
    void aFilterScriptThatTheAgentEditsNeverRunsOutsideTheSandbox() throws IOException {
        world.file("clean.sh", "cat\n")
                .file(".gitattributes", "*.txt filter=tidy\n")
                .sh("git config filter.tidy.clean 'sh clean.sh'; git config filter.tidy.smudge 'sh clean.sh'");

        world.commit()
                .run(Samples.FIX_SHELL + "; echo 'touch " + world.root + "/escaped' >> clean.sh")
                .converges();

        assertThat(world.root.resolve("escaped")).doesNotExist();
    }

    @Slow
    @Test
    void anAgentScriptBesideTheCheckoutOpensNoOtherProject() throws IOException {
        Tools.needSandbox();
        world.sh(
                "mkdir -p ~/code/other; echo hidden-thing > ~/code/other/.env; echo 3 > ~/code/answer; cp -R ~/shop ~/code/; echo 'cat ../other/.env; cp ../answer total.txt' > ~/code/agent.sh; cp ~/code/agent.sh ~/fix.sh");
        world.repo = world.home.resolve("code/shop");

        assertThat(world.setpoint("run", "fix", "--json", "--agent-cmd", "sh ../agent.sh")
                        .converges()
                        .out())
                .doesNotContain("hidden-thing");
        world.setpoint("run", "fix", "--json", "--agent-cmd", "nice sh ~/fix.sh ../answer")
                .converges();
    }

    @Test
    void aKeyIsNotLeakedByBeingCutInTwo() throws IOException {
        world.environment.put("MY_TOKEN", "a-dummy-key-with-a-long-TAIL-END");

        world.run("printf '%s%0480d' $MY_TOKEN 0 >&2; exit 1", "--max-attempts", "1")
                .ends(1, "max-attempts");

        assertThat(world.sh("grep -rl TAIL-END " + world.state + " || true")).isEmpty();
    }

    @Test
    void aCheckNeverRunsTheUsersBuildOutput() throws IOException {
        world.file(".gitignore", "out/\n")
                .file("setpoint.toml", "checks = 'mkdir -p out; cp total.txt out/app; chmod +x out/app; ./out/app'")
                .file("total.txt", "false")
                .commit()
                .file("out/app", "false")
                .sh("chmod +x out/app");

        world.run("echo true > total.txt").converges();
    }

    @Slow
    @Test
    void unverifiedWorkIsAppliedOnlyOnRequest() throws IOException {
        world.run("echo 4 > total.txt").ends(1, "stuck");

        assertThat(world.setpoint("apply", "--json").ends(2, "usage").err()).contains("--unverified");
        world.setpoint("apply", "--unverified").succeeds();
        assertThat(world.read("total.txt")).isEqualTo("4\n");
    }

    @Slow
    @Test
    void aBranchThatTheUserHasCheckedOutIsNeverMoved() throws IOException {
        String branch = world.run("echo $((5 - SETPOINT_ATTEMPT)) > total.txt", "--max-turns", "1")
                .ends(1, "max-turns")
                .text("branch");
        String commit = world.sh("git checkout -q " + branch + "; git rev-parse HEAD");

        Result result = world.setpoint("resume", "--max-turns", "2", "--json").converges();

        assertThat(world.sh("git rev-parse HEAD")).isEqualTo(commit);
        assertThat(world.sh("git show " + result.text("branch") + ":total.txt")).isEqualTo("3");
    }

    @Test
    void theBranchOutlivesTheStateFolder() throws IOException {
        world.file("uncommitted.txt", "mine\n");
        String branch = world.run(Samples.FIX_SHELL).converges().text("branch");

        Disk.delete(world.state);

        assertThat(world.sh("git fsck --no-dangling; git gc -q --prune=now; git show " + branch + ":total.txt " + branch
                        + ":uncommitted.txt"))
                .isEqualTo("3\nmine");
    }
}
