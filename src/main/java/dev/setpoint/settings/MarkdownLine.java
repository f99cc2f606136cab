package dev.setpoint.settings;

import static java.util.Objects.requireNonNullElse;

import dev.setpoint.control.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.ListIterator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line of a Markdown file, taken apart. Lists are read by their indentation alone, because CommonMark's rules turn
 * sloppily indented items into code or into siblings.
 *
 * @param marker the bullet, or the number without its dot; empty if it has neither
 * @param text what follows the marker and the box
 */
record MarkdownLine(int number, int indent, Kind kind, String marker, String text) {
    enum Kind {
        OPEN,
        TICKED,
        /** A list item with no box. */
        BULLET,
        PROSE,
        /** A whole fenced block. */
        CODE,
        /** A heading or a rule. */
        BREAK,
        BLANK
    }

    private static final int TAB = 4;
    private static final Pattern INVISIBLE = Pattern.compile("[\\u200B\\u2060\\uFEFF]|\\e\\[[\\d;]*+m");
    private static final Pattern ODD_SPACE = Pattern.compile("[\\h&&[^ \\t]]");
    private static final Pattern MARGIN = Pattern.compile("(?:[ \\t]*+> ?)*+[ \\t]*+");
    private static final Pattern FENCE = Pattern.compile("(`{3,}+)[^`]*+|(~{3,}+)[^~]*+");
    private static final Pattern BREAK = Pattern.compile("#{1,6}(?:\\s.*)?|(?:[-*_=]\\s*+){3,}+", Pattern.DOTALL);
    private static final Pattern SPAN_OR_COMMENT = Pattern.compile("`[^`]*+`|<!--");
    private static final String MARKER = "(?<marker>[-*+•◦▪‣●–—](?=\\s|\\[|$)|[a-z][.)](?=\\s\\[)"
            + "|(?<count>\\d{1,9}(?:\\.\\d{1,9}){0,5})(?:[.)](?=\\s|\\[|$)|[、）]|(?=\\s\\[)))";
    /** Brackets, perhaps escaped, that are no link; or a sign that stands for them. */
    private static final String BOX = "(?<boxed>\\\\?[\\[［]\\s*+(?:(?<mark>[xX×✓✔√✅])\\uFE0F?|(?<odd>[-~/>?!*.oOvV_]))?"
            + "\\s*+\\\\?[\\]］](?!\\(\\S*\\)))|(?<sign>[☐⬜☑☒✅✓✔])\\uFE0F?";

    private static final Pattern ITEM = Pattern.compile("(?s)(?:#{1,6}\\s++)?" + MARKER + "?\\s*+(?:[-*+]\\s++(?=\\[))?"
            + "(?<bold>\\*\\*(?=\\[))?(?:" + BOX + ")?\\s*+(?<text>.*)");
    private static final Pattern STRUCK = Pattern.compile("~~[^~]++~~(?:\\s*+[(—–-].*)?");

    boolean boxed() {
        return kind == Kind.OPEN || kind == Kind.TICKED;
    }

    /** The lines of {@code file}, less its front matter and comments. */
    static List<MarkdownLine> of(UserFile file) {
        List<String> typed = ODD_SPACE
                .matcher(INVISIBLE.matcher(file.text()).replaceAll(""))
                .replaceAll(" ")
                .lines()
                .toList();
        List<MarkdownLine> lines = new ArrayList<>();
        for (ListIterator<String> rest = typed.listIterator(frontMatter(typed)); rest.hasNext(); ) {
            String line = rest.next();
            int number = rest.nextIndex();
            int margin = margin(line);
            int indent = width(line.substring(0, margin));
            Matcher fence = FENCE.matcher(line.substring(margin));
            lines.add(
                    fence.matches()
                            ? new MarkdownLine(
                                    number,
                                    indent,
                                    Kind.CODE,
                                    "",
                                    fenced(file, requireNonNullElse(fence.group(1), fence.group(2)), margin, rest))
                            : parse(
                                    file,
                                    number,
                                    indent,
                                    uncommented(file, line.substring(margin), rest)
                                            .strip()));
        }
        return lines;
    }

