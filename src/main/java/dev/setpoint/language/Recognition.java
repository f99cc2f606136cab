package dev.setpoint.language;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The search for the phrases that one line is made of. Its effort is bounded, since a line may quote anything. */
final class Recognition {

    private static final int LONGEST = 4000;
    private static final int MOST_TRIES = 3000;
    private static final Pattern NUMBER = Pattern.compile("\\d[\\d,]*+(\\.\\d+)?");

    private final List<Phrase> phrases;
    private final Map<String, Optional<String>> seen = new HashMap<>();
    private int tries;

    Recognition(List<Phrase> phrases) {
        this.phrases = phrases;
    }

    /** The translation of {@code text}, if it is known wording. */
    Optional<String> of(String text) {
        if (text.isEmpty() || text.length() > LONGEST) {
            return Optional.empty();
        }
        Optional<String> known = seen.get(text);
        if (known == null) {
            known = sentences(text, true).or(() -> phrase(text)).or(() -> sentences(text, false));
            seen.put(text, known);
        }
        return known;
    }

    /** A known sentence, and then more: all of it known if {@code whole}. */
    private Optional<String> sentences(String text, boolean whole) {
        for (int stop = text.indexOf(". "); stop > 0 && tries++ < MOST_TRIES; stop = text.indexOf(". ", stop + 1)) {
            String rest = text.substring(stop + 2);
            Optional<String> both = of(text.substring(0, stop + 1))
                    .flatMap(first -> (whole ? of(rest) : Optional.of(rest)).map(first::concat));
            if (both.isPresent()) {
                return both;
            }
        }
        return Optional.empty();
    }

    private Optional<String> phrase(String text) {
        for (Phrase phrase : phrases) {
            if (phrase.frames(text)) {
                Map<String, String> values = new HashMap<>();
                if (fits(phrase, 0, text, phrase.words().getFirst().length(), values)) {
                    return Optional.of(phrase.filled(values));
                }
            }
        }
        return Optional.empty();
    }

    /** Whether the slots from {@code index} on can be filled from {@code text} after {@code from}. */
    private boolean fits(Phrase phrase, int index, String text, int from, Map<String, String> values) {
        if (index == phrase.slots().size()) {
            return true;
        }
        Phrase.Slot slot = phrase.slots().get(index);
        String after = phrase.words().get(index + 1);
        boolean last = index + 1 == phrase.slots().size();
        int end = last ? text.length() - after.length() : text.indexOf(after, from + 1);
        for (; end > from && tries++ < MOST_TRIES; end = last ? -1 : text.indexOf(after, end + 1)) {
            if (fits(phrase, index + 1, text, end + after.length(), values)) {
                Optional<String> value = value(slot.kind(), text.substring(from, end));
                if (value.isPresent()) {
                    values.put(slot.name(), value.get());
                    return true;
                }
            }
        }
        return false;
    }

    private Optional<String> value(Phrase.Kind kind, String text) {
        return switch (kind) {
            case TEXT -> Optional.of(text);
            case NUMBER -> Optional.of(text).filter(NUMBER.asMatchPredicate());
            case NAME -> Optional.of(text).filter(name -> name.indexOf(' ') < 0);
            case MIXED -> Optional.of(of(text).orElse(text));
            case WORDING -> of(text);
        };
    }
}
