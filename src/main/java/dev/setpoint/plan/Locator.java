package dev.setpoint.plan;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file, or some lines of it, written {@code path} or {@code path:first-last}.
 *
 * @param lines how many; 0 for the whole file
 */
record Locator(String path, long lines) {
    private static final int TOKENS_A_LINE = 12;
    static final int BYTES_A_TOKEN = 4;
    private static final Pattern RANGE = Pattern.compile("(.+):(\\d{1,9})(?:-(\\d{1,9}))?");

    static Locator of(String written) {
        String path = written.startsWith("./") ? written.substring(2) : written;
        Matcher range = RANGE.matcher(path);
        if (!range.matches()) {
            return new Locator(path, 0);
        }
        long first = Long.parseLong(range.group(2));
        long last = range.group(3) == null ? first : Long.parseLong(range.group(3));
        return new Locator(range.group(1), Math.abs(last - first) + 1);
    }

    long tokens(long fileBytes) {
        long whole = fileBytes / BYTES_A_TOKEN;
        return lines == 0 ? whole : Math.min(whole, lines * TOKENS_A_LINE);
    }
}
