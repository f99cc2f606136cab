package dev.setpoint.sensor.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node of a syntax tree, copied out of native memory. Comments are kept apart, in {@link Source}. */
final class Node {
    /** Stands for a missing node, so that lookups can be chained. */
    static final Node NONE = new Node("", "", false, "", 0, 0, null);

    final String type;
    final String field;
    final Role role;
    final boolean named;
    final int start;
    final int end;
    /** Keywords and punctuation included. */
    final List<Node> tokens = new ArrayList<>(0);

    final List<Node> children = new ArrayList<>(0);
    private final String source;
    private final @Nullable Node parent;

    Node(String type, String field, boolean named, String source, int start, int end, @Nullable Node parent) {
        this.type = type;
        this.field = field;
        this.role = named ? Role.of(type) : Role.OTHER;
        this.named = named;
        this.source = source;
        this.start = start;
        this.end = end;
        this.parent = parent;
    }

    boolean exists() {
        return !type.isEmpty();
    }

    boolean is(String type) {
        return this.type.equals(type);
    }

    boolean isFunction() {
        return role == Role.FUNCTION || role == Role.LAMBDA;
    }

    String text() {
        return source.substring(start, end);
    }

    String name() {
        return get("name").text();
    }

    Node parent() {
        return parent == null ? NONE : parent;
    }

    Node child(int index) {
        return index >= 0 && index < children.size() ? children.get(index) : NONE;
    }

    Node last() {
        return child(children.size() - 1);
    }

    /** The child in the first of these fields that is filled. */
    Node get(String... fields) {
        for (String wanted : fields) {
            for (Node token : tokens) {
                if (token.field.equals(wanted)) {
                    return token;
                }
            }
        }
        return NONE;
    }

    List<Node> all(String field) {
        return children.stream().filter(child -> child.field.equals(field)).toList();
    }

    /** The first child or keyword of this type. */
    Node ofType(String type) {
        return tokens.stream().filter(token -> token.is(type)).findFirst().orElse(NONE);
    }

    boolean has(String type) {
        return ofType(type).exists();
    }

    /** What is left without parentheses, casts and one-element expression lists. */
    Node bare() {
        boolean wraps = role == Role.WRAPPER || (is("expression_list") && children.size() == 1 && !has(","));
        return wraps && !children.isEmpty() ? child(0).bare() : this;
    }

    /** The object of a member access or subscript. */
    Node owner() {
        return role == Role.MEMBER || role == Role.INDEX ? child(0).bare() : NONE;
    }

    /** The statements of a block, or the node itself if it is none. */
    List<Node> statements() {
        if (role != Role.BLOCK) {
            return exists() ? List.of(this) : List.of();
        }
        return child(0).is("statement_list") ? child(0).children : children;
    }

    /** One node for each parameter of a function. */
    List<Node> parameters() {
        Node list = get("parameters", "parameter");
        if (list.role == Role.NAME) {
            return List.of(list);
        }
        return list.children.stream()
                .flatMap(each -> each.all("name").size() > 1 ? each.all("name").stream() : Stream.of(each))
                .toList();
    }

    Node enclosing(Predicate<Node> wanted) {
        Node node = parent();
        while (node.exists() && !wanted.test(node)) {
            node = node.parent();
        }
        return node;
    }

    /** This node and all below it, keywords and punctuation included, in source order. */
    Stream<Node> walk() {
        List<Node> nodes = new ArrayList<>();
        collect(nodes);
        return nodes.stream();
    }

    private void collect(List<Node> nodes) {
        nodes.add(this);
        for (Node token : tokens) {
            token.collect(nodes);
        }
    }

    Stream<String> identifiers() {
        return walk().filter(node -> node.tokens.isEmpty() && node.type.contains("identifier"))
                .map(Node::text);
    }

    /** The text without layout, comments, separators or quote style. */
    String compact() {
        if (role == Role.STRING) {
            return '"' + Strings.content(this) + '"';
        }
        if (is("interface_type") && children.isEmpty()) {
            return "any";
        }
        if (tokens.isEmpty()) {
            return is(",") || is(";") ? "" : text();
        }
        StringBuilder text = new StringBuilder();
        tokens.forEach(token -> text.append(token.compact()));
        return text.toString();
    }
}
