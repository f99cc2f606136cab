package dev.setpoint.sensor.syntax;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns expressions into {@link Value}s, and the calls among them into {@link Fact}s. */
final class Expressions {
    private static final int MAX_UNFOLDING = 4;
    private static final Set<String> PUNCTUATION = Set.of(",", ";", "(", ")", "{", "}", "async");
    private static final Set<String> SHORT_CIRCUITS = Set.of("&&", "||", "??", "and", "or");
    private static final Set<String> ZEROS = Set.of("nil", "\"\"", "0", "false");

    final Statements statements;
    final Rows rows;
    private final Trace trace;
    private final Reading reading;
    private final Unit.Suite suite;
    private final Language language;
    private int unfolding;
    private int assertions;

    Expressions(Trace trace, Reading reading, Unit.Suite suite) {
        this.trace = trace;
        this.reading = reading;
        this.suite = suite;
        this.language = reading.source().language;
        this.statements = new Statements(trace, this, language);
        this.rows = new Rows(trace, this, reading, suite);
    }

    /** An expression that stands as a statement. */
    Value effect(Node node) {
        Node inner = isAwait(node) ? node.child(0).bare() : node;
        if (inner.role == Role.CALL) {
            Value value = call(Call.of(inner), Fact.Kind.ACTION);
            if (isAwait(node)) {
                awaited(inner, value);
            }
            return value;
        }
        boolean asserts = Call.path(inner).stream().anyMatch(name -> name.equals("expect") || name.equals("should"));
        Value value = value(node);
        boolean result = node.field.equals("body")
                || (language == Language.RUST && !node.parent().is("expression_statement"));
        trace.emit(asserts ? Fact.Kind.ASSERTION : result ? Fact.Kind.PART : Fact.Kind.ACTION, value);
        return value;
    }

    /** A promise that nobody waits for can't fail the test. */
    void awaited(Node promise, Value value) {
        if (language.isScript() && promise.bare().role == Role.CALL) {
            trace.emit(Fact.Kind.SETUP, value.and("awaited"));
        }
    }

    Value kept(Node node) {
        Node inner = isAwait(node.bare()) ? node.bare().child(0).bare() : node.bare();
        return inner.role == Role.CALL ? call(Call.of(inner), Fact.Kind.SETUP) : value(inner);
    }

    Value value(Node wrapped) {
        trace.spend();
        Node node = wrapped.bare();
        Value control = statements.control(node);
        if (control != null) {
            return control;
        }
        return switch (node.role) {
            case NAME -> name(node.text());
            case STRING -> string(node);
            case CALL -> call(Call.of(node), Fact.Kind.PART);
            case MEMBER ->
                trace.field(node).isEmpty() ? member(node.owner(), node.last().text()) : name(trace.field(node));
            case INDEX -> index(node);
            case SEQUENCE, STRUCTURE ->
                node.has(";") ? generic(node) : new Literals(this, reading).collection(node, Node.NONE);
            case PAIR -> Value.atom(Literals.label(node)).and(value(node.last()));
            case LAMBDA -> function(node);
            default ->
                switch (node.type) {
                    case "await", "await_expression" -> value(node.child(0));
                    case "expression_statement" -> statements.run(node);
                    case "composite_literal", "struct_expression", "array_creation_expression" -> typed(node);
                    case "interface_type" -> Value.atom(node.compact());
                    case "concatenated_string" -> concatenation(node);
                    case "jsx_text" ->
                        Value.atom(String.join(" ", node.text().strip().split("\\s+", -1)));
                    default -> node.tokens.isEmpty() ? leaf(node) : operation(node);
                };
        };
    }

    private static boolean isAwait(Node node) {
        return node.is("await_expression") || node.is("await");
    }

    private Value leaf(Node node) {
        String text = node.text();
        if (node.is("true") || node.is("false")) {
            return Value.atom(node.type);
        }
        if (node.is("type_identifier") && reading.faked.contains(text)) {
            return reading.free(text, suite);
        }
        boolean number = !text.isEmpty() && Character.isDigit(text.charAt(0));
        return Value.atom(number ? text.toLowerCase(Locale.ROOT).replace("_", "") : text);
    }

    private Value typed(Node node) {
        Node body = node.get("body", "value");
        if (!body.exists()) {
            return generic(node);
        }
        Value value = new Literals(this, reading).collection(body, node.get("type"));
        return value.as(value.and(node.get("type", "name").compact()));
    }

