package dev.setpoint.sensor.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs control flow symbolically: every branch is taken once, under a guard, and literal tables are unrolled. */
final class Statements {
    static final String RETURN = "return ";
    private static final String JUMP = "jump ";
    static final Value NOTHING = Value.atom("nothing");
    private static final Pattern HANDLER = Pattern.compile("(?i).*(raises|suppress|warns|assert|xfail).*");

    private final Trace trace;
    private final Expressions expressions;
    private final Language language;
    private final Assignments assignments;
    private List<Value> returned = new ArrayList<>();
    private long entry = Value.TRUE.key();
    private int failures;

    Statements(Trace trace, Expressions expressions, Language language) {
        this.trace = trace;
        this.expressions = expressions;
        this.language = language;
        this.assignments = new Assignments(trace, expressions, language);
    }

    /** Runs a function's body, its parameters being bound already, and gives what it returns. */
    Value body(Node body) {
        List<Value> outer = returned;
        long outerEntry = entry;
        returned = new ArrayList<>();
        entry = trace.path().key();
        Value tail = run(body);
        if (body.role != Role.BLOCK || (language == Language.RUST && !tail.is(NOTHING))) {
            returned.add(tail);
            if (Call.path(body).stream().anyMatch(Set.of("then", "resolves", "rejects")::contains)) {
                expressions.awaited(body, tail);
            }
        }
        Value result = returned.stream().reduce(Value::and).orElse(NOTHING);
        returned = outer;
        entry = outerEntry;
        return result;
    }

    /** Runs a statement. An expression in its place is there for its effect, or is a block's value. */
    Value run(Node node) {
        Value value = control(node);
        if (value != null) {
            return value;
        }
        if (node.is("expression_statement")) {
            node.children.stream().filter(child -> child.role != Role.STRING).forEach(this::run);
            return NOTHING;
        }
        return expressions.effect(node.bare());
    }

    /** Null if the node is no control flow. */
    @Nullable
    Value control(Node node) {
        return switch (node.role) {
            case BLOCK ->
                language == Language.PYTHON ? sequence(node.children) : trace.scoped(() -> sequence(node.children));
            case IF -> branch(node);
            case LOOP -> loop(node);
            case SWITCH -> cases(node);
            case TRY -> attempt(node);
            case RETURN -> leave(node);
            case JUMP -> exit(JUMP);
            case THROW -> raise(node);
            case DECLARATIONS ->
                sequence(node.children.stream()
                        .filter(child -> child.role == Role.BINDING || child.role == Role.DECLARATIONS)
                        .toList());
            case BINDING -> assignments.declare(node);
            case ASSIGNMENT -> assignments.assign(node);
            case FUNCTION, CLASS -> define(node);
            case IMPORT, TYPING, MARK -> NOTHING;
            default ->
                switch (node.type) {
                    case "" -> NOTHING;
                    case "with_statement" -> with(node);
                    case "assert_statement" -> claim(node);
                    case "yield" -> give(expressions.value(node.child(0)));
                    case "decorated_definition" -> define(node.get("definition"));
                    case "finally_clause", "else_clause" -> run(node.last());
                    case "let_condition" -> match(node);
                    default -> null;
                };
        };
    }

    private Value sequence(List<Node> statements) {
        Value last = NOTHING;
        int earlier = failures;
        for (Node statement : statements) {
            // Leaving once the test has failed hides nothing.
            if (failures > earlier && (statement.role == Role.RETURN || statement.role == Role.JUMP)) {
                continue;
            }
            last = run(statement);
        }
        failures = earlier;
        return last;
    }

    /** A bare failure asserts that the way to it is never taken. Its message is no part of that. */
    Value fail() {
        trace.emit(Fact.Kind.ASSERTION, trace.path().and("fail"));
        failures++;
        return NOTHING;
    }

    private Value claim(Node node) {
        Value claimed = expressions.asserted(node.child(0), () -> expressions.value(node.child(0)));
        if (node.child(0).is("comparison_operator")) {
            // It takes the place of a comparison whose `assert` had been forgotten.
            trace.emit(Fact.Kind.PART, claimed);
        }
        trace.emit(Fact.Kind.ASSERTION, claimed.and("holds"));
        return NOTHING;
    }

    private Value raise(Node node) {
        List<String> thrown = Call.path(node.child(0));
        if (thrown.stream()
                .anyMatch(name -> name.contains("Skip") || name.contains("Aborted") || name.equals("SystemExit"))) {
            return exit(Fact.EXCUSE);
        }
        boolean assertion = thrown.stream().anyMatch(name -> name.startsWith("Assertion"));
        give(assertion ? NOTHING : expressions.value(node.child(0)).and("thrown"));
        return fail();
    }

