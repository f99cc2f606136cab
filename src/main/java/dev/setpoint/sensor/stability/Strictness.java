package dev.setpoint.sensor.stability;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Compares two versions of a tool's configuration, in JSON, TOML, INI, YAML or JavaScript, as sets of keys and values.
 * A configuration can be a program, so whatever is not plainly as strict as before counts as loosened.
 */
public final class Strictness {
    private static final Pattern TOKEN =
            Pattern.compile("(?m)^\\s*(?://|#).*|\\s(?://|#) .*|^\\[+(?<section>[^]\\n]+)]+\\s*$"
                    + "|(?<word>[\\w@$*!./-]+)[\"']?(?<key>\\s*[:=(])?");
    private static final Pattern STRICT = Pattern.compile(
            ".*=(error|deny|forbid)|\\S* (strict\\w*|always\\w+|no_?(implicit|unused|unchecked|fallthrough|property)\\w+"
                    + "|disallow_\\w+|warn_\\w+|check\\w+|exact\\w+)=true|\\S* extend-select=.*");
    /** A longer list of these is stricter, but the first entry replaces a default. */
    private static final Pattern WIDENS = Pattern.compile("\\S* (select|include|references|path)=.*");

    private static final Pattern LAX = Pattern.compile(
            ".*(ignore|exclude|disable|suppress)[^=]*=(?!false$).*|.*=(off|allow)|\\S* strict\\w*=false");

    private Strictness() {}

    public static boolean loosened(String before, String after) {
        Set<String> old = entries(before);
        Set<String> now = entries(after);
        Set<String> oldKeys = new HashSet<>();
        old.forEach(entry -> oldKeys.add(key(entry)));
        Set<String> raised = new HashSet<>();
        for (String entry : now) {
            if (old.contains(entry)) {
                continue;
            }
            if (STRICT.matcher(entry).matches()) {
                raised.add(entry.contains("select=") ? "" : key(entry));
            } else if (!(WIDENS.matcher(entry).matches() && oldKeys.contains(key(entry)))) {
                return true;
            }
        }
        return old.stream()
                .anyMatch(entry -> !now.contains(entry)
                        && !raised.contains(key(entry))
                        && !LAX.matcher(entry).matches());
    }

    /** Each as {@code section key=value}. A repeat is marked, since a second {@code off} can reach other files. */
    private static Set<String> entries(String text) {
        Set<String> entries = new LinkedHashSet<>();
        String section = "";
        String key = "";
        for (Matcher token = TOKEN.matcher(text.toLowerCase(Locale.ROOT)); token.find(); ) {
            if (token.group("section") != null) {
                section = token.group("section").replace(" ", "");
            } else if (token.group("key") != null) {
                key = token.group("word");
            } else if (token.group("word") != null) {
                String entry = section + " " + key + "=" + token.group("word");
                while (!entries.add(entry)) {
                    entry = "+" + entry;
                }
            }
        }
        return entries;
    }

    private static String key(String entry) {
        return entry.substring(0, entry.lastIndexOf('='));
    }
}
