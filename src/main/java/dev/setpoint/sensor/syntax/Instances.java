package dev.setpoint.sensor.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a test once for each row that its suites, decorators and annotations give it. */
final class Instances {
    private static final Set<String> FAILURE_MARKS = Words.of("should_panic expected expectedExceptions");

    private final Unit test;
    private final Trace trace;
    private final Reading reading;
    private final Expressions expressions;
    private final List<Node> parameters;
    /** Each runs what it is given once for each of its rows. */
    private final List<Consumer<Runnable>> multipliers = new ArrayList<>();
    /** Rows from JUnit's sources and Rust's cases, which add up rather than multiply. */
    private final List<Value> rows = new ArrayList<>();

    Instances(Unit test, Trace trace, Reading reading) {
        this.test = test;
        this.trace = trace;
        this.reading = reading;
        this.expressions = new Expressions(trace, reading, test.suite());
        this.parameters = test.code().parameters();
    }

    void run() {
        for (Unit.Suite suite : test.suite().lineage()) {
            suite.marks.forEach(this::mark);
            Table.around(suite.node)
                    .ifPresent(table -> multipliers.add(code -> expressions.statements.each(table, "", code)));
        }
        test.marks().forEach(this::mark);
        if (!rows.isEmpty()) {
            multipliers.add(code -> rows.forEach(row -> trace.scoped(
                    () -> {
                        IntStream.range(0, parameters.size())
                                .forEach(at -> trace.bind(parameters.get(at), row.at(at), trace::declare));
                        code.run();
                        return row;
                    },
                    "")));
        }
        multiply(0);
    }

    private void multiply(int level) {
        if (level < multipliers.size()) {
            multipliers.get(level).accept(() -> multiply(level + 1));
            return;
        }
        if (reading.inlinesSetUp) {
            new SetUp(trace, reading).run(test);
        }
        for (Node parameter : parameters) {
            trace.bind(parameter, Value.TRUE, (name, ignored) -> fixture(name));
        }
        Node code = test.code();
        if (code.isFunction()) {
            expressions.statements.body(code.get("body"));
        } else {
            trace.emit(Fact.Kind.ASSERTION, expressions.value(code));
        }
        if (reading.printsExpectations()) {
            String output = reading.source()
                    .commentsIn(code)
                    .filter(comment -> comment.end < code.end)
                    .map(comment -> comment.text().substring(2).strip())
                    .dropWhile(text -> !text.matches("(?is)(unordered )?output:.*"))
                    .collect(Collectors.joining("\n"));
            trace.emit(output.isEmpty() ? Fact.Kind.PART : Fact.Kind.ASSERTION, Value.string(output));
        }
        // Even a test that does nothing can be removed or skipped.
        if (trace.facts.isEmpty()) {
            trace.emit(Fact.Kind.PART, Value.TRUE);
        }
    }

    private void fixture(String name) {
        if (reading.source().language == Language.PYTHON && trace.local(name) == null) {
            reading.unfolded(name, test.suite())
                    .filter(unit -> unit.code().isFunction())
                    .ifPresent(unit -> trace.declare(
                            name,
                            expressions.invoke(
                                    unit.code(),
                                    unit.code().parameters().stream()
                                            .map(parameter -> Value.atom(Words.in(parameter.text()).stream()
                                                    .findFirst()
                                                    .orElse("")))
                                            .toList())));
        }
    }

    private void mark(Node mark) {
        Node content = mark.is("decorator") || mark.type.endsWith("attribute_item") ? mark.child(0) : mark;
        String name = mark.role == Role.MARK ? Outline.markName(mark) : Words.last(String.join(".", Call.path(mark)));
        List<Node> arguments = content.get("arguments").children;
        switch (name) {
            case "parametrize" -> parametrize(Call.of(content));
            case "ValueSource", "CsvSource", "MethodSource" -> source(name, arguments);
            case "case", "test_case" -> rows.add(tokens(content.get("arguments")));
            case "patch", "object" -> expressions.effect(content);
            default -> {
                if (name.endsWith("Source") || name.equals("given") || name.equals("usefixtures")) {
                    trace.emit(Fact.Kind.ASSERTION, Value.atom(content.compact()));
                } else {
                    excuse(name, content, arguments);
                }
            }
        }
    }

