package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Repositories as people have them. In each, a run converges and leaves everything of the user's as it was. */
class RepositoriesIT {
    @TempDir
    Path folder;

    Result convergesUntouched(World world, String fix, String... options) throws IOException {
        String before = world.belongings();
        Result result = world.run(fix, options).converges();
        assertThat(world.belongings()).isEqualTo(before);
        assertThat(world.sh("git diff --name-only " + result.text("branch") + "^ " + result.text("branch"))
                        .lines())
                .containsExactlyElementsOf(result.last()
                        .path("changed")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList());
        return result;
    }

    @Slow
    @ParameterizedTest
    @ValueSource(
            strings = {
                "git branch -m master",
                "git checkout -q --detach",
                "git config --global --remove-section user",
                "git config commit.gpgsign true; git config gpg.program /bin/false",
                "for hook in pre-commit commit-msg post-checkout post-index-change reference-transaction; do printf '#!/bin/sh\\ntouch hooked; exit 1' > .git/hooks/$hook; chmod +x .git/hooks/$hook; done",
                "git branch setpoint",
                "git config core.splitIndex true; git update-index --split-index",
                "git config core.autocrlf input; printf 'a\\r\\n' > dos.txt",
                "mkdir far; echo x > far/away; git add far; git commit -qm far; git sparse-checkout set near",
                "rm -rf .git; git init -q",
                "rm -rf .git; git init -q --object-format=sha256; git add .; git commit -qm work",
                "git checkout -qb other; echo a > both; git add both; git commit -qm a; git checkout -q main; echo b > both; git add both; git commit -qm b; git merge other || true"
            })
    void habits(String habit) throws IOException {
        World world = Samples.shell(new World(folder)).commit();
        world.sh(habit);

        Result result = convergesUntouched(world, Samples.FIX_SHELL);

        assertThat(result.last().path("changed").toString()).isEqualTo("[\"total.txt\"]");
        world.setpoint("apply").succeeds();
        assertThat(world.read("total.txt")).isEqualTo("3\n");
    }

    @Test
    void uncommittedAndStagedWorkIsTheStartAndIsKeptApartOnTheBranch() throws IOException {
        World world = Samples.shell(new World(folder))
                .file("a.txt", "old")
                .file("gone.txt", "x")
                .commit();
        world.sh("echo staged > a.txt; git add a.txt; echo unstaged >> a.txt; echo new > b.txt; rm gone.txt");

        Result result = convergesUntouched(
                world, "grep -q unstaged a.txt && [ -f b.txt ] && [ ! -f gone.txt ] && " + Samples.FIX_SHELL);

        assertThat(world.sh("git log --format=%s " + result.text("branch")))
                .isEqualTo("fix the rounding in totals\nUncommitted work at the start of the run\nwork");
        assertThat(world.setpoint("diff").out()).contains("+3").doesNotContain("a.txt");
    }