    private Value leave(Node node) {
        if (node.child(0).exists()) {
            Value value = expressions.value(node.child(0));
            expressions.awaited(node.child(0), value);
            give(value);
        }
        return exit(RETURN);
    }

    private Value give(Value value) {
        if (!value.is(NOTHING)) {
            returned.add(trace.path().key() == entry ? value : trace.path().and(value));
        }
        return NOTHING;
    }

    private Value exit(String prefix) {
        trace.exit(prefix, NOTHING);
        return NOTHING;
    }

    private Value branch(Node node) {
        Supplier<Value> code = () -> {
            run(node.get("initializer"));
            Node test = node.get("condition");
            Value condition = expressions.compared(test, expressions.value(test));
            Node consequence = node.get("consequence");
            List<Node> alternatives = node.all("alternative");
            if (condition.is(Value.TRUE)) {
                return run(consequence);
            }
            if (condition.is(Value.FALSE) || condition.is(Value.ABSENT)) {
                return sequence(alternatives);
            }
            return condition
                    .and(trace.guarded(condition, () -> sequence(List.of(consequence))))
                    .and(trace.guarded(condition.and("not"), () -> sequence(alternatives)));
        };
        Value value = language == Language.PYTHON ? code.get() : trace.scoped(code);
        return node.is("ternary_expression") || node.has("else_clause") ? value : NOTHING;
    }

    private Value loop(Node node) {
        Optional<Table> table = Table.around(node);
        if (table.isPresent()) {
            each(table.get(), JUMP, () -> run(table.get().body()));
            return run(node.get("alternative"));
        }
        return trace.scoped(
                () -> {
                    Value header = Value.atom("loop");
                    for (Node part : node.children) {
                        for (Node clause : part.is("for_clause") ? part.children : List.of(part)) {
                            header = clause.field.equals("body") ? header : header.and(expressions.value(clause));
                        }
                    }
                    trace.guarded(header, () -> run(node.get("body")));
                    return NOTHING;
                },
                JUMP);
    }

    /** Runs the code once for each row, or once for any row if the table is no literal. */
    void each(Table table, String contained, Runnable code) {
        Value rows = expressions.rows.of(table.rows());
        List<Value.Cell> cells = rows.cells();
        boolean stops = contained.equals(JUMP)
                && table.body().walk().anyMatch(node -> node.type.startsWith("break_") && node.named);
        if (cells == null || !trace.hasFuel()) {
            Value.Cell any = new Value.Cell("", rows.and("any row"));
            trace.guarded(rows, () -> row(table, any, contained, code));
        } else {
            for (Value.Cell cell : cells) {
                // A break also ends the rows that follow, so it must not be contained.
                row(table, cell, stops ? "none" : contained, code);
            }
        }
    }

    private Value row(Table table, Value.Cell cell, String contained, Runnable code) {
        Value row = cell.value();
        boolean listed = row.cells() != null
                && row.cells().stream().allMatch(each -> each.label().isEmpty());
        Value label = cell.label().isEmpty() ? Value.atom("index") : Value.string(cell.label());
        if (!cell.label().isEmpty()) {
            trace.labels.put(label.key(), cell.label());
        }
        Value spread = switch (table.shape()) {
            case KEYED -> Value.row(List.of(label, row));
            case ROW -> Value.row(List.of(cell.label().isEmpty() ? row : Value.row(List.of(label, row)), label));
            case SPREAD -> listed || table.variables().size() > 1 ? row : Value.row(List.of(row));
        };
        return trace.scoped(
                () -> {
                    for (int index = 0; index < table.variables().size(); index++) {
                        trace.bind(table.variables().get(index), spread.at(index), trace::declare);
                    }
                    code.run();
                    return NOTHING;
                },
                contained);
    }

