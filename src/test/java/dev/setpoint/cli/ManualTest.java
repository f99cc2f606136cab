package dev.setpoint.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.setpoint.Page;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's commands and links are real. Its TOML is loaded in {@code SettingsSchemaTest}, and its quick start is run in {@code InstallationIT}. */
class ManualTest {
    /** A word with its quotes, or what ends a command. */
    static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|[^\\s\"'|;&<>()])+|[|;&<>()]");

    static List<Page> pages() throws IOException {
        return Page.all();
    }

    /** The arguments of each call of Setpoint in a line of shell. */
    static List<List<String>> calls(String line) {
        List<List<String>> calls = new ArrayList<>();
        List<String> call = null;
        boolean commandIsDue = true;
        for (String word : WORD.matcher(line).results().map(MatchResult::group).toList()) {
            if (word.startsWith("#")) {
                break;
            } else if (word.matches("[|;&<>()]")) {
                call = null;
                commandIsDue = !word.matches("[<>]");
            } else if (call != null) {
                call.add(word.replaceAll("\"([^\"]*)\"|'([^']*)'", "$1$2"));
            } else if (commandIsDue && word.matches("(.*/)?setpoint")) {
                call = new ArrayList<>();
                calls.add(call);
            } else {
                commandIsDue &= word.matches("exec|\\$|\\w+=.*");
            }
        }
        return calls;
    }

    /** Those that the launcher or {@link Main} answers without a parser are left out. */
    static Stream<List<String>> parsed(Stream<String> lines) {
        return lines.flatMap(line -> calls(line).stream())
                .filter(call -> !call.isEmpty() && !call.get(0).matches("hook|help|--help|--version"))
                .distinct();
    }

    static Stream<List<String>> inExamples() throws IOException {
        return parsed(pages().stream()
                .flatMap(page -> page.examples("sh").stream())
                .flatMap(example -> example.replace("\\\n", "").lines()));
    }

    static Stream<List<String>> inSentences() throws IOException {
        return parsed(pages().stream()
                .flatMap(page -> page.html().select(":not(pre) > code").stream())
                .map(Element::text));
    }

    @Test
    void callsAreFoundAsAShellFindsThem() {
        assertThat(calls("A=1 ./setpoint run \"a | b\" --check='x y' # setpoint no"))
                .containsExactly(List.of("run", "a | b", "--check=x y"));
        assertThat(calls("echo setpoint | setpoint submit > setpoint")).containsExactly(List.of("submit"));
    }

    @ParameterizedTest
    @MethodSource("inExamples")
    void everyCommandInAnExampleParses(List<String> call) {
        String[] arguments = call.subList(1, call.size()).toArray(String[]::new);

        assertThatCode(() -> CommandReference.parser(call.get(0)).parseArgs(arguments))
                .as(call.toString())
                .doesNotThrowAnyException();
    }

    /** A sentence may leave arguments out, or put a placeholder for one. */
    @ParameterizedTest
    @MethodSource("inSentences")
    void everyCommandAndOptionInASentenceExists(List<String> call) {
        var command = CommandReference.parser(call.get(0)).getCommandSpec();

        assertThat(call)
                .filteredOn(word -> word.startsWith("--"))
                .allMatch(option -> command.optionsMap().containsKey(option)
                        || command.negatedOptionsMap().containsKey(option));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkAndPictureLeadsSomewhere(Page page) throws IOException {
        for (Element element : page.html().select("a[href], img[src]")) {
            URI link = URI.create(element.attr("href") + element.attr("src"));
            if (!link.isAbsolute()) {
                Path target =
                        link.getPath().isEmpty() ? page.file() : page.file().resolveSibling(link.getPath());
                assertThat(target).as("%s links to %s", page, link).exists();
                if (link.getFragment() != null) {
                    assertThat(Page.read(target).html().select("[id]").eachAttr("id"))
                            .as("%s links to %s", page, link)
                            .contains(link.getFragment());
                }
            }
        }
    }

    @Test
    void everyJsonExampleIsJson() throws IOException {
        assertThat(pages().stream().flatMap(page -> page.examples("json").stream()))
                .isNotEmpty()
                .allMatch(example -> Json.lenient(example).isContainerNode());
    }

    @Test
    void theIndexListsEveryPage() throws IOException {
        Page index = Page.read(Path.of("docs/README.md"));

        assertThat(index.html().select("a").eachAttr("href"))
                .containsAll(pages().stream()
                        .map(Page::file)
                        .filter(file -> file.startsWith("docs") && !file.equals(index.file()))
                        .map(file -> file.getFileName().toString())
                        .toList());
    }
}
