package dev.setpoint.settings;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the line of a key in valid TOML, which the parser doesn't keep. */
final class TomlLines {
    private static final String STRING =
            "\"\"\"(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"{3,5}|'''.*?'{3,5}|\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'";
    private static final Pattern TOKEN = Pattern.compile(
            "(?ms)#[^\\n]*+|^\\h*+\\[(?<many>\\[)?(?<heading>[\\w\\h.\"'-]++)]]?|(?<key>[\\w-]++|\"[^\"\\\\\\n]*+\"|'[^'\\n]*+')\\h*+[=.]|"
                    + STRING + "|[\\w-]++|[\\[\\]{}]");

    private TomlLines() {}

    /** The line of {@code pointer}, such as {@code /unit/0/needs}, or of the nearest thing around it. */
    static int find(UserFile file, String pointer) {
        Map<String, Integer> counts = new HashMap<>();
        Deque<String> around = new ArrayDeque<>(List.of(""));
        String key = "";
        String nearest = "";
        int offset = 0;
        for (Matcher token = TOKEN.matcher(file.text()); token.find(); ) {
            String here = "";
            if (token.group("heading") != null) {
                if (around.size() == 1) {
                    here = heading(token.group("heading"), token.group("many") != null, counts);
                    around = new ArrayDeque<>(List.of(here));
                }
            } else if (token.group("key") != null) {
                key = around.element() + "/" + plain(token.group("key"));
                here = key;
            } else if (token.group().equals("[") || token.group().equals("{")) {
                here = key.isEmpty() ? next(around.element(), counts) : key;
                around.push(here);
                key = "";
            } else if ((token.group().equals("]") || token.group().equals("}")) && around.size() > 1) {
                around.pop();
                key = "";
            }
            if (here.length() > nearest.length() && (pointer + "/").startsWith(here + "/")) {
                nearest = here;
                offset = token.start();
            }
        }
        return file.lineAt(offset);
    }

    private static String heading(String heading, boolean many, Map<String, Integer> counts) {
        String path = "";
        for (String part : heading.split("\\.", -1)) {
            Integer count = counts.get(path);
            path += (count == null ? "" : "/" + (count - 1)) + "/" + plain(part);
        }
        return many ? next(path, counts) : path;
    }

    private static String next(String list, Map<String, Integer> counts) {
        return list + "/" + (counts.merge(list, 1, Integer::sum) - 1);
    }

    private static String plain(String key) {
        return key.strip().replace("\"", "").replace("'", "");
    }
}
