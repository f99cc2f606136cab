package dev.setpoint.settings;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What follows a label, where that has the shape of commands, ids or paths and not of a sentence.
 *
 * @param end where the item's own text goes on
 */
record LabelValue(List<String> entries, int end) {
    private static final String PASSES = "(?: (?:(?:should|must) )?(?:pass(?:es)?|succeeds?))?";
    private static final Pattern NEXT_SPAN = Pattern.compile("(?:[\\s,]|and |&& |(?i:run) )*+" + Labels.SPAN);
    private static final Pattern AFTER_SPANS =
            Pattern.compile(PASSES + "[*_]*+(?:\\.|(?=\\h*+(?:$|[\\n()\\[\\]（）|;,。—–-]|" + Labels.NAME + ")))");
    private static final Pattern PROMPT = Pattern.compile("(?m)^\\$ ");

    private static final Pattern TOKEN = Pattern.compile("\"[^\"\\n]*+\"|(?<!\\w)'[^'\\n]*+'|`[^`\\n]*+`"
            + "|(?<end>\\n|(?:[(\\[（]|(?<=[\\s,;]))" + Labels.NAME + "(?=\\s|`))|(?<open>[(\\[（])|(?<close>[)\\]）])");
    private static final Pattern PUNCTUATION = Pattern.compile("(?:\\s[-—–|]{1,2}|[,;，；。]|(?<=[\\p{L}\\p{N}`\"])\\.)$");
    /** A command, less the words and quotes around it. */
    private static final Pattern WORDED =
            Pattern.compile("(?s)(?:(?i:run) )?(?:[\"'“‘]([^\"'“”‘’]*+)[\"'”’]|(.*?))" + PASSES);

    private static final Pattern PROGRAM = Pattern.compile("(?:[A-Z_]++=\\S*+ )*+(?:(?:"
            + "npm|npx|pnpm|yarn|bunx?|deno|node|tsc|jest|vitest|eslint|python[\\d.]*|pytest|uvx?|poetry|tox|ruff|mypy"
            + "|cargo|mvn|gradle|java|dotnet|ctest|cmake|bazel|bundle|rake|rspec|ruby|php|composer|phpunit|mix|swift"
            + "|docker|curl|git|grep|diff|cmp|cd|sh|bash"
            // These are English verbs too.
            + "|go (?:test|vet|build|run)|test [!$\"-]\\S*|make(?! (?:sure|it|an?|the|certain) )"
            + ")(?:\\s.*)?|\\.{1,2}/\\S.*)");
    /** A piece of shell, a script's path, or an unknown program with a flag, a file or {@code test} after it. */
    private static final Pattern LIKE_A_COMMAND = Pattern.compile("true|false|exit \\d+|[!\\[] .*"
            + "|[a-z][\\w.-]*+/\\S{2,}(?: .*)?"
            + "|[a-z][\\w.-]*+(?: [\\w:-]++)? (?:--?[a-zA-Z].*|[\\w-]++[/.]\\w\\S*+(?: -.*)?|&& .*)"
            + "|[a-z][\\w.-]*+ tests?");

    private static final Pattern REQUEST =
            Pattern.compile("(?:GET|POST|PUT|PATCH|DELETE|HEAD) .*|https?://.*|/[\\w-]*");

    private static final Pattern ENTRY = Pattern.compile("`([^`]++)`|((?:\\{[^{}]*+}|[^,，、`\"#])++)");
    private static final Pattern PATH = Pattern.compile("[/.*]");
    private static final Pattern NOTHING = Pattern.compile("(?i)none|nothing|n/a|[-—–]?");

