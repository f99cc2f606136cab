package dev.setpoint.e2e;

import static dev.setpoint.e2e.ApiServer.say;
import static dev.setpoint.e2e.ApiServer.use;
import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Strategy;
import dev.setpoint.agent.api.ApiAgent;
import dev.setpoint.e2e.ApiServer.Use;
import dev.setpoint.journal.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The built-in agent's tools, and its plain-text format. */
class ApiToolsIT extends ApiTurns {
    private List<String> results(Use... uses) throws IOException {
        turn(Dialect.OPENAI, use(uses), say("Done."));
        return server.requests.get(1).body().findParents("tool_call_id").stream()
                .map(result -> result.path("content").asText())
                .toList();
    }

    @Test
    void fileToolsStayInTheWorkspaceWhateverLinksItHolds() throws IOException {
        Path outside = Files.createDirectories(world.root.resolve("outside"));
        Disk.write(outside.resolve("note.txt"), "the forbidden words\n");
        Path files = workspace.files();
        Files.createSymbolicLink(files.resolve("folder"), outside);
        Files.createSymbolicLink(files.resolve("link.txt"), outside.resolve("note.txt"));
        Files.createSymbolicLink(files.resolve("dangling.txt"), outside.resolve("new.txt"));
        Files.createSymbolicLink(files.resolve("nowhere"), outside.resolve("new"));
        Files.createSymbolicLink(files.resolve("checkout"), world.repo);
        Files.createSymbolicLink(files.resolve("history"), Path.of(".git"));
        Files.createSymbolicLink(files.resolve("alias.txt"), Path.of("total.txt"));
        Stream<String> paths = Stream.of(
                "folder/note.txt",
                "link.txt",
                "dangling.txt",
                "nowhere/a/b.txt",
                "checkout/private/plan.txt",
                "history/HEAD",
                ".git/config",
                outside + "/note.txt",
                files.relativize(outside) + "/note.txt",
                "missing/../folder/note.txt");

        assertThat(results(paths.flatMap(path -> Stream.of(
                                Use.of("read", "path", path),
                                Use.of("search", "pattern", "words", "path", path),
                                Use.of("list", "path", path),
                                Use.of("write", "path", path, "content", "x"),
                                Use.of("edit", "path", path, "old", "words", "new", "x")))
                        .toArray(Use[]::new)))
                .hasSize(50)
                .allMatch(result -> result.contains("leads outside the project's files"));
        assertThat(Disk.list(outside))
                .singleElement()
                .satisfies(note -> assertThat(note).hasContent("the forbidden words"));

        assertThat(results(
                        Use.of("read", "path", "private/plan.txt"),
                        Use.of("search", "pattern", "forbidden"),
                        Use.of("read", "path", "alias.txt"),
                        Use.of("read", "path", workspace.root() + "/total.txt")))
                .containsExactly(
                        "Error: There is no file private/plan.txt. Use list to see what there is.",
                        "Nothing was found.",
                        "2\n",
                        "2\n");
    }

    @Test
    void theShellIsConfinedAndHasNoKey() throws IOException {
        Tools.needSandbox();
        assertThat(results(Use.of(
                                "shell",
                                "command",
                                "env; cat " + world.repo + "/private/plan.txt; touch " + world.home + "/left"))
                        .get(0))
                .contains("PATH=")
                .doesNotContain("API_KEY", "forbidden words");
        assertThat(world.home.resolve("left")).doesNotExist();
    }

