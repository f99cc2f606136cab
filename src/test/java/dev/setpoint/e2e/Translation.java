package dev.setpoint.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a demo, which ran in English, in Chinese. All the English that is left must be the sample's or the agent's own. */
final class Translation {

    private static final Pattern WORDS =
            Pattern.compile("(?<![\\w./:-])[A-Za-z]{2,}(?![\\w./:-]*[\\d/])( [A-Za-z]+\\b)?");

    /** Commands, the names of workflows, and the terms that Chinese programmers keep. */
    private static final Pattern KEPT = Pattern.compile(
            "setpoint[ /].*|(?<=工作流：)\\w+|（(scaffold|validation)）|\\b(Java|token|localhost|QA|env)\\b|\\b\\p{XDigit}{7}\\b|\\S*/\\S+");

    private Translation() {}

    static void requireComplete(World world, String demo) throws IOException {
        String run = Disk.list(world.state.resolve("runs")).get(0).getFileName().toString();
        StringBuilder theirs = new StringBuilder(
                Json.lenient(Files.readAllLines(world.journal(run)).get(0))
                        .at("/request/goal")
                        .asText());
        try (Stream<Path> files = Files.walk(Tools.PROJECT.resolve("src/main/resources/dev/setpoint/demo/" + demo))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                theirs.append(file.getFileName()).append(Files.readString(file));
            }
        }
        String shown = world.setpoint("log", "--follow", run, "--lang", "zh")
                .succeeds()
                .out();

        assertThat(shown).contains("控制信号", "已收敛");
        assertThat(WORDS.matcher(KEPT.matcher(shown.replace(run, "")).replaceAll("·"))
                        .results()
                        .map(MatchResult::group)
                        .filter(words -> theirs.indexOf(words) < 0)
                        .distinct())
                .as("wording with no translation, in:%n%s", shown)
                .isEmpty();
    }
}
