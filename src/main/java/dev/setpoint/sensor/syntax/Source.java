package dev.setpoint.sensor.syntax;

import dev.setpoint.workspace.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSTree;
import org.treesitter.TSTreeCursor;

/** A parsed file. Offsets count Java chars. An absent file is an empty one. */
final class Source {
    private static final int MAX_CHARS = 2 << 20;
    /** Anything deeper becomes one leaf, so the rest of the package can recurse without fear. */
    private static final int MAX_DEPTH = 120;

    private static final Pattern EXPRESSION_MACRO =
            Pattern.compile("\\b(?:(?:debug_)?assert(?:_eq|_ne)?|format|panic)!\\(|(?<![:\\w])vec!\\[");

    final String path;
    final Language language;
    final String text;
    final List<Node> comments = new ArrayList<>();
    final Node root;
    private final int[] lineBreaks;
    private int errors;

    private Source(String path, Language language, String text) {
        this.path = path;
        this.language = language;
        this.text = text;
        this.lineBreaks = IntStream.range(0, text.length())
                .filter(at -> text.charAt(at) == '\n')
                .toArray();
        this.root = text.isEmpty() ? Node.NONE : parse();
    }

    /** Empty for other languages and for files too large to be hand-written. */
    static Optional<Source> of(String path, @Nullable String text) {
        String content = text == null ? "" : text;
        return Language.of(path)
                .filter(language -> !tooLarge(content))
                .map(language -> new Source(path, language, content));
    }

    static boolean tooLarge(@Nullable String text) {
        return text != null && (text.length() > MAX_CHARS || Store.unread(text));
    }

    int errors() {
        return errors;
    }

    int line(Node node) {
        int found = Arrays.binarySearch(lineBreaks, node.start);
        return (found < 0 ? -found - 1 : found) + 1;
    }

    /** The line a node starts on, or up to 200 chars of it, without white space. */
    String lineAround(Node node) {
        int line = line(node) - 1;
        int from = Math.max(line == 0 ? 0 : lineBreaks[line - 1], node.start - 100);
        int to = Math.min(line < lineBreaks.length ? lineBreaks[line] : text.length(), node.start + 100);
        return text.substring(from, to).replaceAll("\\s", "");
    }

    Stream<Node> commentsIn(Node node) {
        int found = Collections.binarySearch(comments, node, Comparator.comparingInt(each -> each.start));
        return comments.subList(found < 0 ? -found - 1 : found, comments.size()).stream()
                .takeWhile(comment -> comment.start <= node.end + 2);
    }

    private Node parse() {
        String input = forParser();
        int[] chars = charOffsets(input);
        try (TSParser parser = new TSParser()) {
            parser.setLanguage(language.grammar());
            try (TSTree tree = parser.parseString(null, input);
                    TSTreeCursor cursor = new TSTreeCursor(tree.getRootNode())) {
                return copy(cursor, chars, null, 0, tree.getRootNode().hasError());
            }
        }
    }

    /**
     * The text, char for char, as the parser should see it. Rust's grammar leaves macro arguments as bare tokens, so
     * macros known to take expressions are disguised as calls and arrays. Nodes still show the real text.
     */
    private String forParser() {
        StringBuilder input = new StringBuilder();
        text.codePoints()
                .forEach(c -> input.appendCodePoint(c == 0 || Character.getType(c) == Character.SURROGATE ? '?' : c));
        return language != Language.RUST
                ? input.toString()
                : EXPRESSION_MACRO
                        .matcher(input)
                        .replaceAll(macro -> macro.group().equals("vec![")
                                ? "    ["
                                : macro.group().replace('!', '_'));
    }

    /** Maps the parser's UTF-8 offsets to char offsets. */
    private static int[] charOffsets(String input) {
        int[] chars = new int[input.length() * 3 + 1];
        int bytes = 0;
        for (int at = 0; at < input.length(); at++) {
            char c = input.charAt(at);
            bytes += c < 0x80 ? 1 : c < 0x800 || Character.isSurrogate(c) ? 2 : 3;
            chars[bytes] = at + 1;
        }
        return chars;
    }

    private Node copy(TSTreeCursor cursor, int[] chars, @Nullable Node parent, int depth, boolean damaged) {
        TSNode at = cursor.currentNode();
        String field = Objects.requireNonNullElse(cursor.currentFieldName(), "");
        String type = depth == MAX_DEPTH && at.getChildCount() > 0 ? "unread" : at.getType();
        Node node = new Node(type, field, at.isNamed(), text, chars[at.getStartByte()], chars[at.getEndByte()], parent);
        if (damaged && (at.isError() || at.isMissing() || (depth == MAX_DEPTH && at.hasError()))) {
            errors++;
        }
        if (node.named && node.role != Role.COMMENT && depth < MAX_DEPTH && cursor.gotoFirstChild()) {
            do {
                Node child = copy(cursor, chars, node, depth + 1, damaged);
                if (child.role == Role.COMMENT) {
                    comments.add(child);
                } else {
                    node.tokens.add(child);
                    if (child.named) {
                        node.children.add(child);
                    }
                }
            } while (cursor.gotoNextSibling());
            cursor.gotoParent();
        }
        if (damaged && depth == 0) {
            errors = Math.max(errors, 1);
        }
        return node;
    }
}
