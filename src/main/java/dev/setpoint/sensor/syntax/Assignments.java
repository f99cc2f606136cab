package dev.setpoint.sensor.syntax;

import java.util.List;
import java.util.stream.Collectors;

/** Runs declarations and assignments, so that what is written shows in whatever reads it later. */
record Assignments(Trace trace, Expressions expressions, Language language) {
    private static final Value NOTHING = Statements.NOTHING;

    Value declare(Node node) {
        Node right = node.get("value", "right");
        Value value = right.exists() ? expressions.kept(right) : Value.atom("unset");
        List<Node> names = node.all("name");
        for (int index = 0; names.size() > 1 && index < names.size(); index++) {
            trace.declare(names.get(index).text(), value.at(index));
        }
        if (names.size() <= 1) {
            trace.bind(node.get("name", "left", "pattern", "property"), value, trace::declare);
        }
        if (node.get("alternative").exists()) {
            trace.guarded(
                    value.and(node.get("pattern").child(0).compact()),
                    () -> expressions.statements.run(node.get("alternative")));
        }
        return node.parent().parent().role == Role.LOOP || node.parent().is("for_clause") ? value : NOTHING;
    }

    Value assign(Node node) {
        Node left = node.child(0).bare();
        Node right = node.get("right", "value");
        String operator = node.tokens.stream()
                .filter(token -> !token.named && !token.is(":"))
                .map(Node::text)
                .collect(Collectors.joining());
        if (operator.isEmpty()) {
            return NOTHING;
        }
        Value given = right.exists() ? expressions.kept(right) : NOTHING;
        Value value = operator.equals("=") || operator.equals(":=")
                ? given
                : expressions.value(left).and(operator).and(given);
        if (left.role == Role.SEQUENCE || left.is("pattern_list")) {
            for (int index = 0; index < left.children.size(); index++) {
                store(left.child(index), value.at(index));
            }
        } else {
            store(left, value);
        }
        return node.parent().is("expression_statement") || node.parent().role == Role.BLOCK ? NOTHING : value;
    }

    private void store(Node target, Value value) {
        if (!trace.field(target).isEmpty() && trace.assign(trace.field(target), value)) {
            return;
        }
        if (target.role != Role.MEMBER && target.role != Role.INDEX && !target.is("unary_expression")) {
            trace.bind(target, value, this::store);
            return;
        }
        Value write = expressions.value(target).and("=").and(value);
        trace.emit(Fact.Kind.ACTION, write);
        Node root = target;
        while (!root.children.isEmpty()
                && root.role != Role.CALL
                && trace.field(root).isEmpty()) {
            root = root.child(0);
        }
        String name = trace.field(root).isEmpty() ? root.text() : trace.field(root);
        Value owner = trace.local(name);
        if (owner != null && (owner.cells() != null || target.role != Role.MEMBER)) {
            trace.assign(name, owner.and(write));
        } else {
            // Setting a field of a live object is set-up, unless that field or the whole object is then checked.
            trace.written.merge(name, write, Value::and);
            Node named = target.role == Role.INDEX ? target.owner() : target;
            trace.override(Words.last(named.text()), write);
        }
    }

    private void store(String name, Value value) {
        if (name.equals("_") || trace.assign(name, value)) {
            return;
        }
        if (language != Language.PYTHON) {
            trace.emit(Fact.Kind.ACTION, Value.atom(name).and("=").and(value));
            trace.override(name, value);
        }
        trace.declare(name, value);
    }
}
