package dev.setpoint.sensor.syntax;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Finds the rows of the table that a loop runs over, through names and through whatever treats each row by itself. */
final class Rows {
    private static final int MAX_DEPTH = 12;
    private static final Set<String> ITERATORS = Words.of("iter into_iter items entries stream");
    private static final Set<String> COPIES = Words.of("list tuple sorted");
    private static final Set<String> ROW_BY_ROW = Words.of("map filter flatMap");

    private final Trace trace;
    private final Expressions expressions;
    private final Reading reading;
    private final Unit.Suite suite;
    private int depth;

    Rows(Trace trace, Expressions expressions, Reading reading, Unit.Suite suite) {
        this.trace = trace;
        this.expressions = expressions;
        this.reading = reading;
        this.suite = suite;
    }

    /** The value has cells if the rows are known. */
    Value of(Node node) {
        depth++;
        Value rows = table(node.bare());
        depth--;
        return rows;
    }

    boolean isReading() {
        return depth > 0;
    }

    /** A named table is looked into even if both sides define it. */
    Optional<Value> named(String name) {
        Optional<Value> rows = reading.definition(name, suite)
                .filter(unit -> expressions.mayUnfold() && depth < MAX_DEPTH && trace.hasFuel())
                .map(unit -> unit.code().isFunction() ? expressions.invoke(unit.code(), List.of()) : of(unit.code()))
                .filter(value -> value.cells() != null);
        rows.ifPresent(value -> reading.tables.add(name));
        return rows;
    }

    private Value table(Node node) {
        if (node.is("template_string") && node.field.equals("arguments")) {
            return new Literals(expressions, reading).taggedTable(node);
        }
        if (node.role == Role.CALL && ITERATORS.contains(Call.of(node).name())) {
            Call call = Call.of(node);
            Value rows = of(call.arguments().isEmpty() ? call.receiver() : call.argument(0));
            return rows.as(rows.and(call.name()));
        }
        Node named = node.is("reference_expression") ? node.last() : node;
        boolean global = named.role == Role.NAME
                && trace.local(named.text()) == null
                && !trace.overrides.containsKey(named.text());
        Set<String> known = Set.copyOf(reading.tables);
        return (global ? named(named.text()) : computed(node)).orElseGet(() -> {
            // A part that was unrolled in vain must still be compared as a whole.
            reading.tables.retainAll(known);
            return expressions.value(node);
        });
    }

    private Optional<Value> computed(Node node) {
        if (node.get("operator").is("+")) {
            return joined(node.get("left"), node.get("right"));
        }
        if (node.is("list_comprehension") || node.is("generator_expression")) {
            return comprehension(node);
        }
        if (node.role != Role.CALL || Call.of(node).arguments().size() != 1) {
            return Optional.empty();
        }
        Call call = Call.of(node);
        if (call.name().equals("concat") && call.receiver().exists()) {
            return joined(call.receiver(), call.argument(0));
        }
        if (COPIES.contains(call.dotted())
                && reading.definition(call.name(), suite).isEmpty()) {
            return each(call.argument(0), row -> row);
        }
        // A second parameter is the row's position, which other rows can shift.
        if (ROW_BY_ROW.contains(call.name()) && call.callback().parameters().size() == 1) {
            return each(
                    call.receiver(),
                    row -> row.and(call.name()).and(expressions.invoke(call.callback(), List.of(row))));
        }
        return Optional.empty();
    }

    private Optional<Value> comprehension(Node node) {
        Node loop = node.child(1);
        List<Node> conditions = node.children.subList(Math.min(2, node.children.size()), node.children.size());
        if (!conditions.stream().allMatch(clause -> clause.is("if_clause"))) {
            return Optional.empty();
        }
        return each(
                loop.get("right"),
                row -> trace.scoped(() -> {
                    trace.bind(loop.get("left"), row, trace::declare);
                    return conditions.stream()
                            .map(clause -> expressions.value(clause.last()))
                            .reduce(expressions.value(node.child(0)), Value::and);
                }));
    }

    private Optional<Value> each(Node source, UnaryOperator<Value> change) {
        return list(source).map(rows -> Value.row(rows.stream().map(change).toList()));
    }

    private Optional<Value> joined(Node first, Node second) {
        return list(first)
                .flatMap(head -> list(second)
                        .map(tail -> Value.row(
                                Stream.concat(head.stream(), tail.stream()).toList())));
    }

    /** A keyed table's rows are pairs. */
    private Optional<List<Value>> list(Node node) {
        return Optional.ofNullable(of(node).cells())
                .map(cells -> cells.stream()
                        .map(cell -> cell.label().isEmpty()
                                ? cell.value()
                                : Value.row(List.of(Value.string(cell.label()), cell.value())))
                        .toList());
    }
}