    private static MarkdownLine parse(UserFile file, int number, int indent, String text) {
        Matcher item = ITEM.matcher(text);
        if (text.isEmpty() || !item.matches()) {
            return new MarkdownLine(number, indent, Kind.BLANK, "", "");
        }
        String marker = requireNonNullElse(item.group("count"), requireNonNullElse(item.group("marker"), ""));
        String sign = item.group("sign");
        boolean boxed = item.group("boxed") != null || (sign != null && (!text.startsWith("#") || !marker.isEmpty()));
        if (!boxed && BREAK.matcher(text).matches()) {
            return new MarkdownLine(number, indent, Kind.BREAK, "", text);
        }
        if (marker.isEmpty() && (!boxed || item.group("odd") != null)) {
            return new MarkdownLine(number, indent, Kind.PROSE, "", text);
        }
        if (item.group("odd") != null) {
            throw file.fault(
                    number,
                    "[" + item.group("odd")
                            + "] is neither open nor ticked. Write [ ] to have it done, or [x] to skip it.");
        }
        String rest = requireNonNullElse(item.group("bold"), "") + item.group("text");
        boolean ticked = item.group("mark") != null
                || (sign != null && !"☐⬜".contains(sign))
                || (boxed && STRUCK.matcher(rest).matches());
        return new MarkdownLine(number, indent, ticked ? Kind.TICKED : boxed ? Kind.OPEN : Kind.BULLET, marker, rest);
    }

    /** How many lines it takes. A rule at the top is none, since no key follows it. */
    private static int frontMatter(List<String> lines) {
        if (lines.size() > 2
                && lines.getFirst().strip().matches("---|\\+\\+\\+")
                && lines.get(1).matches("[\\w-]+\\s*[:=].*")) {
            for (int i = 2; i < lines.size(); i++) {
                if (lines.get(i).strip().equals(lines.getFirst().strip())) {
                    return i + 1;
                }
            }
        }
        return 0;
    }

    private static String fenced(UserFile file, String fence, int margin, ListIterator<String> rest) {
        int opened = rest.nextIndex();
        StringBuilder block = new StringBuilder("```\n");
        while (rest.hasNext()) {
            String line = rest.next();
            String code = line.substring(margin(line)).strip();
            if (code.startsWith(fence) && code.chars().allMatch(c -> c == fence.charAt(0))) {
                return block + "```";
            }
            block.append(line.substring(Math.min(margin, margin(line)))).append('\n');
        }
        throw file.fault(
                opened,
                "this code block never ends, which would hide the items after it. Close it with "
                        + Words.head(fence, 10) + ".");
    }

    /** {@code line} without its comments, which may take more lines from {@code rest}. */
    private static String uncommented(UserFile file, String line, ListIterator<String> rest) {
        StringBuilder kept = new StringBuilder();
        int from = 0;
        Matcher next = SPAN_OR_COMMENT.matcher(line);
        while (next.find(from)) {
            boolean comment = next.group().equals("<!--");
            kept.append(line, from, comment ? next.start() : next.end());
            from = next.end();
            if (comment) {
                int opened = rest.nextIndex();
                for (; line.indexOf("-->", from) < 0; from = 0) {
                    if (!rest.hasNext()) {
                        throw file.fault(
                                opened,
                                "this comment never ends, which would hide the items after it. Close it with -->, or put <!-- in backticks.");
                    }
                    line = rest.next();
                }
                from = line.indexOf("-->", from) + "-->".length();
                next.reset(line);
            }
        }
        return kept + line.substring(from);
    }

    /** Where the indentation and the marks of a block quote end. */
    private static int margin(String line) {
        Matcher margin = MARGIN.matcher(line);
        return margin.lookingAt() ? margin.end() : 0;
    }

    private static int width(String margin) {
        return margin.replace("> ", "")
                .replace(">", "")
                .chars()
                .reduce(0, (width, c) -> c == '\t' ? width + TAB - width % TAB : width + 1);
    }
}
