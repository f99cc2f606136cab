package dev.setpoint.settings;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of a checklist's item, split into what its labels name and the goal that is left.
 *
 * <p>Prose has colons too, so a label counts only if it is set off from the sentence and its value has the right shape.
 * In mid-sentence only a check counts, and only if it starts with a known program.
 *
 * @param id empty if it has none
 */
record Labels(String goal, String id, List<String> checks, List<String> needs, List<String> writes) {
    private static final String SPAN = "(?<!`)(?<ticks>`{1,3}+)(?!`)(?<code>(?s:.+?))(?<!`)\\k<ticks>(?!`)";
    private static final String NAME = "(?<![\\p{Alnum}/*_])(?<!\\p{Alnum}-)(?<stress>[*_]{1,3}+)?"
            + "(?i:(?<name>checks?|verify|id|needs|depends[ _-]on|writes))"
            + "(?<colon>[*_]{0,3} ?[:：](?:[*_]{1,3}(?=\\s|`|$))?)";
    private static final Pattern LEAD = Pattern.compile("[(\\[（]?" + NAME);
    private static final Pattern SPAN_OR_LABEL = Pattern.compile(SPAN + "|" + NAME);
    private static final Pattern SET_OFF =
            Pattern.compile("(?:^|[\\n\\x00(\\[（|;,；，。—–→]|[.!?]\\s|\\s-{1,2}>?\\s|\\n- )\\h*$");

    /** Stands where a label was. */
    private static final String CUT = "\0";

    private static final Pattern NEXT_COMMAND = Pattern.compile("(?:[\\s,]|and |&& |(?i:run) )*+" + SPAN);
    private static final String PASSES = "(?: (?:(?:should|must) )?(?:pass(?:es)?|succeeds?))?";
    private static final Pattern AFTER_COMMAND =
            Pattern.compile(PASSES + "[*_]*+(?:\\.|(?=\\h*+(?:$|[\\n()\\[\\]（）|;,。—–-]|" + NAME + ")))");
    private static final Pattern VALUE_TOKEN = Pattern.compile(
            "\"[^\"\\n]*+\"|(?<!\\w)'[^'\\n]*+'|`[^`\\n]*+`|(?<open>[(\\[（])|(?<close>[)\\]）])|(?<end>\\n|(?<=[\\s,;])"
                    + NAME + "(?=\\s|`))");
    private static final Pattern PROGRAM = Pattern.compile(
            "(?:[A-Z_]++=\\S*+ )*+(?:(?:npm|npx|pnpm|yarn|bunx?|deno|node|tsc|jest|vitest|eslint|python[\\d.]*|pytest|uvx?|poetry|tox|ruff|mypy|cargo|mvn"
                    + "|gradle|java|dotnet|ctest|cmake|bazel|bundle|rake|rspec|ruby|php|composer|phpunit|mix|swift|docker|curl|git|grep|diff|cmp|cd|sh|bash"
                    + "|go (?:test|vet|build|run)|test [!$\"-]\\S*|make(?! (?:sure|it|an?|the|certain) ))(?:\\s.*)?|\\.{1,2}/\\S.*)");
    private static final Pattern LIKE_A_COMMAND = Pattern.compile(
            "true|false|exit \\d+|[!\\[] .*|[a-z][\\w.-]*+/\\S{2,}(?: .*)?|[a-z][\\w.-]*+(?: [\\w:-]++)? (?:--?[a-zA-Z].*|[\\w.-]++[/.]\\w\\S*+(?: -.*)?|&& .*)|[a-z][\\w.-]*+ tests?");
    private static final Pattern REQUEST =
            Pattern.compile("(?:GET|POST|PUT|PATCH|DELETE|HEAD) .*|https?://.*|/[\\w-]*");
    private static final Pattern ENTRY = Pattern.compile("`([^`]++)`|((?:[^,，、`{]|\\{[^}]*+})++)");
    private static final Pattern NOTHING = Pattern.compile("(?i)none|nothing|n/a|[-—–]?");
    private static final Pattern STRESS = Pattern.compile(
            SPAN
                    + "|(?<![^\\s(])(?<mark>\\*{1,3}+|_|__(?=[^_]* ))(?<words>[^\\s*_/.][^*\\n]{0,500}?)(?<![\\s/])\\k<mark>(?=[\\s,:;!?)]|\\.?$|\\.\\s)");

