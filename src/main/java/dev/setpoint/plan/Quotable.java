package dev.setpoint.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A text in which quotes are looked up, whatever their case, spacing, quote marks and edge punctuation. */
record Quotable(String folded) {
    private static final String QUOTE_MARKS = "\"'`“”‘’„«»「」『』";
    private static final Pattern CORE = Pattern.compile("\\P{P}(?:.*\\P{P})?", Pattern.DOTALL);

    static Quotable of(String text) {
        StringBuilder folded = new StringBuilder(text.length());
        text.codePoints()
                .filter(c -> !Character.isWhitespace(c) && !Character.isSpaceChar(c) && QUOTE_MARKS.indexOf(c) < 0)
                .forEach(c -> folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(c))));
        return new Quotable(folded.toString());
    }

    /** From {@code start} up to {@code end} of the folded text. */
    record Span(int start, int end) {}

    /** Where {@code quote} occurs. One with no words occurs nowhere. */
    List<Span> find(String quote) {
        List<Span> spans = new ArrayList<>();
        Matcher core = CORE.matcher(of(quote).folded);
        if (core.find()) {
            String words = core.group();
            for (int at = folded.indexOf(words); at >= 0; at = folded.indexOf(words, at + words.length())) {
                spans.add(new Span(at, at + words.length()));
            }
        }
        return spans;
    }

    boolean holds(String quote) {
        return !find(quote).isEmpty();
    }
}