    private Value concatenation(Node node) {
        return node.children.stream().allMatch(part -> Strings.holes(part).isEmpty())
                ? Value.string(node.children.stream().map(Strings::content).collect(Collectors.joining()))
                : generic(node);
    }

    private Value operation(Node node) {
        String operator = node.get("operator").text();
        if (SHORT_CIRCUITS.contains(operator)) {
            Value left = value(node.get("left")).and(operator);
            return left.and(trace.guarded(left, () -> value(node.get("right"))));
        }
        if (operator.equals("!") || node.is("not_operator")) {
            Value operand = value(node.last());
            return operand.is(Value.TRUE)
                    ? Value.FALSE
                    : operand.is(Value.FALSE) || operand.is(Value.ABSENT) ? Value.TRUE : operand.and("not");
        }
        if (language == Language.GO
                && ZEROS.contains(node.get("right").text())
                && node.get("left").role == Role.MEMBER
                && (operator.equals("==") || operator.equals("!="))
                && value(node.get("left")).is(Value.ABSENT)) {
            return operator.equals("==") ? Value.TRUE : Value.FALSE;
        }
        if (node.is("conditional_expression")) {
            Value condition = value(node.child(1));
            return condition.and(
                    trace.guarded(condition, () -> value(node.child(0)).and(value(node.child(2)))));
        }
        if (node.has("for_in_clause")) {
            return trace.scoped(() -> comprehension(node));
        }
        return node.is("reference_expression") ? borrowed(value(node.last())) : generic(node);
    }

    private static Value borrowed(Value value) {
        return value.as(value.and("&"));
    }

    private Value comprehension(Node node) {
        Value header = Value.atom(node.type);
        for (Node clause : node.children.subList(1, node.children.size())) {
            header = header.and(value(clause.last()));
            trace.bind(clause.get("left"), header, trace::declare);
        }
        return header.and(trace.guarded(header, () -> value(node.child(0))));
    }

    /** Any other construct is the sum of its parts. */
    Value generic(Node node) {
        Value value = Value.atom(node.type);
        for (Node token : node.tokens) {
            boolean blank = token.is("jsx_text") && token.text().isBlank();
            if (token.named ? token.role != Role.TYPING && !blank : !PUNCTUATION.contains(token.type)) {
                value = value.and(token.named ? value(token) : Value.atom(token.type));
            }
        }
        return value;
    }

    private Value string(Node node) {
        String content = Strings.content(node);
        Value value = Value.string(content);
        for (Node hole : Strings.holes(node)) {
            value = value.and(generic(hole));
        }
        if (language == Language.RUST && content.contains("{")) {
            for (String word : Words.in(content)) {
                value = content.contains("{" + word) && trace.local(word) != null ? value.and(name(word)) : value;
            }
        }
        return value;
    }

    private Value name(String name) {
        Value local = trace.local(name);
        if (local != null) {
            return local;
        }
        Optional<Unit> unfolded = reading.unfolded(name, suite).filter(unit -> mayUnfold());
        return overridden(name, unfolded.map(this::definition).orElseGet(() -> reading.free(name, suite)));
    }

    Value definition(Unit unit) {
        if (unit.code().isFunction()) {
            Value self = Value.atom("function").and(unit.code().get("body").compact());
            return new Value(self.key(), null, unit.code());
        }
        unfolding++;
        Value value = value(unit.code());
        unfolding--;
        return value;
    }

    boolean mayUnfold() {
        return unfolding < MAX_UNFOLDING && trace.hasFuel();
    }

    private Value overridden(String name, Value value) {
        Value override = trace.overrides.get(name);
        return override == null ? value : value.and(override);
    }

    private Value member(Node owner, String name) {
        if (language == Language.GO
                && owner.text().equals("ioutil")
                && value(owner).is(Value.atom("ioutil"))) {
            return Idioms.ioutil(name);
        }
        boolean own = Set.of("self", "this", "cls").contains(owner.text());
        Optional<Unit> unfolded = own && mayUnfold() ? reading.unfolded(name, suite) : Optional.empty();
        return overridden(name, unfolded.map(this::definition).orElseGet(() -> select(value(owner), name)));
    }

    private Value select(Value owner, String name) {
        List<Value.Cell> cells = owner.cells();
        Value found = owner.member(name);
        boolean keyed =
                cells != null && !cells.isEmpty() && !cells.getFirst().label().isEmpty();
        return language == Language.GO
                        && keyed
                        && found.is(owner.and("." + name))
                        && Character.isLowerCase(name.charAt(0))
                ? Value.ABSENT
                : found;
    }