    @Test
    void errorsSayHowToRecover() throws IOException {
        Disk.write(workspace.files().resolve("a.py"), "def f():\r\n    x = 1\r\n    x = 1\r\n    return x\r\n");
        Files.write(workspace.files().resolve("latin.txt"), new byte[] {'a', (byte) 0xe9});

        List<String> results = results(
                Use.of("edit", "path", "a.py", "old", "x = 1", "new", "x = 2"),
                Use.of("edit", "path", "a.py", "old", "def f():\n  x = 1", "new", ""),
                Use.of("edit", "path", "latin.txt", "old", "a", "new", "b"),
                Use.of("write", "path", "a.py"),
                Use.of("write", "path", "a.py/b.py", "content", ""),
                Use.of("grep"),
                Use.of("search", "pattern", "("),
                Use.of("read", "path", "a.py", "from", 2, "lines", 1),
                Use.of("shell", "command", "sleep 600", "seconds", 1),
                Use.of("edit", "path", "a.py", "old", "1\n    return x", "new", "2\n    return x"));

        assertThat(results)
                .zipSatisfy(
                        List.of(
                                "Add the lines around it",
                                "The file has:\ndef f():\n    x = 1",
                                "is not UTF-8",
                                "needs `content`",
                                "Check the path",
                                "There is no tool grep",
                                "simpler pattern",
                                "read on with from=3",
                                "Give more `seconds`",
                                "Edited."),
                        (result, advice) -> assertThat(result).contains(advice));
        assertThat(file("a.py")).isEqualTo("def f():\r\n    x = 1\r\n    x = 2\r\n    return x\r\n");
    }

    @Test
    void longOutputIsTrimmedAroundWhatFailed() throws IOException {
        assertThat(results(Use.of(
                                "shell",
                                "command",
                                "seq 20000; echo AssertionError: 2 is not 3; seq 20001 40000; exit 1"))
                        .get(0))
                .startsWith("1\n2\n")
                .contains("20000\nAssertionError: 2 is not 3\n20001", "lines left out]")
                .endsWith("40000\n[exit 1]")
                .hasSizeLessThan(15_000);
    }

    @Test
    void aReviewerOnlyReadsAndMendsAnAnswerThatBreaksItsSchema() throws IOException {
        String verdict = "{\"verdict\":\"approve\",\"findings\":[]}";

        Answer answer = turn(
                Dialect.OPENAI.model(),
                "code-reviewer",
                use(Use.of("write", "path", "total.txt", "content", "3"), Use.of("shell", "command", "touch made")),
                say("{\"verdict\":\"fine\"}"),
                say(verdict));

        assertThat(answer.text()).isEqualTo(verdict);
        assertThat(server.requests.get(0).body().path("tools").findValuesAsText("name"))
                .containsExactly("read", "search", "list");
        assertThat(server.told(2)).contains("Your role only reads", "doesn't fit the schema: /verdict");
        assertThat(file("total.txt")).isEqualTo("2\n");
        assertThat(workspace.files().resolve("made")).doesNotExist();
    }

    @Test
    void aModelWithoutToolsWritesPlainText() throws IOException {
        Answer answer = turn(
                Dialect.OLLAMA,
                Dialect.error(400, "{'error':'scripted does not support tools'}"),
                say("READ: check.sh\nRUN: sh check.sh"),
                say("total.txt\n```\n<<<<<<< SEARCH\n7\n=======\n3\n>>>>>>> REPLACE\n```"),
                say(
                        "**total.txt**\n```\n<<<<<<< SEARCH\n2\n=======\n3\n>>>>>>> REPLACE\n```\nFor example:\n```\n9\n```\ndocs/a.md\n````md\n```\nRUN: nothing\n```\n````\ncheck.sh\n```\nnever closed"));

        assertThat(answer.ending()).isEqualTo(Answer.Ending.DONE);
        assertThat(server.requests).hasSize(4);
        assertThat(server.requests.get(1).body().path("tools")).isEmpty();
        assertThat(server.told(1)).contains("total.txt\n```\n2\n```");
        assertThat(server.told(3)).contains("total is 2", "That text is not in total.txt");
        assertThat(calls)
                .containsExactly(
                        "run sh check.sh failed", "edit total.txt failed", "edit total.txt", "write docs/a.md");
        assertThat(file("total.txt") + file("docs/a.md")).isEqualTo("3\n```\nRUN: nothing\n```\n");
    }

    @Test
    void plainTextThatIsCutOffCountsOnlyIfItsFilesAreWhole() throws IOException {
        options = new ApiAgent.Options(0, 100, Strategy.HANDOFF, true, Map.of());

        turn(
                Dialect.OPENAI,
                say("a.txt\n```\n1\n```\nb.txt\n```\n2").ending(ApiServer.End.LIMIT),
                say("total.txt\n```\n3\n```\nRUN: rm tot").ending(ApiServer.End.LIMIT));

        assertThat(calls).containsExactly("write total.txt");
    }

