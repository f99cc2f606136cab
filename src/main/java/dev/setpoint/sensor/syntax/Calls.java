package dev.setpoint.sensor.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Decides what a call is to a test: an assertion, a skip, a subtest, a mock, a helper to look into, or a plain step. */
record Calls(Trace trace, Expressions expressions, Reading reading, boolean mayUnfold) {
    private static final Value NOTHING = Statements.NOTHING;
    private static final Pattern EXPECTATION = Pattern.compile("(?i)(expected|want).*");
    private static final Pattern REPORTED_PANIC = Pattern.compile(
            "(?:(\\w+):=recover\\(\\)(?:if)?\\1|recover\\(\\))!=nil\\{(?:(?:t|tb)\\.(?:Fatal|Error|Fail)|panic\\()");

    Value run(Call call, Fact.Kind kind) {
        Language language = reading.source().language;
        // A decorated function inside a Python test is usually the program under test: its output and exit are input.
        boolean staged = language == Language.PYTHON
                && call.node().enclosing(Node::isFunction).parent().is("decorated_definition")
                && call.node()
                        .enclosing(Node::isFunction)
                        .enclosing(Node::isFunction)
                        .exists();
        if (staged && !Idioms.fails(call) && !Idioms.asserts(call)) {
            return apply(call, call.arguments(), kind);
        }
        if (call.node().parent().is("defer_statement") && swallowsPanics(call)) {
            // From here on, a panic ends the function as quietly as a return.
            trace.exit(Statements.RETURN, Value.atom("recover"));
        }
        if (Idioms.chatters(call) && kind == Fact.Kind.ACTION && !reading.printsExpectations()) {
            return NOTHING;
        }
        if (Idioms.skips(call) && !(call.name().equals("Exit") && call.argument(0).role == Role.CALL)) {
            return skip(call);
        }
        if (Idioms.fails(call) && !reading.shadows(call.root(), trace)) {
            return expressions.statements.fail();
        }
        if (language == Language.GO
                && call.name().equals("T")
                && call.arguments().isEmpty()) {
            return Value.atom("t");
        }
        if (call.dotted().equals("require") || call.dotted().equals("import")) {
            return Value.atom("module");
        }
        if (call.dotted().equals("String.raw")
                && Strings.holes(call.argument(0)).isEmpty()) {
            return Value.string(call.argument(0).text().replaceAll("\\A`|`\\z", ""));
        }
        if (language == Language.PYTHON && isPlainFormat(call)) {
            // The value of the f-string that says the same.
            return call.arguments().stream()
                    .map(argument -> Value.atom("interpolation").and(expressions.value(argument)))
                    .reduce(expressions.value(call.receiver()), Value::and);
        }
        if (call.receiver().role == Role.CALL && Idioms.DESCRIPTIONS.contains(call.name())) {
            return expressions.value(call.receiver());
        }
        if (Idioms.SUBTESTS.contains(call.name()) && call.callback().exists() && trace.local(call.name()) == null) {
            return subtests(call);
        }
        Optional<Table> table = call.name().equals("forEach") ? Table.around(call.node()) : Optional.empty();
        if (table.isPresent()) {
            expressions.statements.each(
                    table.get(),
                    Statements.RETURN,
                    () -> expressions.statements.body(table.get().body()));
            return NOTHING;
        }
        if (language == Language.RUST
                && call.name().equals("expect")
                && call.receiver().exists()) {
            return step(expressions.value(call.receiver()).member("unwrap").and("()"), kind);
        }
        if (Idioms.asserts(call)) {
            List<Node> operands = Idioms.operands(call, language, reading.putsMessagesFirst());
            Fact.Kind counted = kind == Fact.Kind.PART ? kind : Fact.Kind.ASSERTION;
            return apply(call, operands, counted);
        }
        return apply(call, call.arguments(), kind);
    }

    private static boolean isPlainFormat(Call call) {
        return call.name().equals("format")
                && call.receiver().role == Role.STRING
                && !call.receiver().text().replace("{}", "").contains("{");
    }

