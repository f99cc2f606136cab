package dev.setpoint.sensor.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the text in a script that is meant for people. */
public final class Phrases {
    private Phrases() {}

    /**
     * The literal text that its JSX shows.
     *
     * @param shown which attributes are shown or read out
     * @param exempt which elements, by their tag and their attributes' text, hold nothing to translate
     */
    public static List<Phrase> inJsx(
            String path, String text, Predicate<String> shown, BiPredicate<String, String> exempt) {
        List<Phrase> phrases = new ArrayList<>();
        Predicate<Node> covers = element -> {
            Node tag = element.is("jsx_element") ? element.child(0) : element;
            return element.type.matches("jsx_(self_closing_)?element") && exempt.test(tag.name(), tag.text());
        };
        Source.of(path, text)
                .ifPresent(source -> source.root.walk().forEach(node -> {
                    boolean content =
                            node.parent().is("jsx_element") && (node.is("jsx_text") || node.is("jsx_expression"));
                    boolean attribute =
                            node.is("jsx_attribute") && shown.test(node.child(0).text());
                    if ((content || attribute) && !node.enclosing(covers).exists()) {
                        literals(content ? node : node.child(1)).forEach(literal -> {
                            String said = literal.is("jsx_text") ? literal.text() : Strings.content(literal);
                            int blankLines = (int) said.substring(
                                            0,
                                            said.length() - said.stripLeading().length())
                                    .chars()
                                    .filter(c -> c == '\n')
                                    .count();
                            phrases.add(new Phrase(
                                    content ? "" : node.child(0).text(),
                                    said.strip(),
                                    source.line(literal) + blankLines));
                        });
                    }
                }));
        return phrases;
    }

    /** The literals that an expression may come to. */
    private static Stream<Node> literals(Node expression) {
        Node node = expression.bare();
        return switch (node.type) {
            case "jsx_text", "string", "template_string" -> Stream.of(node);
            case "jsx_expression" -> literals(node.child(0));
            case "ternary_expression" ->
                Stream.concat(literals(node.get("consequence")), literals(node.get("alternative")));
            case "binary_expression" ->
                switch (node.get("operator").text()) {
                    case "&&", "||", "??" -> literals(node.get("right"));
                    case "+" -> Stream.concat(literals(node.get("left")), literals(node.get("right")));
                    default -> Stream.empty();
                };
            default -> Stream.empty();
        };
    }

    /** The messages of a module that is one object, by their dotted keys. Nothing if it takes any from elsewhere. */
    public static Optional<List<Phrase>> inObject(String path, String text) {
        return Source.of(path, text)
                .flatMap(source -> source.root
                        .walk()
                        .filter(node -> node.is("object"))
                        .findFirst()
                        .filter(object -> object.walk()
                                .noneMatch(
                                        node -> node.is("spread_element") || node.is("shorthand_property_identifier")))
                        .map(object -> entries(source, "", object).toList()));
    }

    private static Stream<Phrase> entries(Source source, String prefix, Node object) {
        return object.children.stream().filter(child -> child.is("pair")).flatMap(pair -> {
            Node key = pair.get("key");
            Node value = pair.get("value").bare();
            String name = prefix + (key.role == Role.STRING ? Strings.content(key) : key.text());
            return value.is("object")
                    ? entries(source, name + ".", value)
                    : Stream.of(new Phrase(
                            name, value.role == Role.STRING ? Strings.content(value) : value.type, source.line(pair)));
        });
    }
}
