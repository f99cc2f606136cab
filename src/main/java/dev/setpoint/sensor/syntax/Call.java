package dev.setpoint.sensor.syntax;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * A call in any of the languages.
 *
 * @param path the names along the chain, such as {@code [expect, not, toBe]}
 */
record Call(Node node, Node receiver, Node callee, List<String> path, List<Node> arguments) {
    static Call of(Node node) {
        Node function =
                node.get("function", "constructor", "macro", "name", "type").bare();
        Node list = node.is("macro_invocation") ? node.last() : node.get("arguments");
        boolean listed = list.type.contains("argument");
        List<Node> arguments = listed ? list.children : list.exists() ? List.of(list) : List.of();
        boolean member = function.role == Role.MEMBER;
        return new Call(
                node,
                member ? function.owner() : node.get("object"),
                member ? function.last() : function,
                path(node),
                arguments);
    }

    static List<String> path(Node chain) {
        Deque<String> names = new ArrayDeque<>();
        Node node = chain.bare();
        while (node.exists()) {
            if (node.is("method_invocation")) {
                names.push(node.name());
                node = node.get("object").bare();
            } else if (node.role == Role.CALL) {
                node = node.get("function", "constructor", "macro", "type").bare();
            } else if (node.role == Role.MEMBER && node.children.size() > 1) {
                names.push(node.last().text());
                node = node.owner();
            } else {
                names.push(node.tokens.isEmpty() ? node.text() : "");
                break;
            }
        }
        return List.copyOf(names);
    }

    String name() {
        return callee.tokens.isEmpty() ? callee.text() : "";
    }

    String root() {
        return path.isEmpty() ? "" : path.getFirst();
    }

    String dotted() {
        return String.join(".", path);
    }

    Node argument(int index) {
        return index >= 0 && index < arguments.size() ? arguments.get(index).bare() : Node.NONE;
    }

    Node callback() {
        return arguments.stream().map(Node::bare).filter(Node::isFunction).reduce(Node.NONE, (first, second) -> second);
    }
}