    private boolean swallowsPanics(Call deferred) {
        Value local = trace.local(deferred.name());
        Node helper = local != null
                ? local.function()
                : reading.definition(deferred.name(), reading.outline.top)
                        .or(() -> reading.unfolded(deferred.name(), reading.outline.top))
                        .map(Unit::code)
                        .orElse(Node.NONE);
        String code = (deferred.node().compact() + helper.compact()).replaceAll("\\s", "");
        return REPORTED_PANIC.matcher(code).replaceAll("").contains("recover()");
    }

    private Value apply(Call call, List<Node> operands, Fact.Kind kind) {
        List<Value> arguments = new ArrayList<>();
        List<Value> target = new ArrayList<>();
        Supplier<Value> code = () -> {
            Value callee = expressions.callee(call);
            target.add(callee);
            operands.forEach(operand -> arguments.add(expressions.value(operand)));
            Value body = call.node().has("class_body")
                    ? trace.scoped(() -> expressions.generic(call.node().last()).and(trace.innermost()))
                    : NOTHING;
            Value value = arguments.stream().reduce(callee.and("()"), Value::and);
            return body.is(NOTHING) ? value : value.and(body);
        };
        Value value = kind == Fact.Kind.ASSERTION ? expressions.asserted(call.node(), code) : code.get();
        Node function = target.getFirst().function();
        if (function.exists() && mayUnfold) {
            return expressions.invoke(function, arguments);
        }
        Idioms.mocked(call, reading.source()).forEach(name -> trace.overrides.putIfAbsent(name, Value.MOCKED));
        if (Idioms.ROW_BUILDERS.contains(call.name()) && !call.root().equals("Map")) {
            return row(call, arguments, value, kind);
        }
        String receiver = call.receiver().role == Role.NAME ? call.receiver().text() : trace.field(call.receiver());
        Value owner = trace.local(receiver);
        if (Idioms.MUTATORS.contains(call.name()) && kind == Fact.Kind.ACTION) {
            if (owner != null
                    && (owner.cells() != null || EXPECTATION.matcher(receiver).matches())) {
                trace.assign(receiver, owner.and(value));
            } else if (owner == null && reading.isLiteral(receiver)) {
                trace.override(receiver, value);
            }
        }
        return step(value, kind);
    }

    /** {@code List.of}, {@code Arguments.of} and {@code pytest.param} are literals in all but syntax. */
    private Value row(Call call, List<Value> arguments, Value whole, Fact.Kind kind) {
        List<Value.Cell> cells = new ArrayList<>();
        for (int index = 0; index < arguments.size(); index++) {
            Node argument = call.argument(index);
            if (argument.role != Role.PAIR) {
                cells.add(new Value.Cell("", arguments.get(index)));
            } else if (argument.identifiers().anyMatch(Idioms::excuses)) {
                cells.replaceAll(cell -> new Value.Cell("", cell.value().and("excused")));
            }
        }
        if (call.name().equals("param") && !cells.isEmpty()) {
            return cells.size() == 1 ? cells.getFirst().value() : Value.collection("tuple", cells);
        }
        boolean listsRows = arguments.size() != 1 || !call.name().equals("asList");
        Value value = step(whole, kind == Fact.Kind.ACTION ? kind : Fact.Kind.PART);
        return listsRows ? new Value(value.key(), cells, Node.NONE) : value;
    }

    private Value step(Value value, Fact.Kind kind) {
        trace.emit(kind, value);
        return value;
    }

    private Value skip(Call call) {
        Value condition = call.arguments().stream()
                .filter(argument -> argument.role != Role.STRING && argument.role != Role.PAIR)
                .map(expressions::value)
                .reduce(Value.TRUE, Value::and);
        trace.exit(
                Fact.EXCUSE,
                call.name().equals("importorskip") ? Value.atom(call.argument(0).compact()) : condition);
        return NOTHING;
    }

    /** A subtest is sure to run, and its name is no expectation. */
    private Value subtests(Call call) {
        for (Node callback : call.arguments()) {
            if (callback.isFunction()) {
                trace.scoped(
                        () -> {
                            Idioms.excusingOptions(call)
                                    .forEach(option -> trace.excuse(Fact.EXCUSE + option.compact()));
                            return expressions.statements.body(callback.get("body"));
                        },
                        Statements.RETURN,
                        Fact.EXCUSE);
            }
        }
        return NOTHING;
    }
}