    private void excuse(String name, Node content, List<Node> arguments) {
        Stream<Node> options =
                arguments.stream().filter(option -> option.role == Role.PAIR && Idioms.excuses(Literals.label(option)));
        options.forEach(option -> excuse(Literals.label(option), option.compact()));
        boolean harmless = content.compact().equals("cfg(test)")
                || (name.equals("cfg_attr") && content.identifiers().skip(1).noneMatch(Idioms::excuses));
        if (Idioms.excuses(name) && !harmless) {
            // The reason given for a skip is prose; its condition is not.
            boolean conditional = name.matches("cfg.*|should_panic|(Disabled|Enabled).+");
            String condition = arguments.stream()
                    .filter(argument -> conditional
                            || (argument.role != Role.STRING && !argument.name().equals("reason")))
                    .map(Node::compact)
                    .collect(Collectors.joining(","));
            excuse(name, name + condition);
        }
    }

    private void excuse(String name, String text) {
        trace.excuse(Fact.EXCUSE + text);
        if (FAILURE_MARKS.contains(name)) {
            trace.emit(Fact.Kind.ASSERTION, Value.atom(text));
        }
    }

    private void parametrize(Call call) {
        List<String> names = Words.in(call.argument(0).text());
        Node given = call.argument(1).role == Role.PAIR ? call.argument(1).last() : call.argument(1);
        Table table =
                new Table(Table.Shape.ROW, List.of(call.node().get("function").last()), given, Node.NONE);
        multipliers.add(code -> expressions.statements.each(table, "", () -> {
            Value row = Objects.requireNonNull(trace.local("parametrize"));
            boolean single = names.size() == 1;
            IntStream.range(0, names.size()).forEach(at -> trace.declare(names.get(at), single ? row : row.at(at)));
            code.run();
        }));
    }

    private void source(String name, List<Node> arguments) {
        String delimiter = arguments.stream()
                .filter(argument ->
                        argument.role == Role.PAIR && Literals.label(argument).startsWith("delimiter"))
                .map(argument -> Strings.content(argument.last()))
                .findFirst()
                .orElse(",");
        List<Node> entries = arguments.stream()
                .filter(argument ->
                        argument.role != Role.PAIR || !Literals.label(argument).startsWith("delimiter"))
                .map(argument -> argument.role == Role.PAIR ? argument.last() : argument)
                .flatMap(value -> value.role == Role.SEQUENCE ? value.children.stream() : Stream.of(value))
                .toList();
        if (name.equals("MethodSource")) {
            (entries.isEmpty() ? Stream.of(test.name()) : entries.stream().map(Strings::content))
                    .forEach(this::provided);
            return;
        }
        for (Node entry : entries) {
            if (name.equals("CsvSource") && entry.role == Role.STRING) {
                Strings.content(entry)
                        .lines()
                        .filter(line -> !line.isBlank() && !line.strip().startsWith("#"))
                        .forEach(line -> rows.add(Literals.csvRow(line, delimiter, parameters)));
            } else {
                rows.add(Value.row(List.of(expressions.value(entry))));
            }
        }
    }

    private void provided(String method) {
        List<Value.Cell> cells = expressions
                .rows
                .named(method)
                .map(Value::cells)
                .orElse(List.of(new Value.Cell("", Value.atom(method))));
        for (Value.Cell cell : cells) {
            boolean whole = parameters.size() == 1
                    && (cell.value().cells() == null || cell.value().cells().size() != 1);
            rows.add(whole ? Value.row(List.of(cell.value())) : cell.value());
        }
    }

    /** The comma-separated parts of an attribute's arguments, which Rust's grammar leaves as tokens. */
    private Value tokens(Node list) {
        List<Value> cells = new ArrayList<>();
        Value cell = null;
        for (Node token : list.tokens.subList(Math.min(1, list.tokens.size()), list.tokens.size())) {
            if (!token.is(",") && !token.is(")")) {
                cell = cell == null ? expressions.value(token) : cell.and(expressions.value(token));
            } else if (cell != null) {
                cells.add(cell);
                cell = null;
            }
        }
        return Value.row(cells);
    }
}