    private record Value(List<String> entries, int end) {}

    /** Whether {@code line} starts with a label's word. */
    static boolean lead(String line) {
        return LEAD.matcher(line).lookingAt();
    }

    /** Whether {@code line} is a label whose values are on the lines below. */
    static boolean bare(String line) {
        return LEAD.matcher(line).matches();
    }

    /** Whether {@code line} holds labels and nothing else. */
    static boolean fill(String line) {
        return lead(line) && (bare(line) || of(line).goal.isEmpty());
    }

    static Labels of(String text) {
        Map<String, List<String>> found = new HashMap<>();
        StringBuilder goal = new StringBuilder();
        int from = 0;
        for (Matcher label = SPAN_OR_LABEL.matcher(text); label.find(from); ) {
            goal.append(text, from, label.start());
            String key = label.group("name") == null ? "" : key(label.group("name"));
            boolean setOff = !key.isEmpty()
                    && (label.group("stress") != null
                            || SET_OFF.matcher(goal.substring(Math.max(0, goal.length() - 20)))
                                    .find());
            Optional<Value> value = key.isEmpty() ? quotedWhole(label, text) : value(key, text, label, setOff);
            value.ifPresent(one -> found.computeIfAbsent(key.isEmpty() ? "check" : key, none -> new ArrayList<>())
                    .addAll(one.entries));
            goal.append(value.isPresent() ? CUT : label.group());
            from = value.map(Value::end).orElse(label.end());
        }
        return new Labels(
                tidy(goal + text.substring(from)),
                found.getOrDefault("id", List.of("")).get(0),
                List.copyOf(found.getOrDefault("check", List.of())),
                List.copyOf(found.getOrDefault("needs", List.of())),
                List.copyOf(found.getOrDefault("writes", List.of())));
    }

    private static String key(String name) {
        String word = name.toLowerCase(Locale.ROOT);
        return word.startsWith("depends") ? "needs" : word.equals("verify") || word.equals("checks") ? "check" : word;
    }

    /** A label that is inside the backticks, at the end of its line. */
    private static Optional<Value> quotedWhole(Matcher span, String text) {
        Matcher label = LEAD.matcher(span.group("code"));
        if (!label.lookingAt()
                || !key(label.group("name")).equals("check")
                || (span.end() < text.length() && text.charAt(span.end()) != '\n')) {
            return Optional.empty();
        }
        return Optional.of(span.group("code").substring(label.end()).strip())
                .filter(PROGRAM.asMatchPredicate())
                .map(command -> new Value(List.of(command), span.end()));
    }

    private static Optional<Value> value(String key, String text, Matcher label, boolean setOff) {
        int start = label.end();
        if (!setOff && (!key.equals("check") || start == text.length() || Character.isLetter(text.charAt(start)))) {
            return Optional.empty();
        }
        if (key.equals("check")
                && NEXT_COMMAND
                        .matcher(text)
                        .region(start, text.length())
                        .useTransparentBounds(true)
                        .lookingAt()) {
            return quoted(text, start)
                    .filter(value -> value.entries.stream()
                            .allMatch(setOff ? REQUEST.asMatchPredicate().negate() : PROGRAM.asMatchPredicate()));
        }
        int end = endOfValue(text, start);
        String typed = text.substring(start, end).strip();
        String stress = requireNonNullElse(label.group("stress"), "");
        if (!label.group("colon").contains(stress) && typed.endsWith(stress)) {
            typed = typed.substring(0, typed.length() - stress.length());
        }
        String plain = typed.replaceFirst("(?:\\s[-—–|]{1,2}|[,;，；。]|(?<=[\\p{L}\\p{N}`\"])\\.)$", "")
                .strip();
        return (key.equals("check") ? command(plain, setOff) : entries(key, plain))
                .map(entries -> new Value(entries, end));
    }

