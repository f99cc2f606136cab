package dev.setpoint.sensor.runner;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.setpoint.journal.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A file, or a part of one, that belongs to how tests are run and not to the product. The original tests are measured
 * with the original of it.
 *
 * @param glob which files
 * @param restore gives the new text with the protected part as it was, from the old and the new text
 */
public record Configuration(String glob, BinaryOperator<String> restore) {

    public static Configuration file(String glob) {
        return new Configuration(glob, (before, after) -> before);
    }

    /** Only what {@code regex} matches, for a file that also declares dependencies, which come from the new tree. */
    public static Configuration part(String glob, String regex) {
        return new Configuration(glob, (before, after) -> {
            Pattern part = Pattern.compile(regex);
            Deque<String> originals = part.matcher(before)
                    .results()
                    .map(MatchResult::group)
                    .collect(Collectors.toCollection(ArrayDeque::new));
            String restored = part.matcher(after).replaceAll(match -> {
                String original = requireNonNullElse(originals.poll(), "");
                return Matcher.quoteReplacement(
                        original.strip().equals(match.group().strip()) ? match.group() : original);
            });
            // A part that was deleted has no place to go back to.
            return originals.isEmpty() ? restored : before;
        });
    }

    /** The sections of a TOML or INI file whose names match {@code names}. */
    public static Configuration sections(String glob, String names) {
        BinaryOperator<String> restore =
                part(glob, "(?ms)^\\[(?:" + names + ")].*?(?=^\\[|\\z)").restore();
        return new Configuration(glob, (before, after) -> {
            String restored = restore.apply(before, after);
            return restored.equals(after) || saySame(restored, after) ? after : restored;
        });
    }

    /** Whether two TOML files differ only in order, layout or comments. */
    private static boolean saySame(String one, String other) {
        try {
            return new TomlMapper().readTree(one).equals(new TomlMapper().readTree(other));
        } catch (JsonProcessingException notToml) {
            return false;
        }
    }

    /** Each block in braces that follows {@code opener}, in a script that also configures the product. */
    static Configuration blocks(String glob, String opener) {
        String block = "\\{[^{}]*+}";
        for (int depth = 0; depth < 8; depth++) {
            block = "\\{(?:[^{}]++|" + block + ")*+}";
        }
        return part(glob, "(?:" + opener + ")\\s*" + block + ",?");
    }

    /** The values at these JSON pointers. */
    public static Configuration fields(String glob, List<String> pointers) {
        return new Configuration(glob, (before, after) -> {
            JsonNode old = Json.lenient(before);
            JsonNode now = Json.lenient(after);
            if (pointers.stream().allMatch(pointer -> old.at(pointer).equals(now.at(pointer)))) {
                return after;
            }
            if (!(now instanceof ObjectNode restored)) {
                return before;
            }
            for (String pointer : pointers) {
                JsonPointer at = JsonPointer.compile(pointer);
                if (!old.at(at).isMissingNode()) {
                    restored.withObject(at.head(), JsonNode.OverwriteMode.ALL, false)
                            .set(at.last().getMatchingProperty(), old.at(at));
                } else if (restored.at(at.head()) instanceof ObjectNode holder) {
                    holder.remove(at.last().getMatchingProperty());
                }
            }
            return restored.equals(old) ? before : Json.indented(restored);
        });
    }
}
