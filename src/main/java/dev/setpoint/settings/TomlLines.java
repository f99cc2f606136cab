package dev.setpoint.settings;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the line of a key in TOML, which the parser doesn't keep. */
final class TomlLines {
    private static final String STRING =
            "\"\"\"(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"{3,5}|'''.*?'{3,5}|\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'";
    private static final Pattern TOKEN = Pattern.compile(
            "(?ms)#[^\\n]*+|^\\h*+\\[(?<many>\\[)?(?<heading>[\\w\\h.\"'-]++)]]?|(?<key>[\\w-]++|\"[^\"\\\\\\n]*+\"|'[^'\\n]*+')\\h*+[=.]|"
                    + STRING + "|[\\w-]++|[\\[\\]{}]");

    private TomlLines() {}

    /** Where a table, a key or a list's element starts. */
    private record Place(String pointer, int offset, boolean dotted) {}

    /** The line of {@code pointer}, such as {@code /unit/0/needs}, or of the nearest thing around it. */
    static int find(UserFile file, String pointer) {
        List<Place> places = places(file.text());
        return file.lineAt(places.stream()
                .filter(place -> within(pointer, place.pointer))
                .findFirst()
                .or(() -> places.stream()
                        .filter(place -> within(place.pointer, pointer))
                        .max(Comparator.comparingInt(place -> place.pointer.length())))
                .map(Place::offset)
                .orElse(0));
    }

    /** The line of the first key that is set again. The parser notices that only at the key after it. */
    static Optional<Integer> repeated(UserFile file) {
        Set<String> seen = new HashSet<>();
        return places(file.text()).stream()
                .filter(place -> !place.dotted && !seen.add(place.pointer))
                .findFirst()
                .map(place -> file.lineAt(place.offset));
    }

    private static boolean within(String outer, String inner) {
        return (inner + "/").startsWith(outer + "/");
    }

    private static List<Place> places(String text) {
        List<Place> places = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        Deque<String> around = new ArrayDeque<>(List.of(""));
        String key = "";

        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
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
                here = key.isEmpty() ? next(around.element(), counts) : "";
                around.push(key.isEmpty() ? here : key);
                key = "";
            } else if ((token.group().equals("]") || token.group().equals("}")) && around.size() > 1) {
                around.pop();
                key = "";
            }
            if (!here.isEmpty()) {
                places.add(new Place(here, token.start(), token.group().endsWith(".")));
            }
        }
        return places;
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
