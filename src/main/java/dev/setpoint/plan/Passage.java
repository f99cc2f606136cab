package dev.setpoint.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A piece of a goal that is kept or dropped whole.
 *
 * @param gap the white space that follows it
 */
record Passage(Kind kind, String text, String gap) {
    private static final Pattern LINE = Pattern.compile("[^\\n]*+\\n|[^\\n]++");
    private static final Pattern FENCE = Pattern.compile("\\s*+(`{3,}+(?!.*`)|~{3,}+)");
    private static final Pattern HEADING = Pattern.compile("#{1,6}\\s");
    private static final Pattern ITEM = Pattern.compile(" {0,3}(?:[-*+•]\\s|\\d{1,9}(?:[.)]\\s|、))");
    private static final Pattern VERBATIM = Pattern.compile(" {4}|\\t|\\s*+[|>]");
    private static final Pattern SENTENCE_END =
            Pattern.compile("(?<!\\be\\.g|\\bi\\.e)[.!?][\"'”’)]?\\s++|[。！？][”」）]?\\s*+");

    enum Kind {
        SENTENCE,
        HEADING,
        /** An item of a list, with all that is nested in it. */
        ITEM,
        /** Code, a table or a quotation. */
        BLOCK
    }

    /** Whether it introduces the list or block that follows. */
    boolean leadsIn() {
        return kind == Kind.SENTENCE && (text.endsWith(":") || text.endsWith("："));
    }

    /** All of {@code source} but its leading blank lines, in order. */
    static List<Passage> split(String source) {
        List<String> lines =
                LINE.matcher(source).results().map(MatchResult::group).toList();
        List<Passage> passages = new ArrayList<>();
        int from = skip(lines, 0, String::isBlank);
        while (from < lines.size()) {
            Kind kind = kindOf(lines.get(from));
            int to = skip(lines, end(kind, lines, from), String::isBlank);
            String text = String.join("", lines.subList(from, to));
            int start = 0;
            for (Matcher end = SENTENCE_END.matcher(text); kind == Kind.SENTENCE && end.find(); start = end.end()) {
                passages.add(of(kind, text.substring(start, end.end())));
            }
            if (start < text.length()) {
                passages.add(of(kind, text.substring(start)));
            }
            from = to;
        }
        return passages;
    }

    private static Passage of(Kind kind, String withGap) {
        String text = withGap.stripTrailing();
        return new Passage(kind, text, withGap.substring(text.length()));
    }

    private static Kind kindOf(String line) {
        if (FENCE.matcher(line).lookingAt() || VERBATIM.matcher(line).lookingAt()) {
            return Kind.BLOCK;
        }
        if (ITEM.matcher(line).lookingAt()) {
            return Kind.ITEM;
        }
        return HEADING.matcher(line).lookingAt() ? Kind.HEADING : Kind.SENTENCE;
    }

    private static int end(Kind kind, List<String> lines, int first) {
        Matcher fence = FENCE.matcher(lines.get(first));
        if (fence.lookingAt()) {
            return Math.min(
                    lines.size(), skip(lines, first + 1, line -> !line.strip().startsWith(fence.group(1))) + 1);
        }
        int indent = indent(lines.get(first));
        return skip(lines, first + 1, line -> switch (kind) {
            case HEADING -> false;
            case SENTENCE -> !line.isBlank() && kindOf(line) == Kind.SENTENCE;
            case ITEM -> line.isBlank() || indent(line) > indent;
            case BLOCK -> line.isBlank() || VERBATIM.matcher(line).lookingAt();
        });
    }

    private static int indent(String line) {
        return line.length() - line.stripLeading().length();
    }

    private static int skip(List<String> lines, int from, Predicate<String> passed) {
        int at = from;
        while (at < lines.size() && passed.test(lines.get(at))) {
            at++;
        }
        return at;
    }
}