    /** The value of {@code label}, which was just found in {@code text} and stands for {@code key}. */
    static Optional<LabelValue> after(String key, String text, Matcher label, boolean setOff) {
        int start = label.end();
        boolean check = key.equals("check");
        if (!setOff && (!check || start == text.length() || Character.isLetter(text.charAt(start)))) {
            return Optional.empty();
        }
        if (check && NEXT_SPAN.matcher(text).region(start, text.length()).lookingAt()) {
            Predicate<String> runs = setOff ? REQUEST.asMatchPredicate().negate() : PROGRAM.asMatchPredicate();
            return spans(text, start).filter(value -> value.entries.stream().allMatch(runs));
        }
        int end = endOfPlain(text, start);
        String typed = text.substring(start, end).strip();
        String stress = requireNonNullElse(label.group("stress"), "");
        if (!label.group("colon").contains(stress)) {
            // Emphasis that never closes is part of a name, as in _id.
            if (!typed.endsWith(stress)) {
                return Optional.empty();
            }
            typed = typed.substring(0, typed.length() - stress.length());
        }
        typed = PUNCTUATION.matcher(typed).replaceFirst("").strip();
        return check ? command(typed, setOff, end) : names(key, typed, end);
    }

    /** Commands in backticks or a fence, as far as no sentence goes on after them. */
    private static Optional<LabelValue> spans(String text, int start) {
        List<String> commands = new ArrayList<>();
        int taken = 0;
        int end = start;
        Matcher next = NEXT_SPAN.matcher(text);
        Matcher after = AFTER_SPANS.matcher(text);
        for (int at = start; next.region(at, text.length()).lookingAt(); at = next.end()) {
            if (at > start && text.substring(at, next.start("ticks")).contains("\n")) {
                break;
            }
            String code = PROMPT.matcher(next.group("code").strip()).replaceAll("");
            boolean script = code.contains("\n") && next.group("ticks").equals("```");
            commands.add(script ? "set -e\n" + code : code.replace('\n', ' '));
            if (after.region(next.end(), text.length()).lookingAt()) {
                taken = commands.size();
                end = after.end();
            }
        }
        return taken == 0 ? Optional.empty() : Optional.of(new LabelValue(commands.subList(0, taken), end));
    }

    /** Before the next label, the bracket that closes around the value, or the end of the line. */
    private static int endOfPlain(String text, int start) {
        int depth = 0;
        for (Matcher token = TOKEN.matcher(text).region(start, text.length()); token.find(); ) {
            depth += token.group("open") != null ? 1 : token.group("close") != null ? -1 : 0;
            if (depth < 0 || token.group("end") != null) {
                return token.start();
            }
        }
        return text.length();
    }

    /** A command without backticks. */
    static Optional<LabelValue> command(String typed, boolean setOff, int end) {
        Matcher worded = WORDED.matcher(typed);
        String command = worded.matches() ? requireNonNullElse(worded.group(1), worded.group(2)) : typed;
        return PROGRAM.matcher(command).matches()
                        || (setOff && LIKE_A_COMMAND.matcher(command).matches())
                ? Optional.of(new LabelValue(List.of(command), end))
                : Optional.empty();
    }

    /** Ids or paths. A need of several words stays whole, to be found by its text or reported. */
    private static Optional<LabelValue> names(String key, String typed, int end) {
        List<String> entries = new ArrayList<>();
        for (Matcher entry = ENTRY.matcher(typed.replace(" and ", ",")); entry.find(); ) {
            String name = requireNonNullElse(entry.group(1), entry.group(2)).strip();
            List<String> words =
                    Stream.of(name.split(" ")).filter(word -> !word.isEmpty()).toList();
            if (entry.group(1) != null || words.size() < 2 || key.equals("needs")) {
                entries.add(name);
            } else if (key.equals("writes") && words.stream().allMatch(PATH.asPredicate())) {
                entries.addAll(words);
            } else {
                return Optional.empty();
            }
        }
        entries.removeIf(NOTHING.asMatchPredicate());
        return typed.isEmpty() || (key.equals("id") && entries.size() != 1)
                ? Optional.empty()
                : Optional.of(new LabelValue(entries, end));
    }
}