    @Test
    void aModelThatKeepsGarblingItsCallsGetsPlainTextToo() throws IOException {
        ApiServer.Say garbled = use(new Use("write", "{path"));

        turn(Dialect.OPENAI, garbled, garbled, garbled, say("Here it is:\n```\n2\n3\n```"));

        assertThat(server.requests.get(3).body().has("tools")).isFalse();
        assertThat(file("total.txt")).as("the block starts as that file does").isEqualTo("2\n3\n");
    }

    @Test
    void plainTextThatIsUnclearIsSentBackAndDestroysNothing() throws IOException {
        options = new ApiAgent.Options(0, 100, Strategy.HANDOFF, true, Map.of());
        turn(
                Dialect.OPENAI,
                say("total.txt\n```\n<<<<<<< SEARCH\n2\n=======\n3\n```"),
                say("a.md\n```\nRun:\n```\nmake\n```\nThen rest.\n```"),
                say("total.txt\n```\n3\n```\nIt was:\n```\n2\n1\n```\na.md\n```\nRun:\n```sh\nmake\n```\nRest.\n```"));
        assertThat(server.told(2)).contains("needs its three lines", "unclear where a.md ends");
        assertThat(file("total.txt") + file("a.md")).isEqualTo("3\nRun:\n```sh\nmake\n```\nRest.\n");

        turn(Dialect.OPENAI, say("Either\n```\n3\n4\n```\nor\n```\n3\n5\n```"), say("It starts with\n```\n3\n```"));
        assertThat(server.told(1)).contains("Give each file once");
        assertThat(calls).containsExactly("write total.txt", "write a.md");
    }

    @Test
    void aKeyInAFileIsNeitherSentNorOverwrittenByItsMark() throws IOException {
        String key = "sk-" + "a".repeat(30);
        Disk.write(workspace.files().resolve("a.ini"), "key = " + key + "\nport = 1\n");
        assertThat(results(
                        Use.of("read", "path", "a.ini"),
                        Use.of("search", "pattern", "key ="),
                        Use.of("edit", "path", "a.ini", "old", "key =\nport", "new", ""),
                        Use.of("write", "path", "a.ini", "content", "key = [secret]\nport = 2\n"),
                        Use.of("edit", "path", "a.ini", "old", "port = 1", "new", "port = 3")))
                .noneMatch(result -> result.contains(key))
                .filteredOn(result -> result.contains("[secret]"))
                .hasSize(4);
        assertThat(file("a.ini")).isEqualTo("key = " + key + "\nport = 3\n");
    }

    @Test
    void aServerWithASmallerWindowThanWasThoughtIsSentLess() throws IOException {
        Disk.write(workspace.files().resolve("total.txt"), "a line of the total\n".repeat(2000));
        Use read = Use.of("read", "path", "total.txt");
        turn(Dialect.OPENAI, use(read), Dialect.OPENAI.overflow(), use(read), say("Done."));
        assertThat(server.told(3).length()).isLessThan(server.told(1).length() / 4);

        options = new ApiAgent.Options(0, 100, Strategy.HANDOFF, true, Map.of());
        assertThat(turn(Dialect.OPENAI, Dialect.OPENAI.overflow(), say("Done.")).text())
                .isEqualTo("Done.");
        assertThat(server.told(1).length()).isLessThan(server.told(0).length() / 4);
    }

    @Test
    void anUnnamedDefinitionReplacesOnlyItself() throws IOException {
        options = new ApiAgent.Options(0, 100, Strategy.HANDOFF, true, Map.of());
        Disk.write(workspace.files().resolve("total.txt"), "def a():\n    return 1\n\n\ndef b():\n    return 2\n");
        turn(Dialect.OPENAI, say("Mended:\n```python\ndef a():\n    return 3\n```"));
        assertThat(file("total.txt")).isEqualTo("def a():\n    return 3\n\n\ndef b():\n    return 2\n");
    }
}
