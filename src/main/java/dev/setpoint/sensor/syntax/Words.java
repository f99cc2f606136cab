package dev.setpoint.sensor.syntax;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Word lists, written as one string so that a table stays readable. */
final class Words {
    private static final Pattern SEPARATOR = Pattern.compile("[^\\p{L}\\p{N}_$!]+");

    private Words() {}

    static Set<String> of(String text) {
        return Set.copyOf(in(text));
    }

    static List<String> in(String text) {
        return SEPARATOR.splitAsStream(text).filter(word -> !word.isEmpty()).toList();
    }

    static String last(String text) {
        List<String> words = in(text);
        return words.isEmpty() ? "" : words.getLast();
    }
}
