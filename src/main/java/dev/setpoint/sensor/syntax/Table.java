package dev.setpoint.sensor.syntax;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Code that runs once for each row of a table: a loop, a {@code forEach}, or a parameterised test. */
record Table(Shape shape, List<Node> variables, Node rows, Node body) {
    enum Shape {
        /** The first variable takes the row. */
        ROW,
        /** Go's range and JavaScript's for-in: an index or key, then the row. */
        KEYED,
        /** The row's cells are spread over the variables. */
        SPREAD
    }

    static Optional<Table> around(Node node) {
        if (node.role == Role.LOOP) {
            Node range = node.ofType("range_clause");
            if (range.exists()) {
                return Optional.of(
                        new Table(Shape.KEYED, range.get("left").children, range.get("right"), node.get("body")));
            }
            if (counts(node.ofType("for_clause"), node.get("body"))) {
                Node condition = node.ofType("for_clause").get("condition");
                return Optional.of(new Table(
                        Shape.KEYED, List.of(condition.get("left")), condition.get("right"), node.get("body")));
            }
            Node rows = node.get("right", "value");
            Shape shape = node.is("for_in_statement") && node.has("in") ? Shape.KEYED : Shape.ROW;
            return rows.exists()
                    ? Optional.of(
                            new Table(shape, List.of(node.get("left", "name", "pattern")), rows, node.get("body")))
                    : Optional.empty();
        }
        if (node.role != Role.CALL) {
            return Optional.empty();
        }
        Call call = Call.of(node);
        Node callback = call.callback();
        if (call.name().equals("forEach") && callback.exists()) {
            return Optional.of(new Table(Shape.ROW, callback.parameters(), call.receiver(), callback.get("body")));
        }
        if (call.callee().role == Role.CALL
                && Set.of("each", "for").contains(Call.of(call.callee()).name())) {
            Call each = Call.of(call.callee());
            Shape shape = each.name().equals("each") ? Shape.SPREAD : Shape.ROW;
            return Optional.of(new Table(shape, callback.parameters(), each.argument(0), callback.get("body")));
        }
        return Optional.empty();
    }

    /** Go's {@code for i := 0; i < n; i++} is its {@code for i := range n}, unless the body moves the counter. */
    private static boolean counts(Node clause, Node body) {
        String counter = clause.get("condition").get("left").text();
        return clause.get("initializer").compact().equals(counter + ":=0")
                && clause.get("condition").get("operator").is("<")
                && clause.get("update").compact().equals(counter + "++")
                && body.walk()
                        .noneMatch(node -> node.role == Role.ASSIGNMENT
                                && node.child(0).text().equals(counter));
    }
}
