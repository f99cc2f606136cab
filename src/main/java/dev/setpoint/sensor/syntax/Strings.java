package dev.setpoint.sensor.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads string literals so that the choice of quotes makes no difference. */
final class Strings {
    private Strings() {}

    static String content(Node literal) {
        return String.join("{}", pieces(literal));
    }

    static List<Node> holes(Node literal) {
        return literal.children.stream()
                .filter(child -> child.is("interpolation") || child.is("template_substitution"))
                .toList();
    }

    /** The text around the holes. */
    static List<String> pieces(Node literal) {
        String text = literal.text();
        int open = 0;
        while (open < text.length() && "\"'`".indexOf(text.charAt(open)) < 0) {
            open++;
        }
        if (open >= text.length() - 1) {
            return List.of(text);
        }
        String quote = text.substring(open, open + 1);
        int close = text.lastIndexOf(quote) + 1;
        int width = close - open >= 6 && text.startsWith(quote.repeat(3), open) && !literal.is("raw_string_literal")
                ? 3
                : 1;
        String prefix = text.substring(0, open).toLowerCase(Locale.ROOT);
        boolean raw = prefix.contains("r") || literal.is("raw_string_literal");
        List<String> pieces = new ArrayList<>();
        int from = open + width;
        for (Node hole : holes(literal)) {
            pieces.add(unescaped(text.substring(from, hole.start - literal.start), raw));
            from = hole.end - literal.start;
        }
        pieces.add(unescaped(text.substring(from, Math.max(from, close - width)), raw));
        if (width == 3 && literal.is("string_literal")) {
            pieces.set(0, pieces.getFirst().stripIndent());
        }
        if (prefix.contains("b")) {
            pieces.set(0, "bytes:" + pieces.getFirst());
        }
        return List.copyOf(pieces);
    }

    private static String unescaped(String text, boolean raw) {
        if (raw) {
            return text.replace("\r\n", "\n");
        }
        StringBuilder plain = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            int known =
                    text.charAt(at) == '\\' && at + 1 < text.length() ? "\"'`\\nt".indexOf(text.charAt(at + 1)) : -1;
            plain.append(known < 0 ? text.charAt(at) : "\"'`\\\n\t".charAt(known));
            at += known < 0 ? 1 : 2;
        }
        return plain.toString().replace("\r\n", "\n");
    }
}
