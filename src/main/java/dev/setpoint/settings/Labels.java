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
import java.util.stream.Stream;

/**
 * The text of a checklist's item, split into what its labels name and the goal that is left.
 *
 * <p>Prose has colons too, so a label counts only if it is set off from the sentence and its value has the right shape.
 * In mid-sentence only a check counts, and only if it starts with a known program.
 *
 * @param id empty if it has none
 */
record Labels(String goal, String id, List<String> checks, List<String> needs, List<String> writes) {
    static final String SPAN = "(?<!`)(?<ticks>`{1,3}+)(?!`)(?<code>(?s:.+?))(?<!`)\\k<ticks>(?!`)";
    static final String NAME = "(?<![\\p{Alnum}/*_])(?<!\\p{Alnum}-)(?<stress>[*_]{1,3}+)?"
            + "(?i:(?<name>checks?|verify|id|needs|depends[ _-]on|writes))"
            + "(?<colon>[*_]{0,3} ?[:：](?:[*_]{1,3}(?=\\s|`|$))?)";
    private static final Pattern LEAD = Pattern.compile("[(\\[（]?" + NAME);
    private static final Pattern SPAN_OR_LABEL = Pattern.compile(SPAN + "|" + NAME);
    private static final Pattern SET_OFF =
            Pattern.compile("(?:^|[\\n\\x00(\\[（|;,；，。—–→]|[.!?]\\s|\\s-{1,2}>?\\s|\\n- )\\h*$");

    /** Stands where a label was. */
    private static final String CUT = "\0";

    /** In turn: what is between labels, their brackets, what follows them in a bracket or a line, and what leads to them. */
    private static final List<Pattern> AROUND_A_CUT = Stream.of(
                    "\\x00(?:[\\h,;|，；—–-]*+\\x00)++",
                    "[*_]{0,3}[(\\[（]\\x00\\h*+[)\\]）][*_]{0,3}",
                    "(?<=[(\\[（\\n]|\\n- |^)\\x00[\\h,;:|—–-]*+",
                    "\\n(?:- )?\\x00++(?=\\n|$)",
                    "(?<![\\n\\h,;|，；—–→-])(?:[\\h,;|，；—–→]|(?<=[\\h-])(?:->?))*+\\x00")
            .map(Pattern::compile)
            .toList();

    /** Emphasis outside backticks, but not the stars of a glob or the underscores of a name. */
    private static final Pattern STRESS = Pattern.compile(
            SPAN
                    + "|(?<![^\\s(])(?<mark>\\*{1,3}+|_|__(?=[^_]* ))(?<words>[^\\s*_/.][^*\\n]{0,200}?)(?<![\\s/])\\k<mark>(?=[\\s,:;!?)]|\\.?$|\\.\\s)");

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
            Optional<LabelValue> value =
                    key.isEmpty() ? inSpan(label, text) : LabelValue.after(key, text, label, setOff);
            value.ifPresent(one -> found.computeIfAbsent(key.isEmpty() ? "check" : key, none -> new ArrayList<>())
                    .addAll(one.entries()));
            goal.append(value.isPresent() ? CUT : label.group());
            from = value.map(LabelValue::end).orElse(label.end());
        }
        return new Labels(
                tidy(goal + text.substring(from)),
                found.getOrDefault("id", List.of("")).getFirst(),
                List.copyOf(found.getOrDefault("check", List.of())),
                List.copyOf(found.getOrDefault("needs", List.of())),
                List.copyOf(found.getOrDefault("writes", List.of())));
    }

    private static String key(String name) {
        String word = name.toLowerCase(Locale.ROOT);
        return word.startsWith("depends") ? "needs" : word.equals("verify") || word.equals("checks") ? "check" : word;
    }

    /** A check's label that is inside the backticks, at the end of its line. */
    private static Optional<LabelValue> inSpan(Matcher span, String text) {
        Matcher label = LEAD.matcher(span.group("code"));
        boolean last = span.end() == text.length() || text.charAt(span.end()) == '\n';
        return last && label.lookingAt() && key(label.group("name")).equals("check")
                ? LabelValue.command(span.group("code").substring(label.end()).strip(), false, span.end())
                : Optional.empty();
    }

    /** Takes out what only held the labels, and the marks of emphasis. */
    private static String tidy(String goal) {
        for (Pattern remains : goal.contains(CUT) ? AROUND_A_CUT : List.<Pattern>of()) {
            goal = remains.matcher(goal).replaceAll(CUT);
        }
        return STRESS.matcher(goal.replace(CUT, ""))
                .replaceAll(part -> Matcher.quoteReplacement(requireNonNullElse(part.group(4), part.group())))
                .strip();
    }
}