    @Slow
    @ParameterizedTest
    @ValueSource(
            strings = {
                "git worktree add -q ../other",
                "git clone -q --depth 1 \"file://$PWD\" ../other",
                "git clone -q --shared . ../other"
            })
    void aLinkedWorktreeAShallowCloneAndASharedOne(String make) throws IOException {
        World world = Samples.shell(new World(folder))
                .commit()
                .file("second.txt", "x")
                .commit();
        world.sh(make);
        world.repo = world.home.resolve("other");

        convergesUntouched(world, "git log > /dev/null && git status > /dev/null && " + Samples.FIX_SHELL);
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"--fresh", "--no-sandbox"})
    void submodules(String option) throws IOException {
        World world = Samples.shell(new World(folder));
        world.sh(
                "git init -q ../lib; cd ../lib; echo 3 > wanted; git add .; git commit -qm lib; cd ../shop; git submodule -q add ../lib vendor/lib; git submodule -q add ../lib unused");
        world.file("check.sh", "cmp total.txt vendor/lib/wanted")
                .commit()
                .sh("git submodule -q deinit -f unused; echo 5 > vendor/lib/wanted");

        Result result = convergesUntouched(world, "git status > /dev/null && cp vendor/lib/wanted total.txt", option);

        assertThat(world.sh("git show " + result.text("branch") + ":total.txt")).isEqualTo("5");
        world.run("echo 2 > vendor/lib/wanted; echo x > notes", option).ends(1, "stuck");
    }

    @Test
    void lfs() throws IOException {
        Tools.need("git-lfs");
        World world = Samples.shell(new World(folder));
        world.sh("git lfs install; git lfs track '*.bin'; echo 3 > wanted.bin");
        world.file("check.sh", "cmp total.bin wanted.bin").commit();

        Result result = convergesUntouched(world, "echo 3 > total.bin; echo large > new.bin");

        assertThat(world.sh("git show " + result.text("branch") + ":new.bin")).startsWith("version https://git-lfs");
        world.setpoint("apply").succeeds();
        assertThat(world.read("new.bin")).isEqualTo("large\n");
    }

    @Slow
    @Test
    void startedFromASubfolderWithARelativeAgentScript() throws IOException {
        World world = new World(folder).file("app/total.txt", "2\n").commit();
        Disk.write(world.home.resolve("tools/agent.sh"), "echo 3 > app/total.txt");
        world.repo = world.repo.resolve("app");

        Result result = world.setpoint(
                        "run",
                        "fix it",
                        "--check",
                        "grep 3 total.txt",
                        "--agent-cmd",
                        "sh ../../tools/agent.sh",
                        "--json")
                .converges();

        assertThat(result.last().path("changed").toString()).isEqualTo("[\"app/total.txt\"]");
        world.setpoint("apply").succeeds();
        assertThat(world.read("total.txt")).isEqualTo("3\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--no-sandbox"})
    void startedFromAGitHookInALinkedWorktree(String option) throws IOException {
        World world = Samples.shell(new World(folder)).commit();
        String agent = world.agent("git commit -qam sneaky --allow-empty; git reset -q --hard; " + Samples.FIX_SHELL);
        Disk.write(
                world.repo.resolve(".git/hooks/pre-commit"),
                "#!/bin/sh\n[ -n \"$GIT_DIR\" ] && " + Tools.PROJECT + "/setpoint run 'fix it' --agent-cmd \"" + agent
                        + "\" " + option + "\n");

        world.sh(
                "chmod +x .git/hooks/pre-commit; git worktree add -q ../other; cd ../other; echo mine > a.txt; git add a.txt; git commit -qm mine");

        assertThat(world.sh("git log --format=%s other; git show other:total.txt other:a.txt"))
                .isEqualTo("mine\nwork\n2\nmine");
        assertThat(world.sh("git show $(git for-each-ref --format='%(refname)' refs/heads/setpoint):total.txt"))
                .isEqualTo("3");
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"--fresh", "--no-sandbox"})
    void spacesAndChineseInPathsAndGoalsUnderTheCLocale(String option) throws IOException {
        World world = Samples.node(new World(folder, "我的 shop"));
        world.sh("mv test/totals.test.js 'test/合计 金额.test.js'");
        world.commit()
                .environment
                .putAll(Map.of(
                        "LC_ALL",
                        "C",
                        "SETPOINT_HOME",
                        world.root.resolve("状态 folder").toString()));
        String goal = "修复 \"合计\" 的舍入 $(touch pwned) `id` \u001b[31m";

        Result result = world.setpoint(
                        "run",
                        goal,
                        "--check",
                        "npm test",
                        "--agent-cmd",
                        world.agent("grep -q 的舍入 && [ $LC_ALL = C ] && echo x > '新 文件.txt' && " + Samples.FIX_NODE),
                        option)
                .succeeds();

        assertThat(result.out())
                .contains("修复 \"合计\" 的舍入 $(touch pwned)", "新 文件.txt")
                .doesNotContain("\u001b");
        assertThat(world.briefs().get(0)).contains("At: test/合计 金额.test.js:10");
        world.setpoint("apply").succeeds();
        assertThat(world.read("新 文件.txt")).isEqualTo("x\n");
        assertThat(world.repo.resolve("pwned")).doesNotExist();
    }

    @Slow
    @ParameterizedTest
    @CsvSource({"--fresh, .venv/bin/pytest", "--no-sandbox, .venv/bin/pytest", "--no-sandbox, pytest"})
    void aVirtualEnvironmentWithAnEditableInstallTestsTheWorkspace(String option, String check) throws IOException {
        World world = Samples.python(new World(folder))
                .file(".gitignore", "*.egg-info\n")
                .file(
                        "pyproject.toml",
                        "[build-system]\nrequires = [\"setuptools\"]\nbuild-backend = \"setuptools.build_meta\"\n[project]\nname = \"shop\"\nversion = \"1\"\n")
                .commit();
        world.sh("""
                python3 -m venv --without-pip .venv
                cp -R %s/lib/python*/site-packages/. .venv/lib/python*/site-packages/
                sed "1s,.*,#!$PWD/.venv/bin/python," "$(command -v pytest)" > .venv/bin/pytest; chmod +x .venv/bin/pytest
                .venv/bin/python -m pip install -q --no-index --no-build-isolation -e .""".formatted(Tools.installed("python")));
        if (check.equals("pytest")) {
            world.prependPath(world.repo.resolve(".venv/bin"));
        }

        assertThat(convergesUntouched(world, Samples.FIX_PYTHON + " && " + check, "--check", check, option)
                        .lines("turn")
                        .get(0)
                        .at("/answer/text")
                        .asText())
                .contains("2 passed");
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"--fresh", "--no-sandbox"})
    void anNpmWorkspaceWithNestedPackagesAndANewDependency(String option) throws IOException {
        Tools.need("npm");
        World world = new World(folder)
                .file(".gitignore", "node_modules/\n")
                .file(
                        "package.json",
                        "{\"workspaces\": [\"packages/*\"], \"scripts\": {\"test\": \"npm test --workspaces --if-present\"}}")
                .file("packages/money/package.json", "{\"name\": \"money\", \"version\": \"1.0.0\"}")
                .file("packages/money/index.js", "exports.total = Math.floor;")
                .file(
                        "packages/app/package.json",
                        "{\"name\": \"app\", \"version\": \"1.0.0\", \"scripts\": {\"test\": \"node --test\"}}")
                .file(
                        "packages/app/app.test.js",
                        "require('node:test')('rounds', () => require('node:assert').equal(require('money').total(2.7), 3));");
        world.environment.put("npm_config_offline", "true");
        world.sh("npm install --no-audit");
        world.commit().file("packages/money/node_modules/rounding/index.js", "module.exports = Math.round;");

        Result result = convergesUntouched(
                world,
                "echo \"exports.total = require('rounding');\" > packages/money/index.js",
                "--check",
                "npm test",
                option);
        assertThat(result.last().at("/evidence/0/result").asText()).isEqualTo("1 passed, 0 failed (node:test)");

        convergesUntouched(world, """
                mkdir packages/exact; echo '{"name": "exact", "version": "1.0.0"}' > packages/exact/package.json; echo 'module.exports = Math.round;' > packages/exact/index.js
                echo '{"name": "money", "version": "1.0.0", "dependencies": {"exact": "1.0.0"}}' > packages/money/package.json
                echo "exports.total = require('exact');" > packages/money/index.js""", "--check", "npm test", option);
    }

    @Test
    void aSetupCommandInstallsWhatTheCheckoutLacksAndOneThatFailsIsAnError() throws IOException {
        World world = Samples.shell(new World(folder))
                .file(".gitignore", "tools/\n")
                .file("check.sh", "cmp total.txt tools/wanted");
        world.file(
                        "setpoint.toml",
                        "checks = 'sh check.sh'\ndependencies = 'tools/'\nsetup = 'mkdir -p tools; echo 3 > tools/wanted; echo 3 > total.txt'")
                .commit();
        convergesUntouched(world, "cp tools/wanted total.txt");

        world.file("setpoint.toml", "checks = 'sh check.sh'\nsetup = 'echo no registry; exit 1'");
        assertThat(world.run(Samples.FIX_SHELL).ends(2, "check-cannot-start").text("message"))
                .contains("no registry");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--fresh", "--no-sandbox"})
    void reachedThroughLinksTheWorkspaceIsStillWhatIsTested(String option) throws IOException {
        World world = Samples.shell(new World(folder))
                .file("check.sh", "grep 3 $PYTHONPATH/total.txt && cat ~/.tool-versions")
                .commit();
        world.sh("ln -s home ../../linked; ln -s shop ../project; touch ~/.tool-versions");
        String project = world.root + "/linked/project";
        world.repo = Path.of(project);
        world.environment.putAll(Map.of("HOME", world.root + "/linked", "PWD", project, "PYTHONPATH", project));

        convergesUntouched(world, Samples.FIX_SHELL, option);
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"--assume-unchanged", "--skip-worktree"})
    void editsThatGitIsToldToOverlookAreMeasured(String flag) throws IOException {
        World world = Samples.shell(new World(folder))
                .file("total.txt", "3\n")
                .commit()
                .file("total.txt", "2\n");
        world.sh("git update-index " + flag + " total.txt");

        world.setpoint("check", "--json").ends(1, "check-failed");
        convergesUntouched(world, Samples.FIX_SHELL);
    }

    @Test
    void newAttributesAndModesCountAsTheyWouldInAFreshClone() throws IOException {
        World world = Samples.shell(new World(folder))
                .file("check.sh", "grep 3 total.txt && ./app.sh")
                .file("app.sh", "#!/bin/sh\ntrue\n")
                .commit();
        world.sh("git config core.fileMode false");

        convergesUntouched(world, Samples.FIX_SHELL + "; chmod +x app.sh");
        world.sh("chmod +x app.sh; git update-index --chmod=+x app.sh");
        world.run(Samples.FIX_SHELL + "; echo 'app.sh text eol=crlf' > .gitattributes")
                .ends(1, "stuck");
    }

    @Slow
    @Test
    void twoRunsAtOnceDoNotDisturbEachOther() throws IOException {
        World world = Samples.shell(new World(folder)).commit();
        Path gate = Files.createDirectories(world.home.resolve("agents")).resolve("go");
        World.Running first = world.startRun(
                "echo first > first.txt; until [ -f " + gate + " ]; do sleep 0.05; done; " + Samples.FIX_SHELL);
        first.awaitOutput("executor, attempt 1");

        world.run(Samples.FIX_SHELL).ends(2, "already-running");
        Result second = world.run("echo second > second.txt; " + Samples.FIX_SHELL, "--fresh")
                .converges();
        world.setpoint("clean").succeeds();
        Files.createFile(gate);

        assertThat(first.finish().converges().last().path("changed").toString())
                .isEqualTo("[\"first.txt\",\"total.txt\"]");
        assertThat(second.last().path("changed").toString()).isEqualTo("[\"second.txt\",\"total.txt\"]");
        assertThat(world.setpoint("status", "--all", "--json").lines("run")).hasSize(2);
    }
}
