package dev.setpoint.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jline.utils.WCWidth;

/** Text measured in a terminal's columns: a Chinese character or an emoji takes two, and a combining mark none. */
final class Columns {

    /** Terminals disagree on the width of a composed emoji, and agree on that of its parts. */
    private static final Pattern COMPOSES_EMOJI =
            Pattern.compile("[\\uFE0E\\uFE0F\\u20E3\\x{1F3FB}-\\x{1F3FF}\\x{E0020}-\\x{E007F}]|\\u200D(?=\\p{So})");

    private static final Pattern HANGS = Pattern.compile(" *([·✓✗–═] )?");
    private static final String NEVER_FIRST = "，。；：！？、）」』》”…,.;:!?)";
    private static final String NEVER_LAST = "（「『《“(";

    private Columns() {}

    static int of(String text) {
        return text.codePoints().map(Columns::of).sum();
    }

    private static int of(int character) {
        // Two of these make a flag.
        return WCWidth.isRegionalIndicator(character) ? 1 : Math.max(0, WCWidth.wcwidth(character));
    }

    static String pad(String text, int room) {
        return text + " ".repeat(Math.max(0, room - of(text)));
    }

    /** One line of at most {@code room} columns, marked if it was cut. */
    static String cut(String text, int room) {
        String line = plain(text).replace('\n', ' ');
        return of(line) <= room
                ? line
                : line.substring(0, fitting(line, 0, room - 1)).stripTrailing() + "…";
    }

    /** Lines of at most {@code room} columns, broken at spaces and between Chinese characters where that is possible. */
    static List<String> wrap(String text, int room) {
        return wrap(text, room, true);
    }

    /** Like {@link #wrap}, but a path or an address that is too long stays whole, so that it can be copied. */
    static List<String> flow(String text, int room) {
        return wrap(text, room, false);
    }

    private static List<String> wrap(String text, int room, boolean splitsWords) {
        List<String> lines = new ArrayList<>();
        for (String paragraph : plain(text).split("\n", -1)) {
            Matcher bullet = HANGS.matcher(paragraph);
            int hang = bullet.lookingAt() && bullet.end() < room / 2 ? bullet.end() : 0;
            int from = 0;
            do {
                int indent = from == 0 ? 0 : hang;
                int end = end(paragraph, Math.max(from, hang), room - hang, splitsWords);
                String line = paragraph.substring(from, end);
                lines.add(" ".repeat(indent) + (end < paragraph.length() ? line.stripTrailing() : line));
                from = end < paragraph.length() && paragraph.charAt(end) == ' ' ? end + 1 : end;
            } while (from < paragraph.length());
        }
        return lines;
    }

    /** Where the line that starts at {@code from} ends. */
    private static int end(String text, int from, int room, boolean splitsWords) {
        int full = fitting(text, from, room);
        int last = full;
        while (last > from && !breaks(text, last)) {
            last--;
        }
        // A word is split only if no line could hold it, and moving it down would leave this one half empty.
        if (last > from
                && (!splitsWords || last > (from + full) / 2 || breaksBy(text, full, fitting(text, last, room)))) {
            return last;
        }
        int end = full;
        while (!splitsWords && !breaks(text, end)) {
            end++;
        }
        return end;
    }

    private static boolean breaksBy(String text, int from, int to) {
        return IntStream.rangeClosed(from, to).anyMatch(at -> breaks(text, at));
    }

    private static int fitting(String text, int from, int room) {
        int end = from;
        for (int used = 0; end < text.length(); end += Character.charCount(text.codePointAt(end))) {
            used += of(text.codePointAt(end));
            if (used > Math.max(room, 2)) {
                break;
            }
        }
        return end;
    }

    private static boolean breaks(String text, int at) {
        if (at == text.length() || text.charAt(at) == ' ' || text.charAt(at - 1) == ' ') {
            return true;
        }
        int before = text.codePointBefore(at);
        int after = text.codePointAt(at);
        return !Character.isLowSurrogate(text.charAt(at))
                && (of(after) == 2 || (of(before) == 2 && of(after) > 0))
                && NEVER_FIRST.indexOf(after) < 0
                && NEVER_LAST.indexOf(before) < 0;
    }

    private static String plain(String text) {
        return COMPOSES_EMOJI.matcher(text.replace("\t", "  ")).replaceAll("");
    }
}