    private Value index(Node node) {
        Node index = node.last();
        if (node.children.size() == 2
                && index.role == Role.STRING
                && Strings.holes(index).isEmpty()) {
            return value(node.owner()).member(Strings.content(index));
        }
        Value key = index.role == Role.NAME ? trace.local(index.text()) : null;
        String label = key == null ? null : trace.labels.get(key.key());
        if (label != null && node.children.size() == 2) {
            return rows.of(node.owner()).member(label);
        }
        return node.children.size() == 2 && index.text().matches("\\d{1,4}")
                ? value(node.owner()).at(Integer.parseInt(index.text()))
                : generic(node);
    }

    /** A function as a value. What it does counts as facts, under the guard that it may never be called. */
    Value function(Node node) {
        int from = trace.facts.size();
        Node list = node.parent();
        String taker = list.parent().role == Role.CALL ? Call.of(list.parent()).name() : "";
        Value guard = Value.atom("callback").and(taker);
        Value result = trace.guarded(
                guard, () -> trace.scoped(() -> enter(node, placeholders(node)), Statements.RETURN, Fact.EXCUSE));
        // With or without braces, a lone call that is there for its effect is the same callback.
        Node body = node.get("body").bare();
        boolean effect = body.role == Role.CALL && (assertions > 0 || Idioms.asserts(Call.of(body)));
        Value self = Value.atom("function").and(effect ? Statements.NOTHING : result);
        return new Value((assertions > 0 ? self.and(factsSince(from)) : self).key(), null, node);
    }

    /** Parameters are known by position, except Go's {@code t}, whose methods fail a test. */
    static List<Value> placeholders(Node function) {
        List<Node> parameters = explicit(function);
        return IntStream.range(0, parameters.size())
                .mapToObj(index ->
                        Value.atom(parameters.get(index).get("type").text().contains("testing.") ? "t" : "$" + index))
                .toList();
    }

    private static List<Node> explicit(Node function) {
        return function.parameters().stream()
                .filter(parameter ->
                        !Set.of("self", "cls", "&self", "&mut self").contains(parameter.text()))
                .toList();
    }

    Value enter(Node function, List<Value> arguments) {
        List<Node> parameters = explicit(function);
        for (int index = 0; index < parameters.size(); index++) {
            Node fallback = parameters.get(index).get("value", "right");
            Value given = index < arguments.size() ? arguments.get(index) : value(fallback);
            if (fallback.exists() && unfolding == 0) {
                trace.emit(Fact.Kind.SETUP, given.and(value(fallback)));
            }
            trace.bind(parameters.get(index), given, trace::declare);
        }
        return statements.body(function.get("body"));
    }

    Value invoke(Node function, List<Value> arguments) {
        unfolding++;
        Value result = trace.scoped(() -> enter(function, arguments), Statements.RETURN);
        unfolding--;
        return result;
    }

    Value factsSince(int from) {
        return trace.facts.subList(from, trace.facts.size()).stream()
                .filter(fact -> fact.kind() == Fact.Kind.ACTION || fact.kind() == Fact.Kind.ASSERTION)
                .map(fact -> new Value(fact.key(), null, Node.NONE))
                .reduce(Value.TRUE, Value::and);
    }

    Value asserted(Node node, Supplier<Value> code) {
        assertions++;
        Value value = code.get();
        assertions--;
        return compared(node, value);
    }

    /** Two variables computed alike have one value, yet comparing them says more than comparing one with itself. */
    Value compared(Node node, Value result) {
        List<Node> names = node.walk()
                .filter(part -> part.role == Role.NAME || !trace.field(part).isEmpty())
                .toList();
        Value value = names.stream()
                .filter(name -> name.parent().role != Role.MEMBER && !name.field.equals("object"))
                .map(name -> trace.written.get(name.text()))
                .filter(Objects::nonNull)
                .reduce(result, Value::and);
        List<Long> keys = names.stream()
                .map(Node::text)
                .distinct()
                .map(trace::local)
                .filter(Objects::nonNull)
                .map(Value::key)
                .filter(trace.results::contains)
                .toList();
        return Set.copyOf(keys).size() < keys.size() ? value.and("twins") : value;
    }

    private Value call(Call call, Fact.Kind kind) {
        return new Calls(trace, this, reading, mayUnfold()).run(call, kind);
    }

    Value callee(Call call) {
        return call.receiver().exists() ? member(call.receiver(), call.callee().compact()) : value(call.callee());
    }
}