    private Value cases(Node node) {
        Node body = node.get("body");
        List<Node> arms = body.exists()
                ? body.children
                : node.children.stream()
                        .filter(arm -> arm.type.endsWith("_case"))
                        .toList();
        Value subject = Value.atom("switch");
        for (Node part : node.children) {
            subject = part.field.equals("body") || part.type.endsWith("_case")
                    ? subject
                    : subject.and(expressions.value(part));
        }
        Value result = subject;
        for (Node arm : arms) {
            boolean labelled = !arm.is("default_case") && !arm.is("switch_default");
            Value guard = subject.and(labelled ? expressions.value(arm.child(0)) : NOTHING);
            List<Node> code =
                    arm.children.subList(Math.min(labelled ? 1 : 0, arm.children.size()), arm.children.size());
            result = result.and(guard).and(trace.scoped(() -> trace.guarded(guard, () -> sequence(code)), JUMP));
        }
        trace.emit(Fact.Kind.PART, subject);
        return node.parent().is("expression_statement") ? NOTHING : result;
    }

    private Value match(Node node) {
        Value value = expressions
                .value(node.get("value"))
                .and(node.get("pattern").child(0).compact());
        trace.bind(node.get("pattern"), value, trace::declare);
        return value;
    }

    private Value attempt(Node node) {
        sequence(node.get("resources").children);
        List<Node> handlers =
                node.children.stream().filter(child -> child.role == Role.CATCH).toList();
        Node cleanup = node.ofType("finally_clause");
        Value swallows = cleanup.walk().anyMatch(part -> part.role == Role.RETURN) ? Value.atom("finally") : NOTHING;
        for (Node handler : handlers) {
            Node last = handler.last().last();
            Node action = last.is("expression_statement") ? last.child(0) : last;
            boolean rethrows = action.role == Role.THROW || (action.role == Role.CALL && Idioms.fails(Call.of(action)));
            boolean mayLeave = handler.walk().anyMatch(part -> part.role == Role.RETURN);
            swallows = rethrows && !mayLeave ? swallows : swallows.and(caught(handler));
        }
        if (swallows.is(NOTHING)) {
            run(node.get("body"));
        } else {
            trace.guarded(swallows, () -> run(node.get("body")));
        }
        for (Node handler : handlers) {
            trace.guarded(caught(handler).and("handler"), () -> {
                trace.declare(errorName(handler), Value.atom("caught"));
                return run(handler.last());
            });
        }
        run(node.ofType("else_clause"));
        return run(cleanup);
    }

    private static Value caught(Node handler) {
        String variable = errorName(handler);
        return handler.children.stream()
                .filter(part -> part.role != Role.BLOCK)
                .flatMap(Node::identifiers)
                .filter(name -> !name.equals(variable))
                .map(Value::atom)
                .reduce(Value.atom("catch"), Value::and);
    }

    private static String errorName(Node handler) {
        Node parameter = handler.get("parameter");
        return (parameter.exists() ? parameter : handler.child(0).get("name", "alias")).text();
    }

    private Value with(Node node) {
        Value handler = NOTHING;
        for (Node item : node.child(0).children) {
            Node bound = item.bare();
            Node manager = bound.is("as_pattern") ? bound.child(0) : bound;
            String name = String.join(".", Call.path(manager));
            if (!name.endsWith("subTest")) {
                Value value = expressions.effect(manager);
                trace.bind(bound.get("alias"), value, trace::declare);
                handler = HANDLER.matcher(name).matches() ? handler.and(value) : handler;
            }
        }
        Node body = node.get("body");
        if (handler.is(NOTHING)) {
            return run(body);
        }
        // Any statement in the block could be the one that raises, so none may be added.
        int from = trace.facts.size();
        trace.guarded(handler, () -> run(body));
        trace.emit(Fact.Kind.ASSERTION, handler.and(expressions.factsSince(from)));
        return NOTHING;
    }

    /** A function or class inside a test, or a method of an object or anonymous class. */
    private Value define(Node node) {
        Value value = node.role == Role.CLASS ? type(node) : expressions.function(node);
        Node holder = node.parent();
        if (holder.is("decorated_definition")) {
            // A decorator may register the function, which then matters without ever being named.
            for (Node decorator : holder.children.subList(0, holder.children.size() - 1)) {
                value = value.and(expressions.value(decorator.child(0)));
            }
            trace.emit(Fact.Kind.SETUP, value);
        } else if (holder.role != Role.BLOCK) {
            return value.and(node.name());
        }
        trace.declare(node.name(), value);
        return NOTHING;
    }

    /** A class is what its members are bound to. */
    private Value type(Node node) {
        Value bases = Value.atom(node.get("superclasses", "superclass").compact()
                + node.ofType("class_heritage").compact());
        return trace.scoped(() -> node.get("body").children.stream()
                .map(this::run)
                .filter(member -> !member.is(NOTHING))
                .reduce(bases, Value::and)
                .and(trace.innermost()));
    }
}
