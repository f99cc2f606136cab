package dev.setpoint.sensor.report;

import java.util.regex.Pattern;

/** Turns a report's raw text into bounded, colourless values. */
final class Text {
    static final int MAX_MESSAGE = 1_000;
    static final int MAX_TRACE = 3_000;

    /** Stands in for a control character in XML, such as the escape that begins a colour. */
    static final char REPLACEMENT = (char) 0xFFFD;

    private static final Pattern COLOUR = Pattern.compile("[\\e\\x{FFFD}]\\[[0-9;]*m");

    private Text() {}

    static String message(String raw) {
        return clip(raw, MAX_MESSAGE);
    }

    static String trace(String raw) {
        return clip(raw, MAX_TRACE);
    }

    /** Whether more text could still show in a trace, allowing for colours and padding that will be removed. */
    static boolean hasRoom(CharSequence collected) {
        return collected.length() < 2 * MAX_TRACE;
    }

    /** What a stack trace says before its first frame. */
    static String headline(String trace) {
        for (int end = trace.indexOf('\n'); end >= 0; end = trace.indexOf('\n', end + 1)) {
            int word = end + 1;
            while (word < trace.length() && (trace.charAt(word) == ' ' || trace.charAt(word) == '\t')) {
                word++;
            }
            if (trace.startsWith("at ", word)) {
                return trace.substring(0, end);
            }
        }
        return trace;
    }

    /** A count or line number, capped at the largest int; 0 if the text is anything but digits. */
    static int number(String text) {
        long value = 0;
        for (int i = 0; i < text.length(); i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return 0;
            }
            value = Math.min(value * 10 + digit, Integer.MAX_VALUE);
        }
        return (int) value;
    }

    static String or(String preferred, String fallback) {
        return preferred.isBlank() ? fallback : preferred;
    }

    private static String clip(String raw, int limit) {
        boolean coloured = raw.indexOf('\033') >= 0 || raw.indexOf(REPLACEMENT) >= 0;
        var text = (coloured ? COLOUR.matcher(raw).replaceAll("") : raw)
                .replace("\r\n", "\n")
                .strip();
        if (text.length() <= limit) {
            return text;
        }
        int end = Character.isHighSurrogate(text.charAt(limit - 2)) ? limit - 2 : limit - 1;
        return text.substring(0, end) + "…";
    }
}
