package dev.setpoint.language;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One line of a catalogue, such as <code>{#n} test(s) fail: {names} => {n} 个测试失败：{names}</code>.
 *
 * @param words the English before, between and after the slots
 */
record Phrase(List<String> words, List<Slot> slots, String translation) {

    static final Pattern SLOT = Pattern.compile("\\{([#=*!]?)(\\w+)}");
    static final Comparator<Phrase> LIKELIEST_FIRST = Comparator.comparing(Phrase::joins)
            .thenComparing(Phrase::anchored)
            .thenComparingInt(Phrase::weight)
            .reversed();
    private static final String ARROW = " => ";
    private static final String PLURAL = "(s)";

    /** What may fill a slot, by the sign before its name. */
    enum Kind {
        /** No sign: anybody's text, which is kept. */
        TEXT,
        /** {@code #} */
        NUMBER,
        /** {@code =}: one word, which is kept. */
        NAME,
        /** {@code *}: anybody's text, which is translated if it is Setpoint's. */
        MIXED,
        /** {@code !}: Setpoint's own wording; the phrase doesn't apply to anything else. */
        WORDING
    }

    record Slot(Kind kind, String name) {}

    /** The line's phrases: one for each way to read its plurals. */
    static Stream<Phrase> parse(String line) {
        int plural = line.indexOf(PLURAL);
        if (plural >= 0) {
            return Stream.of("", "s")
                    .flatMap(ending ->
                            parse(line.substring(0, plural) + ending + line.substring(plural + PLURAL.length())));
        }
        int arrow = line.indexOf(ARROW);
        List<String> words = new ArrayList<>();
        List<Slot> slots = new ArrayList<>();
        int from = 0;
        for (Matcher slot = SLOT.matcher(line).region(0, arrow); slot.find(); from = slot.end()) {
            words.add(line.substring(from, slot.start()));
            int sign = slot.group(1).isEmpty() ? 0 : "#=*!".indexOf(slot.group(1)) + 1;
            slots.add(new Slot(Kind.values()[sign], slot.group(2)));
        }
        words.add(line.substring(from, arrow));
        return Stream.of(new Phrase(words, slots, line.substring(arrow + ARROW.length())));
    }

    /** Whether it joins two clauses, the second of which the first one's last slot would otherwise swallow. */
    private boolean joins() {
        return words.equals(List.of("", "; ", ""));
    }

    /** Whether it can't start with somebody else's text. */
    private boolean anchored() {
        return !words.getFirst().isEmpty()
                || (slots.getFirst().kind != Kind.TEXT && slots.getFirst().kind != Kind.MIXED);
    }

    /** How much wording of its own it has. */
    int weight() {
        int weight = 0;
        for (String word : words) {
            weight += word.length();
        }
        return weight;
    }

    /** Whether {@code text} starts and ends as this does. A label or a sentence may start with either case. */
    boolean frames(String text) {
        String first = words.getFirst();
        if (slots.isEmpty() ? text.length() != first.length() : !text.endsWith(words.get(slots.size()))) {
            return false;
        }
        return first.isEmpty()
                || (text.regionMatches(true, 0, first, 0, 1) && text.regionMatches(1, first, 1, first.length() - 1));
    }

    String filled(Map<String, String> values) {
        return SLOT.matcher(translation)
                .replaceAll(slot -> Matcher.quoteReplacement(requireNonNull(values.get(slot.group(2)))));
    }
}
