package dev.setpoint.plan;

import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells whether a document that another tool named and wrote is about a goal. In doubt it is not. */
public record Topic(String goal) {
    private static final Set<String> FILLER = Set.of(
            "a",
            "an",
            "the",
            "to",
            "of",
            "for",
            "in",
            "on",
            "by",
            "with",
            "and",
            "that",
            "me",
            "my",
            "i",
            "want",
            "please",
            "build",
            "make",
            "create",
            "add",
            "implement",
            "app",
            "new");

    private static final Pattern STATED = Pattern.compile(
            "(?im)^(?:[-*# ]{0,9}(?:initial[ _]idea|idea|goal|task(?: statement)?)[* ]{0,9}[:\\r\\n]\\s{0,9}|# (?:[^:\\n]*:)?)(.*)");

    /** It is if it gives the goal as its title or task, or if the goal has every word of its slug and it has most words of the goal. */
    public boolean covers(String slug, String text) {
        String whole = squashed(goal);
        if (!whole.isEmpty()
                && STATED.matcher(text)
                        .results()
                        .anyMatch(line -> squashed(line.group(1)).equals(whole))) {
            return true;
        }
        Set<String> asked = telling(goal);
        Set<String> named = telling(slug);
        Set<String> said = telling(slug + " " + text);
        return !named.isEmpty()
                && named.stream().allMatch(whole::contains)
                && !Collections.disjoint(asked, said)
                && 4 * asked.stream().filter(said::contains).count() >= 3L * asked.size();
    }

    private static Set<String> telling(String text) {
        return Stream.of(text.toLowerCase(Locale.ROOT).replace("to-do", "todo").split("[^\\p{L}\\p{N}]+"))
                .filter(word -> !word.isEmpty() && !FILLER.contains(word))
                .map(word -> word.replaceFirst("(?<=...)s$", ""))
                .collect(toSet());
    }

    /** The same for two goals that differ only in case, spacing and punctuation. */
    public String key() {
        return squashed(goal);
    }

    private static String squashed(String text) {
        return text.toLowerCase(Locale.ROOT).replaceAll("(?<=\\p{L})(#)|[^\\p{L}\\p{N}+]", "$1");
    }
}
