package dev.setpoint.settings;

import dev.setpoint.control.Words;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gives readable ids to the units that have none, and never one that is taken. */
final class Ids {
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+");
    private static final Pattern SILENT = Pattern.compile("[\\p{M}'’]");
    private static final Set<String> FILLERS = Set.of("a", "an", "the", "to", "of", "for", "in", "on", "and", "with");
    private static final int MOST_WORDS = 4;
    private static final int LONGEST = 32;

    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> repeats = new HashMap<>();

    Ids(Stream<String> given) {
        given.forEach(id -> taken.add(id.toLowerCase(Locale.ROOT)));
    }

    /** The first few words of {@code text} that say something. */
    static String slug(String text) {
        String plain = Normalizer.normalize(Words.head(text.strip(), 200), Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT);
        List<String> words = BETWEEN_WORDS
                .splitAsStream(SILENT.matcher(plain).replaceAll(""))
                .filter(word -> !word.isEmpty())
                .toList();
        List<String> telling = words.stream()
                .filter(word -> words.size() < 3 || !FILLERS.contains(word))
                .limit(MOST_WORDS)
                .toList();
        String slug = telling.isEmpty()
                ? "unit"
                : Words.head(telling.getFirst(), LONGEST).replace("…", "");
        for (int i = 1; i < telling.size() && slug.length() + telling.get(i).length() < LONGEST; i++) {
            slug += "-" + telling.get(i);
        }
        return slug;
    }

    String from(String text) {
        String slug = slug(text);
        String id = slug;
        while (!taken.add(id)) {
            id = slug + "-" + (repeats.merge(slug, 1, Integer::sum) + 1);
        }
        return id;
    }
}
