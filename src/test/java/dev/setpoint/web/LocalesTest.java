package dev.setpoint.web;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.agent.Answer;
import dev.setpoint.control.Outcome;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.workflow.Standing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LocalesTest {
    private static final Path WEB = Path.of("src/main/resources/dev/setpoint/web");
    private static final Pattern SLOT = Pattern.compile("\\{\\w+}");
    private static final Pattern USE = Pattern.compile("(?:\\b(?:say|empty)\\('|data-(?:say|label)=\")([\\w.-]+)['\"]");

    @Test
    void bothLanguagesHaveEveryPhraseWithItsSlots() throws IOException {
        assertThat(slots("zh")).isEqualTo(slots("en"));
    }

    @Test
    void everyPhraseThatThePageNamesExists() throws IOException {
        List<String> used = new ArrayList<>();
        for (Path file : Disk.list(WEB)) {
            USE.matcher(Disk.text(file)).results().forEach(use -> used.add(use.group(1)));
        }
        Stream.of(Outcome.values()).forEach(outcome -> used.add("state." + Words.label(outcome)));
        Stream.of(Standing.Status.values()).forEach(status -> used.add("units." + Words.label(status)));
        Stream.of(TestCase.Status.values()).forEach(status -> used.add("mark." + Words.label(status)));
        Stream.of(Answer.Ending.values())
                .filter(ending -> ending != Answer.Ending.DONE)
                .forEach(ending -> used.add("ending." + Json.tree(ending).asText()));
        assertThat(used).contains("verb.cancel", "tests.title");
        assertThat(slots("en").keySet()).containsAll(used);
    }

    private static Map<String, Set<String>> slots(String language) throws IOException {
        Map<String, Set<String>> slots = new TreeMap<>();
        Json.lenient(Disk.text(WEB.resolve("locales/" + language + ".json")))
                .forEachEntry((key, phrase) -> slots.put(
                        key,
                        SLOT.matcher(phrase.asText())
                                .results()
                                .map(MatchResult::group)
                                .collect(toSet())));
        return slots;
    }
}