    /** Commands in backticks or a fence, if no sentence goes on after them. */
    private static Optional<Value> quoted(String text, int start) {
        List<String> commands = new ArrayList<>();
        int taken = 0;
        int end = start;
        Matcher next = NEXT_COMMAND.matcher(text).useTransparentBounds(true);
        Matcher after = AFTER_COMMAND.matcher(text);

        for (int at = start; next.region(at, text.length()).lookingAt(); at = next.end()) {
            if (at > start && text.substring(at, next.start("ticks")).contains("\n")) {
                break;
            }
            String code = next.group("code").strip().replaceAll("(?m)^\\$ ", "");
            commands.add(
                    code.contains("\n") && next.group("ticks").length() == 3
                            ? "set -e\n" + code
                            : code.replace('\n', ' '));
            if (after.region(next.end(), text.length()).lookingAt()) {
                taken = commands.size();
                end = after.end();
            }
        }
        return taken == 0 ? Optional.empty() : Optional.of(new Value(commands.subList(0, taken), end));
    }

    /** Before the next label, the bracket that closes around it, or the end of the line. */
    private static int endOfValue(String text, int start) {
        int depth = 0;
        for (Matcher token = VALUE_TOKEN.matcher(text).region(start, text.length()); token.find(); ) {
            if (token.group("open") != null
                    && lead(text.substring(token.start(), Math.min(text.length(), token.start() + 24)))) {
                return token.start();
            }
            depth += token.group("open") != null ? 1 : token.group("close") != null ? -1 : 0;
            if (depth < 0 || token.group("end") != null) {
                return token.start();
            }
        }
        return text.length();
    }

    private static Optional<List<String>> command(String typed, boolean setOff) {
        String command = typed.replaceFirst("^(?i:run) ", "")
                .replaceFirst(PASSES + "$", "")
                .replaceFirst("^[\"'“‘]([^\"'“”‘’]*)[\"'”’]$", "$1");
        return PROGRAM.matcher(command).matches()
                        || (setOff && LIKE_A_COMMAND.matcher(command).matches())
                ? Optional.of(List.of(command))
                : Optional.empty();
    }

    /** Ids or paths. A need that is no id stays whole, to be found by its text or reported. */
    private static Optional<List<String>> entries(String key, String typed) {
        List<String> entries = new ArrayList<>();
        for (Matcher entry = ENTRY.matcher(typed.replaceAll(",? and ", ",")); entry.find(); ) {
            String word =
                    requireNonNullElse(entry.group(1), entry.group(2)).strip().replaceAll("^[#\"]|\"$", "");
            List<String> words = List.of(word.split("\\s+"));
            if (entry.group(1) != null || words.size() == 1 || key.equals("needs")) {
                entries.add(word);
            } else if (key.equals("writes") && words.stream().allMatch(path -> path.matches(".*[/.*].*"))) {
                entries.addAll(words);
            } else {
                return Optional.empty();
            }
        }
        entries.removeIf(NOTHING.asMatchPredicate());
        return typed.isEmpty() || (key.equals("id") && entries.size() != 1) ? Optional.empty() : Optional.of(entries);
    }

    /** Takes out what only held the labels, and the marks of emphasis. */
    private static String tidy(String goal) {
        String cut = goal.replaceAll("\\x00(?:[\\h,;|，；—–-]*+\\x00)++", CUT)
                .replaceAll("[*_]{0,3}[(\\[（]\\x00\\h*+[)\\]）][*_]{0,3}", CUT)
                .replaceAll("(?<=[(\\[（])\\x00[\\h,;]*+", "")
                .replaceAll("(?m)^(?:- )?(?:\\x00\\h*+)++$\\n?", "")
                .replaceAll("(?m)^(- )?\\x00[\\h,;:|—–-]*+", "$1")
                .replaceAll("(?:[\\h,;|，；—–→]|\\h--?>?){0,8}\\x00", "");
        return STRESS.matcher(cut)
                .replaceAll(part -> Matcher.quoteReplacement(requireNonNullElse(part.group(4), part.group())))
                .strip();
    }
}
