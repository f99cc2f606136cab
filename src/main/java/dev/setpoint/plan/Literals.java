package dev.setpoint.plan;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The words of a goal that tell one choice from another: numbers, quoted text, paths, URLs and identifiers. */
final class Literals {
    private static final Pattern CANDIDATE = Pattern.compile(
            "(?m)^[ \\t#]*+\\d{1,3}[.)](?=\\s)" // the number of a list item, which is passed over
                    + "|(`[^`\\n]{1,200}+`|\"[^\"\\n]{1,200}+\"|“[^”\\n]{1,200}+”|「[^」\\n]{1,200}+」"
                    + "|(?<!\\w)'[^'\\n]{1,200}+'(?!\\w))"
                    + "|(https?://[!-~&&[^<>\"'`)\\]]]++|\\d{1,3}(?:,\\d{3}){1,6}(?!\\d)|[\\w./-]++)");
    private static final Pattern CORE = Pattern.compile("(?:\\.{0,2}/|\\.(?=\\w)|-(?=\\d))?\\w(?:.*[\\w/])?");
    private static final Pattern WITH_UNIT = Pattern.compile("(\\d[\\d.]*+)-?[A-Za-z]++");
    private static final Pattern DISTINCTIVE = Pattern.compile("[\\d_/]|[a-z][A-Z]|(?<!\\.)\\.\\w");
    private static final Set<String> PROSE = Set.of("e.g", "i.e", "and/or", "n/a", "w/o", "a.k.a");

    private Literals() {}

    /** Those of {@code source} that appear nowhere in {@code plan}, as the source spells them. */
    static List<String> lost(String source, Plan plan) {
        String kept = plain(texts(plan).collect(joining(" \0 ")));
        return CANDIDATE
                .matcher(source)
                .results()
                .flatMap(match -> match.group(1) != null ? unquoted(match.group(1)) : word(match.group(2)))
                .distinct()
                .filter(literal -> !appears(plain(literal), kept))
                .toList();
    }

    private static Stream<String> unquoted(String quoted) {
        return Stream.of(quoted.substring(1, quoted.length() - 1).strip()).filter(text -> !text.isEmpty());
    }

    private static Stream<String> word(@Nullable String candidate) {
        Matcher core = CORE.matcher(requireNonNullElse(candidate, "").replaceAll("\\.{3,}+", " "));
        if (!core.find()) {
            return Stream.of();
        }
        Matcher measure = WITH_UNIT.matcher(core.group());
        return Stream.of(measure.matches() ? measure.group(1) : core.group())
                .filter(word -> DISTINCTIVE.matcher(word).find() && !PROSE.contains(plain(word)));
    }

    private static String plain(String text) {
        return text.toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
    }

    /** As a whole word: 5 is not in 50, 2.5 or R5, though it is in 5ms. */
    private static boolean appears(String literal, String text) {
        boolean number = literal.chars().allMatch(c -> Character.isDigit(c) || c == '.' || c == ',');
        return text.contains(literal)
                && Pattern.compile((number ? "(?<!\\w|\\d\\.)" : "(?<!\\w(?=\\w))")
                                + Pattern.quote(literal)
                                + (number ? "(?!\\.?\\d)" : "(?!(?<=\\w)\\w)"))
                        .matcher(text)
                        .find();
    }

    private static Stream<String> texts(Plan plan) {
        return Stream.of(
                        Stream.of(plan.goal()),
                        plan.system().stream(),
                        plan.requirements().stream().flatMap(it -> Stream.of(it.text(), it.quote(), it.evidence())),
                        plan.constraints().stream().flatMap(it -> Stream.of(it.text(), it.quote(), it.evidence())),
                        plan.units().stream().flatMap(Literals::texts))
                .flatMap(texts -> texts);
    }

    private static Stream<String> texts(Subgoal unit) {
        return Stream.of(
                        Stream.of(unit.goal()),
                        unit.criteria().stream().flatMap(it -> Stream.of(it.text(), it.check())),
                        unit.risks().stream().flatMap(it -> Stream.of(it.risk(), it.prevention(), it.checkpoint())),
                        Stream.of(
                                        unit.writes(),
                                        unit.reads(),
                                        unit.forbidden(),
                                        unit.preconditions(),
                                        unit.topics(),
                                        unit.steps())
                                .flatMap(List::stream))
                .flatMap(texts -> texts);
    }
}
