package dev.setpoint.sensor.audit;

import dev.setpoint.control.Words;
import dev.setpoint.sensor.syntax.Phrase;
import dev.setpoint.sensor.syntax.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jsoup.select.NodeFilter.FilterResult;

/** Finds the words that JSX, a Vue template or an HTML page shows without translating them. */
final class HardCodedText {
    private static final Predicate<String> SHOWN = Pattern.compile(
                    "alt|title|placeholder|label|aria-(label|description|placeholder|valuetext)")
            .asMatchPredicate();
    private static final Pattern VERBATIM = Pattern.compile(
            "code|pre|kbd|samp|var|script|style|noscript|head|svg|math|Trans|Translate|FormattedMessage|i18n(-t)?");
    private static final Pattern MARKED = Pattern.compile(
            "\\stranslate=.?no|notranslate|material-(icons|symbols)|\\s(data-i18n|data-l10n-id|data-translate|i18n|v-t)[\\s=>/-]");
    private static final Pattern COMPUTED =
            Pattern.compile("(?s)\\{\\{.{0,2000}?}}|\\{%.{0,2000}?%}|<[%?].{0,2000}?[%?]>");
    private static final Pattern VUE_TEMPLATE = Pattern.compile("(?sm)^\\uFEFF?<template>.*</template>");
    /** Addresses, identifiers, entities, acronyms, sizes and names such as GitHub read the same in every language. */
    private static final Pattern NO_PROSE = Pattern.compile(
            "&#?\\w+;|\\S*\\w[./@_:]+[\\w/]\\S*|\\b[A-Z]{2,4}\\b|\\w*\\d\\w*|\\b(px|ms|r?em|Aa|[A-Z]?[a-z]+[A-Z]\\w*)\\b");

    private static final Pattern WORD = Pattern.compile("\\p{L}{2}");

    private HardCodedText() {}

    static boolean reads(String path) {
        return path.matches(".*\\.(m?jsx?|tsx|vue|html?)");
    }

    static List<Phrase> in(String path, String text) {
        List<Phrase> all;
        if (path.endsWith(".vue")) {
            Matcher template = VUE_TEMPLATE.matcher(text);
            // As XML, since Vue lets any element close itself.
            all = template.find()
                    ? inMarkup(blank(text.substring(0, template.start())) + template.group(), Parser.xmlParser())
                    : List.of();
        } else if (path.matches(".*\\.html?")) {
            all = inMarkup(text, Parser.htmlParser());
        } else {
            all = text.contains("</") || text.contains("/>")
                    ? Phrases.inJsx(path, text, SHOWN, HardCodedText::exempt)
                    : List.of();
        }
        return all.stream()
                .filter(phrase -> WORD.matcher(
                                NO_PROSE.matcher(Words.head(phrase.text(), 300)).replaceAll(""))
                        .find())
                .toList();
    }

    private static List<Phrase> inMarkup(String markup, Parser parser) {
        List<Phrase> phrases = new ArrayList<>();
        String literal = COMPUTED.matcher(markup).replaceAll(code -> blank(code.group()));
        Jsoup.parse(literal, parser.setTrackPosition(true)).filter((node, depth) -> {
            if (node instanceof Element element) {
                if (exempt(element.tagName(), element.attributes().html() + ">")) {
                    return FilterResult.SKIP_ENTIRELY;
                }
                element.attributes().asList().stream()
                        .filter(attribute -> SHOWN.test(attribute.getKey())
                                || (attribute.getKey().equals("value")
                                        && element.is("input[type~=submit|button|reset]")))
                        .forEach(attribute -> phrases.add(new Phrase(
                                attribute.getKey(),
                                attribute.getValue(),
                                attribute.sourceRange().nameRange().start().lineNumber())));
            } else if (node instanceof TextNode said) {
                String whole = said.getWholeText();
                long blankLines = whole.substring(
                                0, whole.length() - whole.stripLeading().length())
                        .chars()
                        .filter(c -> c == '\n')
                        .count();
                phrases.add(
                        new Phrase("", whole.strip(), said.sourceRange().start().lineNumber() + (int) blankLines));
            }
            return FilterResult.CONTINUE;
        });
        return phrases;
    }

    private static boolean exempt(String tag, String attributes) {
        return VERBATIM.matcher(tag).matches() || MARKED.matcher(attributes).find();
    }

    /** Keeps the lines where they are. */
    static String blank(String text) {
        return text.replaceAll("[^\\n]+", " ");
    }
}
